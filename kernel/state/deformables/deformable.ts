import { List, Pool, Records, Span, strideOf } from '../../core/collections';
import { plusScaled, splat, Vec3, withW, zero } from '../../core/math/simd';
import { Vector } from '../../core/math/vector';
import { Collider } from '../collider';
import { Hinge, HingeRow, Panels, Tuning } from './cloth';
import { EdgeBatch } from './edge-batch';
import { FiniteElements } from './elements';
import { MeshCache } from './mesh-cache';
import { Pin } from './pin';
import { Surface } from './query-surface';
import { RopeNode } from './rope-node';
import { Leaf, SurfaceTree } from './surface-tree';
import { Touch } from './touch';
import { Chunk, Vertex } from './vertex';

@unmanaged
export class Triangle {
  a: i32;
  b: i32;
  c: i32;
}

/** A rope, a cloth or a soft body. Its vertices are f32, in a frame that moves with them so that their numbers stay small. */
@shared
@unmanaged
export class Deformable extends Collider {
  /** The frame's position and velocity. */
  @embed origin: Vector;
  @embed drift: Vector;
  /** How long ago the vertices' velocities held: half the last substep. */
  lag: f64;
  /** Of the centre of mass, over the last substep. It brings those velocities up to date for whoever asks. */
  @embed acceleration: Vector;

  mass: f64;
  /** The mass of a mean vertex. Masses and stiffnesses are stored in this unit, to stay in f32's range. */
  unitMass: f64;
  /** The longest side of its bounds at rest, or a rope's length. */
  size: f64;
  /** The distance that its vertices keep from bodies. */
  clearance: f64;
  damping: f64;
  /** What friction between a cloth's yarns adds to that, in 1/s. */
  yarnDamping: f64;
  /** Of a cloth, in kg/m². */
  density: f64;
  /** The strain that no edge of a cloth passes. */
  strainLimit: f64;
  /** An edge parts at the tension that this strain stands for, and a rope's also at this many N. */
  tearStrain: f64;
  breakForce: f64;
  /** How often it has torn or been cut, and how many of those times the events have covered. */
  tearCount: i32;
  reportedTears: i32;
  /** Seconds until a rope may break again. */
  respite: f64;
  /** Its energy of motion and in gravity, in J, and the most that this can be. See `limitEnergy`. */
  mechanicalEnergy: f64;
  energyBound: f64;
  hasGas: bool;
  /** Of a closed cloth at rest, in m³; negative if it is wound inside out. */
  signedVolume: f64;
  /** In Pa: the air around it, and the gas above that at the volume at rest and in the last substep. */
  atmosphere: f64;
  pressure: f64;
  gauge: f64;
  /** The density of the air less that of the gas, in kg/m³. */
  lift: f64;
  /** A balloon's `waveRate` under no pressure. */
  skinRate: f64;
  isInextensible: bool;
  /** Whether some of a cloth's yarns run across its edges. It has to be woven again before it can tear. */
  isFlipped: bool;
  /** Substeps a second for a wave of shear or bending to take one to cross a cell. */
  waveRate: f64;
  /** In 1/s². Times h², it is the share of a cloth's compliance that comes of solving its threads in turn. */
  zigzag: f64;

  /** Substeps a second: what it needs, and what would keep its load's energy. */
  substepRate: f64;
  swingingRate: f64;
  /** The substep that the edge batches are set up for. */
  tunedFor: f64;
  /** The share of the greatest stiffness that this substep allows which its edges may have. */
  stiffnessShare: f32;
  pinsChanged: bool;
  /** Whether its vertices have been given inertia to bear a load. */
  isMassScaled: bool;
  /** Whether a particle or a body has ever been attached to it. */
  hasHadHolder: bool;
  /** The share of its last impulses that a substep starts from. */
  warmShare: f32;
  /** A pin has jumped, so this step moves the vertices without letting them gather speed. */
  isSettling: bool;
  /** The steps that this has taken so far, and whether the last substep still moved it much. */
  settlingFor: i32;
  isUnsettled: bool;
  hasStarted: bool;
  stepsTaken: i32;
  /** The highest serial number in the world at its last step. */
  newestKnown: u32;
  /** Whether this step has found it overlapping a newer thing, and the bounds of those normals with their depths. */
  hasNewOverlap: bool;
  lowOverlap: v128;
  highOverlap: v128;
  /** Whether it touched a body in the last substep. */
  isTouching: bool;
  wasTouching: bool;
  /** Seconds until its spin is next looked for. */
  spinPause: f32;
  selfCollision: bool;
  /** Whether the step under way has begun for it. */
  isStepping: bool;
  /** The TypeScript layer has changed it since the last step. */
  isDisturbed: bool;
  attachmentCount: i32;
  airDensity: f64;
  airMoves: bool;
  /** The longest edge, when last measured. */
  longestEdge: f32;

