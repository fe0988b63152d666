import { type Quat, Vec3, type Vector } from 'hookean/geometry';
import {
  AdditiveBlending,
  BoxGeometry,
  BufferGeometry,
  CapsuleGeometry,
  ConeGeometry,
  CylinderGeometry,
  DoubleSide,
  Group,
  Mesh,
  MeshBasicMaterial,
  MeshLambertMaterial,
  type Object3D,
  ShapeUtils,
  SphereGeometry,
  Vector2,
  Vector3,
} from 'three';

const UP = new Vector3(0, 1, 0);
/** The length of an arrow's head. */
const HEAD = 0.2;
const GLASSY = { transparent: true, opacity: 0.3, depthWrite: false };

export function inSpace(v: Vector): Vec3 {
  return v instanceof Vec3 ? v : new Vec3(v.x, v.y, 0);
}

export type Labelled = 'point' | 'tick' | 'axis';

interface Stroke {
  width?: number;
  opacity?: number;
}

/** Draws a picture afresh each time, from objects that it keeps for the next. */
export class Pen {
  readonly root: Group = new Group();
  /** They are written over the picture, at one size from any distance. */
  labels: { text: string; at: Vec3; color: string; of: Labelled }[] = [];
  readonly #pools: Map<string, { objects: Mesh[]; used: number }> = new Map();

  clear(): void {
    this.labels = [];
    for (const pool of this.#pools.values()) pool.used = 0;
    for (const object of this.root.children) object.visible = false;
  }

  dispose(): void {
    for (const { geometry, material } of this.root.children as Mesh<BufferGeometry, MeshBasicMaterial>[]) {
      geometry.dispose();
      material.dispose();
    }
  }

  line(from: Vector, to: Vector, color: string, stroke: Stroke = {}): void {
    this.#rod('line', from, to, color, stroke);
  }

  /** Light adds up, so that colours on one path look white. */
  beam(from: Vector, to: Vector, color: string, brightness: number): void {
    const rod = this.#rod('beam', from, to, color, { width: 0.02, opacity: brightness });
    Object.assign(rod.material, { blending: AdditiveBlending, depthWrite: false });
  }

  /** For lines of construction. */
  guide(from: Vector, to: Vector, color: string): void {
    this.line(from, to, color, { width: 0.012, opacity: 0.5 });
  }

  loop(corners: readonly Vector[], color: string): void {
    for (const [i, from] of corners.entries())
      this.line(from, corners[(i + 1) % corners.length], color, { width: 0.016 });
  }

  arrow(from: Vector, to: Vector, color: string, width: number = 0.035): void {
    const span = inSpace(to).subtract(inSpace(from));
    const head = span.limit(HEAD);
    const neck = inSpace(to).subtract(head);
    this.line(from, neck, color, { width });
    stretch(
      this.#ink('head', () => new ConeGeometry(0.3, 1, 16), color),
      neck,
      to,
    ).scale.setScalar(head.length());
  }

  dot(at: Vector, color: string, radius: number = 0.055, opacity: number = 1): void {
    const dot = this.#ink('dot', () => new SphereGeometry(1, 20, 12), color, opacity);
    dot.position.copy(inSpace(at));
    dot.scale.setScalar(radius);
  }

  label(text: string, at: Vector, color: string, of: Labelled = 'point'): void {
    this.labels.push({ text, at: inSpace(at), color, of });
  }

  /** A dot and its name. */
  mark(text: string, at: Vector, color: string): void {
    this.dot(at, color);
    this.label(text, at, color);
  }

  tick(text: string, at: Vec3, color: string): void {
    this.dot(at, color, 0.025);
    this.label(text, at, color, 'tick');
  }

  /** A line to the level y = 0, which shows where over the grid a point is. */
  plumb(point: Vec3, color: string): void {
    const foot = point.projectOnPlane(Vec3.Y);
    this.line(point, foot, color, { width: 0.008, opacity: 0.4 });
    this.dot(foot, color, 0.025, 0.6);
  }

  /** A flat polygon, which may be concave if it lies in z = 0. */
  face(corners: readonly Vector[], color: string): void {
    const points = corners.map(inSpace);
    const flat = points.map(({ x, y }) => new Vector2(x, y));
    const isFlat = points.every(({ z }) => z === 0);
    const triangles = isFlat ? ShapeUtils.triangulateShape(flat, []) : points.slice(2).map((_, i) => [0, i + 1, i + 2]);
    const mesh = this.#ink('face', () => new BufferGeometry(), color, 0.18);
    mesh.material.side = DoubleSide;
    reshape(mesh, new BufferGeometry().setFromPoints(triangles.flat().map((i) => new Vector3().copy(points[i]))));
    this.loop(corners, color);
  }

  disc(center: Vector, radius: number, color: string): void {
    const rim = Array.from({ length: 56 }, (_, i) => new Vec3(radius, 0, 0).rotate(Vec3.Z, (i * Math.PI) / 28));
    this.face(
      rim.map((offset) => offset.add(inSpace(center))),
      color,
    );
  }

  /** A sphere is one whose ends meet. */
  capsule(from: Vec3, to: Vec3, radius: number, color: string): void {
    stretch(this.#solid('capsule', new CapsuleGeometry(radius, from.distanceTo(to), 16, 40), color), from, to);
  }

  box(center: Vec3, size: Vec3, rotation: Quat, color: string): void {
    const mesh = this.#solid('box', new BoxGeometry(...size), color);
    mesh.position.copy(center);
    mesh.quaternion.fromArray(rotation.toArray());
    const corner = (x: number, y: number, z: number): Vec3 =>
      center.addScaled(rotation.rotate(size.multiplyComponents([x, y, z])), 0.5);
    for (const a of [-1, 1]) {
      this.loop([corner(-1, a, -1), corner(1, a, -1), corner(1, a, 1), corner(-1, a, 1)], color);
      for (const b of [-1, 1]) this.line(corner(a, -1, b), corner(a, 1, b), color, { width: 0.016 });
    }
  }

  #rod(kind: string, from: Vector, to: Vector, color: string, { width = 0.022, opacity = 1 }: Stroke): Mesh {
    const rod = this.#ink(kind, () => new CylinderGeometry(0.5, 0.5, 1, 8), color, opacity);
    stretch(rod, from, to).scale.set(width, inSpace(from).distanceTo(inSpace(to)), width);
    return rod;
  }

  #solid(kind: string, geometry: BufferGeometry, color: string): Mesh {
    const mesh = this.#take(kind, () => new Mesh(geometry, new MeshLambertMaterial(GLASSY)));
    mesh.material.color.set(color);
    // Otherwise its unlit side would fade into the backdrop.
    mesh.material.emissive.set(color).multiplyScalar(0.4);
    return reshape(mesh, geometry);
  }

