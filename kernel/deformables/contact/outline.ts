// A tree of boxes over a deformable's surface. Each leaf is a star: a vertex with the edges and triangles that it owns.
// The tree is built once, from the shape at rest, and its boxes are fitted to the path that the vertices are expected to take.
import { Tree } from '../../collision/tree';
import { length, lengthSquared, minus, plus, plusScaled, splat, unit, Vec3, withW } from '../../math/simd';
import { List, Pool, Records, strideOf } from '../../memory/collections';
import { allocate, create, release } from '../../memory/heap';
import { Body } from '../../rigid/body';
import { CLASH_MARGIN, CLOTH_SKIN, SOLID_SKIN } from '../../tolerances';
import { stirSurroundings } from '../company';
import { Deformable } from '../deformable';
import { sumAreas } from '../normals';
import { Clash } from './clashes';
import { Patch } from './patches';

@unmanaged
export class Star {
  /** Where the vertex is at rest. A rope rests straight. */
  rest: Vec3;
  /** Its position and velocity when the boxes were fitted. */
  start: Vec3;
  course: Vec3;
  /** Its unit normal then, or a rope's direction. */
  normal: Vec3;
  /** The lowest vertex that edges join it to. */
  piece: i32;
  isOnSurface: bool;
  /** Marks it for whichever pass is running. */
  stamp: u32;
  /** Its contact with the heaviest body that it touches. */
  support: Patch | null;
}

/** What a node of the tree has besides its box: the bounds of its normals with their pieces, and its box at rest. */
@unmanaged
export class Spread {
  lowNormal: Vec3;
  highNormal: Vec3;
  restLow: Vec3;
  restHigh: Vec3;
}

/** What a deformable keeps for meeting things that move. */
@unmanaged
export class Outline {
  /** In the world, it keeps within this box through the step. */
  low: Vec3;
  high: Vec3;
  tree: Tree;
  stars: Records<Star>;
  spreads: Records<Spread>;
  /** The mean length of its edges at rest. */
  cell: f32;
  /** Its part of the gap between it and another deformable, and how much further off that one is still watched. */
  skin: f32;
  margin: f32;
  /** Seconds since the boxes were fitted, and for which they hold. */
  age: f32;
  horizon: f32;
  /** Of a leader: the horizon that its company would have had, but for the step's end. */
  patience: f32;

  clashes: Pool<Clash>;
  /** The deformables after it in the world's list, and the dynamic bodies, that reach into its box. */
  neighbors: List<Deformable>;
  bodies: List<Body>;
  /** Those whose boxes overlap form a company, with one leader and a list from there. */
  leader: Deformable;
  next: Deformable | null;
  /** It is near a particle or a dynamic body; of a leader, that any of its company is. */
  isNearParticle: bool;
  sharesClock: bool;
  /** Of a leader: something in its company is not ready to sleep. */
  isRestless: bool;

  /** It has a contact with something that moves in this substep, and has been pushed by another in this step. */
  isEngaged: bool;
  isPushed: bool;
  /** The furthest that those contacts may send a vertex in the substep. */
  rush: f32;
  /** What others press on it with, per unit mass: as impulses in this substep, and as the most force lately. */
  impulse: f32;
  load: f64;
  /** The most that they could, to be caught. */
  likelyLoad: f64;
  /** Whether any vertex is pinned, and the mean velocity of those that are. */
  isAnchored: bool;
  anchorage: Vec3;
}

/** Called once its vertices, edges and triangles are set. */
export function addOutline(body: Deformable): void {
  const outline = create<Outline>();
  const stars = changetype<Records<Star>>(allocate(<u64>body.vertexCount * strideOf<Star>()));
  body.outline = outline;
  outline.stars = stars;
  outline.clashes = create<Pool<Clash>>();
  outline.neighbors = create<List<Deformable>>();
  outline.bodies = create<List<Body>>();
  outline.tree = Tree.create();
  const segment = <f32>(body.size / body.edgeCount);
  for (let i = 0; i < body.vertexCount; i++) {
    stars[i].rest = body.isRope ? f32x4(<f32>i * segment, 0, 0, 0) : body.vertices[i].position;
    stars[i].piece = i;
  }
  let total: f64 = 0;
  for (let i = 0; i < body.vertexCount; i++) {
    let low = stars[i].rest;
    let high = low;
    for (let e = body.firstEdge[i]; e < body.firstEdge[i + 1]; e++) {
      const end = stars[body.edgeEnds[e]];
      const first = pieceOf(stars, i);
      const second = pieceOf(stars, body.edgeEnds[e]);
      stars[max(first, second)].piece = min(first, second);
      stars[i].isOnSurface = end.isOnSurface = true;
      total += length(minus(end.rest, stars[i].rest));
      low = f32x4.min(low, end.rest);
      high = f32x4.max(high, end.rest);
    }
    if (stars[i].isOnSurface) outline.tree.add(low, high, i + 1);
  }
  for (let i = 0; i < body.vertexCount; i++) stars[i].piece = pieceOf(stars, i);
  outline.cell = <f32>(total / body.edgeCount);
  outline.tree.build();
  outline.tree.seal();
  const nodes = outline.tree.nodes;
  outline.spreads = changetype<Records<Spread>>(allocate(<u64>nodes.count * strideOf<Spread>()));
  for (let i = 0; i < nodes.count; i++) {
    outline.spreads[i].restLow = minus(nodes[i].low, splat(outline.cell * 0.6));
    outline.spreads[i].restHigh = plus(nodes[i].high, splat(outline.cell * 0.6));
  }
}