  pins: Pool<Pin>;
  /** One for each mesh that it is near. */
  meshCaches: List<MeshCache>;
  surfaceTree: SurfaceTree;
  shownSurface: Surface;
  /** Of a soft body, whose edges and triangles are those of its surface. */
  elements: FiniteElements | null;

  // The rest lies in one block of memory, laid out by `addDeformable`.
  block: usize;
  /** The bytes from `vertices` on that a step changes. */
  stateSize: usize;
  /** This record and those bytes as the step found them. */
  /** Those of the last step that it was awake in, and the place of the last one that was added to. */
  touches: Pool<Touch>;
  lastTouch: i32;
  savedRecord: Deformable;
  savedVertices: Records<Vertex>;

  vertexCount: i32;
  /** Followed by a few spares, for SIMD lanes that have no vertex. */
  vertices: Records<Vertex>;
  masses: Span<f32>;
  /** 1 + the vertex's place in `pins`, or 0. */
  pinOf: Span<i32>;
  /** The warm starts that each vertex gets from its cells and threads, and from its contacts. */
  materialWarmStart: Span<Vec3>;
  contactWarmStart: Span<Vec3>;
  /** Where the vertices were when it began to keep still. */
  stillPositions: Span<Vec3>;
  air: Span<Vec3>;
  /** Working room for a vector at each vertex: its normal from `sumAreas`, or whatever else the running pass needs. */
  areas: Span<Vec3>;
  supportPlanes: Span<v128>;
  /** Whether the vertex is part of a contact of an edge or triangle with the body being looked at. */
  hasContact: Span<bool>;
  chunks: Records<Chunk>;

  edgeBatchCount: i32;
  /** The edge batches from here on are the edges of hubs. */
  firstSpoke: i32;
  edgeBatches: Records<EdgeBatch>;
  /** For each edge batch, a fading sum of the tensions that the strain limit has added in the last substeps. */
  burdens: Span<v128>;
  /** At the first panel of each colour, the one after its last. */
  panelColorEnds: Span<i32>;
  /** The edge batches with an edge that has lately been near its strain limit. */
  strained: Span<EdgeBatch>;
  strainedCount: i32;
  /** A rope's. */
  nodes: Records<RopeNode>;
  panelCount: i32;
  panels: Records<Panels>;
  hingeCount: i32;
  hinges: Records<Hinge>;
  tuning: Tuning;
  rowCount: i32;
  rows: Records<HingeRow>;
  /** The hinges' matrix. There is none where they are soft enough to be plain forces. */
  entryCount: i32;
  entries: Span<f64>;

  /** Every edge and triangle belongs to its lowest vertex. Vertex v has those from first[v] up to first[v + 1]. */
  firstEdge: Span<i32>;
  edgeEnds: Span<i32>;
  edgeStates: Span<u8>;
  edgeCount: i32;
  firstTriangle: Span<i32>;
  triangles: Records<Triangle>;
  triangleCount: i32;

  /** The caller's vertices: which of ours each one is, or −1, and room to hand them out. */
  outputCount: i32;
  vertexOf: Span<i32>;
  output: Span<f32>;

  get isRope(): bool {
    return this.triangleCount === 0;
  }

  massOf(vertex: i32): f64 {
    return this.unitMass * this.masses[vertex];
  }

  /** In the world. */
  positionOf(vertex: Vertex, out: Vector): Vector {
    return out.widen(vertex.position).add(this.origin);
  }

  /** In the world, as the mean over the last substep. */
  velocityOf(vertex: Vertex, out: Vector): Vector {
    return out.widen(vertex.velocity).add(this.drift);
  }

  /** Moves a vertex to a point of the world. */
  place(vertex: Vertex, point: Vector): void {
    vertex.position = withW(point.narrowFrom(this.origin), vertex.inverseInertia);
  }
}

/** A vertex's index. Taken as unsigned, it is past the count if the vertex is another's. */
export function numberOf(body: Deformable, vertex: Vertex): i32 {
  return <i32>((changetype<usize>(vertex) - changetype<usize>(body.vertices)) / strideOf<Vertex>());
}

export const PARTED: u8 = 1;

export function leafOf(body: Deformable, vertex: Vertex): Leaf {
  return body.surfaceTree.leaves[numberOf(body, vertex)];
}

/** Of the centre of mass, in the world. */
export function speedAlong(body: Deformable, direction: Vector): f64 {
  return direction.dot(body.drift) + direction.dotNarrow(meanVelocity(body));
}

/** The centre of mass's velocity in the body's frame. */
export function meanVelocity(body: Deformable): Vec3 {
  let sum = zero();
  for (let i = 0; i < body.vertexCount; i++) sum = plusScaled(sum, body.vertices[i].velocity, body.masses[i]);
  return f32x4.div(sum, splat(<f32>body.vertexCount));
}