  #ink(
    kind: string,
    shape: () => BufferGeometry,
    color: string,
    opacity: number = 1,
  ): Mesh<BufferGeometry, MeshBasicMaterial> {
    const make = (): MeshBasicMaterial => new MeshBasicMaterial({ transparent: true, toneMapped: false, fog: false });
    const mesh = this.#take(kind, () => new Mesh(shape(), make()));
    Object.assign(mesh.material, { opacity, depthWrite: opacity === 1 }).color.set(color);
    // What is opaque goes first, or it would paint over the glass in front of it.
    mesh.renderOrder = opacity === 1 ? -1 : 0;
    return mesh;
  }

  #take<Drawn extends Mesh>(kind: string, make: () => Drawn): Drawn {
    const pool = this.#pools.get(kind) ?? { objects: [], used: 0 };
    this.#pools.set(kind, pool);
    if (pool.used === pool.objects.length) {
      pool.objects.push(make());
      this.root.add(pool.objects[pool.used]);
    }
    return Object.assign(pool.objects[pool.used++], { visible: true }) as Drawn;
  }
}

function reshape(mesh: Mesh, geometry: BufferGeometry): Mesh {
  mesh.geometry.dispose();
  return Object.assign(mesh, { geometry });
}

/** Centres it between two points, with its own y along them. */
function stretch(object: Object3D, from: Vector, to: Vector): Object3D {
  const [start, end] = [inSpace(from), inSpace(to)];
  object.position.copy(start.lerp(end, 0.5));
  object.quaternion.setFromUnitVectors(UP, new Vector3().copy(end.subtract(start).normalize()));
  return object;
}