function pieceOf(stars: Records<Star>, vertex: i32): i32 {
  let at = vertex;
  while (stars[at].piece !== at) {
    stars[at].piece = stars[stars[at].piece].piece;
    at = stars[at].piece;
  }
  return at;
}

export function removeOutline(body: Deformable): void {
  const outline = body.outline;
  stirSurroundings(body);
  outline.tree.dispose();
  outline.clashes.dispose();
  outline.neighbors.dispose();
  outline.bodies.dispose();
  release(outline.stars);
  release(outline.spreads);
  release(outline);
}

/** Whether the boxes fail to hold a vertex to the end of a substep. */
export function hasStrayed(body: Deformable, h: f32): bool {
  const outline = body.outline;
  const time = outline.age + h;
  if (time > outline.horizon) return true;
  const stars = outline.stars;
  const vertices = body.vertices;
  let farthest = splat(0);
  for (let i = 0, count = body.vertexCount; i < count; i++) {
    const miss = minus(vertices[i].predicted(splat(h)), plusScaled(stars[i].start, stars[i].course, time));
    farthest = i32x4.max_s(farthest, f32x4.abs(miss));
  }
  const leeway = outline.margin + outline.skin / 2;
  return lengthSquared(farthest) > leeway * leeway * 1.5;
}

/** Fits the boxes to the vertices as they would go on for a time. */
export function fitOutline(body: Deformable, horizon: f32): void {
  const outline = body.outline;
  const stars = outline.stars;
  const vertices = body.vertices;
  const clearance = <f32>body.clearance;
  outline.age = 0;
  outline.horizon = horizon;
  outline.margin = CLASH_MARGIN * outline.cell;
  outline.skin = body.isRope
    ? clearance
    : body.flesh
      ? SOLID_SKIN * outline.cell
      : min(clearance / 2, CLOTH_SKIN * outline.cell);
  sumAreas(body);
  for (let i = 0, last = body.vertexCount - 1; i <= last; i++) {
    const star = stars[i];
    star.start = vertices[i].position;
    star.course = vertices[i].velocity;
    const normal = body.isRope
      ? minus(vertices[min(i + 1, last)].position, vertices[max(i - 1, 0)].position)
      : body.areas[i];
    star.normal = withW(unit(normal), <f32>star.piece);
  }
  const nodes = outline.tree.nodes;
  const spreads = outline.spreads;
  for (let n = nodes.count - 1; n >= 0; n--) {
    const node = nodes[n];
    const spread = spreads[n];
    if (node.item) {
      fitStar(body, n, <i32>node.item - 1);
      continue;
    }
    const right = nodes[n + 1].skip;
    node.low = f32x4.min(nodes[n + 1].low, nodes[right].low);
    node.high = f32x4.max(nodes[n + 1].high, nodes[right].high);
    spread.lowNormal = f32x4.min(spreads[n + 1].lowNormal, spreads[right].lowNormal);
    spread.highNormal = f32x4.max(spreads[n + 1].highNormal, spreads[right].highNormal);
  }
}

function fitStar(body: Deformable, node: i32, owner: i32): void {
  const outline = body.outline;
  const own = outline.stars[owner];
  const ahead = plusScaled(own.start, own.course, outline.horizon);
  let low = f32x4.min(own.start, ahead);
  let high = f32x4.max(own.start, ahead);
  let lowNormal = own.normal;
  let highNormal = own.normal;
  for (let e = body.firstEdge[owner], last = body.firstEdge[owner + 1]; e < last; e++) {
    const star = outline.stars[body.edgeEnds[e]];
    const end = plusScaled(star.start, star.course, outline.horizon);
    low = f32x4.min(low, f32x4.min(star.start, end));
    high = f32x4.max(high, f32x4.max(star.start, end));
    lowNormal = f32x4.min(lowNormal, star.normal);
    // The two sides of a tear can overlap without either of them bending.
    highNormal = f32x4.max(highNormal, star === own ? splat(f32.MAX_VALUE) : star.normal);
  }
  const room = splat(outline.skin + outline.margin);
  outline.tree.nodes[node].low = minus(low, room);
  outline.tree.nodes[node].high = plus(high, room);
  outline.spreads[node].lowNormal = lowNormal;
  outline.spreads[node].highNormal = highNormal;
}
