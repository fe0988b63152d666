// A level for characters to roam, and brute force to tell whether they keep out of its triangles.

import { Quat, Vec3 } from 'hookean';
import { closestPointOnTriangle } from 'hookean/geometry';
import { randomSource } from '../../scenes/random.ts';

const CELL = 1;
const BOX_CORNERS = [
  0, 1, 3, 0, 3, 2, 4, 6, 7, 4, 7, 5, 0, 4, 5, 0, 5, 1, 2, 3, 7, 2, 7, 6, 0, 2, 6, 0, 6, 4, 1, 5, 7, 1, 7, 3,
];

/** Loose triangles: a walled yard 40 m across with uneven ground, stairs, ramps, leaning slabs, pillars and low roofs, which overlap. */
export function generateLevel(seed: number): number[] {
  const random = randomSource(seed);
  const between = (low: number, high: number): number => low + (high - low) * random();
  const positions: number[] = [];
  const addBox = (center: Vec3, size: [number, number, number], rotation: Quat = Quat.IDENTITY): void => {
    for (const corner of BOX_CORNERS) {
      const [x, y, z] = size.map((side, axis) => side * (((corner >> (2 - axis)) & 1) - 0.5));
      positions.push(...rotation.rotate([x, y, z]).add(center).toArray());
    }
  };
  for (let cell = 0; cell < 400; cell++) {
    for (const corner of [0, 1, 2, 1, 3, 2]) {
      const [x, z] = [2 * ((cell % 20) + (corner >> 1)) - 20, 2 * (Math.floor(cell / 20) + (corner & 1)) - 20];
      positions.push(x, 0.25 * Math.sin(0.7 * x) * Math.cos(0.9 * z), z);
    }
  }
  for (const side of [-20, 20]) {
    addBox(new Vec3(side, 3, 0), [0.5, 10, 41]);
    addBox(new Vec3(0, 3, side), [41, 10, 0.5]);
  }
  for (let i = 0; i < 60; i++) {
    const center = new Vec3(between(-17, 17), 0, between(-17, 17));
    const heading = Quat.fromAxisAngle(Vec3.Y, between(0, 7));
    if (i % 4 === 0) {
      const [rise, tread] = [between(0.12, 0.33), between(0.25, 0.5)];
      for (let step = 0; step < 6; step++) {
        addBox(center.add(heading.rotate([step * tread, 0, 0])), [tread, 2 * rise * (step + 1), 2], heading);
      }
    } else if (i % 4 === 1) {
      addBox(center, [5, 0.2, 2.5], heading.multiply(Quat.fromAxisAngle(Vec3.Z, between(0.2, 1.3))));
    } else if (i % 4 === 2) {
      addBox(center, [between(0.1, 2), between(0.5, 6), between(0.1, 2)], heading);
    } else {
      addBox(
        center.add([0, between(1.5, 2.3), 0]),
        [3, 0.1, 3],
        heading.multiply(Quat.fromAxisAngle(Vec3.Z, between(0, 0.3))),
      );
    }
  }
  return positions;
}

type Triangle = { a: Vec3; b: Vec3; c: Vec3; normal: Vec3; low: number; high: number };

/** Loose triangles with y up, and characters of the default size among them. */
export class Survey {
  readonly #triangles: Triangle[] = [];
  /** The triangles within half a metre of each column of a grid. */
  readonly #columns: Map<number, Triangle[]> = new Map();

  constructor(positions: ArrayLike<number>) {
    for (let at = 0; at < positions.length; at += 9) {
      const [a, b, c] = [at, at + 3, at + 6].map((i) => new Vec3(positions[i], positions[i + 1], positions[i + 2]));
      const normal = b.subtract(a).cross(c.subtract(a));
      const triangle = { a, b, c, normal, low: Math.min(a.y, b.y, c.y), high: Math.max(a.y, b.y, c.y) };
      if (normal.length() === 0) continue;
      this.#triangles.push(triangle);
      const [left, near] = [Math.min(a.x, b.x, c.x), Math.min(a.z, b.z, c.z)].map(
        (low) => Math.floor((low - 0.5) / CELL) * CELL,
      );
      for (let x = left; x <= Math.max(a.x, b.x, c.x) + 0.5; x += CELL) {
        for (let z = near; z <= Math.max(a.z, b.z, c.z) + 0.5; z += CELL) this.#columnAt(x, z).push(triangle);
      }
    }
  }

  #columnAt(x: number, z: number): Triangle[] {
    const key = Math.floor(x / CELL) * 65536 + Math.floor(z / CELL);
    if (!this.#columns.has(key)) this.#columns.set(key, []);
    return this.#columns.get(key) as Triangle[];
  }

  /** Whether a line of under half a metre in plan passes through a triangle. */
  crosses(from: Vec3, to: Vec3): boolean {
    const way = to.subtract(from);
    return this.#columnAt(from.x, from.z).some(({ a, b, c, normal, low, high }) => {
      if (low > Math.max(from.y, to.y) || high < Math.min(from.y, to.y)) return false;
      const start = normal.x * (from.x - a.x) + normal.y * (from.y - a.y) + normal.z * (from.z - a.z);
      if (start * (start + normal.x * way.x + normal.y * way.y + normal.z * way.z) >= 0) return false;
      const turns = [a, b, c].map((corner, i) => corner.subtract(from).cross([b, c, a][i].subtract(from)).dot(way));
      return turns.every((turn) => turn >= 0) || turns.every((turn) => turn <= 0);
    });
  }

  /** How far the triangles reach into a character with its feet here, in m, as four balls along its axis find. */
  depthAt(feet: Vec3): number {
    let depth = 0;
    for (const height of [0.3, 0.7, 1.1, 1.5]) {
      const center = feet.add([0, height, 0]);
      for (const { a, b, c, normal, low, high } of this.#columnAt(feet.x, feet.z)) {
        if (low > center.y + 0.3 || high < center.y - 0.3) continue;
        if (Math.abs(normal.dot(center.subtract(a))) > 0.3 * normal.length()) continue;
        depth = Math.max(depth, 0.3 - closestPointOnTriangle(center, { a, b, c }).distance);
      }
    }
    return depth;
  }

  /** Places for characters' feet, apart from each other, on level triangles with room to stand. */
  places(count: number, random: () => number): Vec3[] {
    const floors = this.#triangles.filter(({ normal }) => normal.y > 0.9 * normal.length() && normal.y > 1);
    const places: Vec3[] = [];
    while (places.length < count) {
      const { a, b, c } = floors[Math.floor(random() * floors.length)];
      const feet = a.lerp(b.lerp(c, random()), Math.sqrt(random())).add([0, 0.05, 0]);
      const isClear = this.depthAt(feet) === 0 && !this.crosses(feet, feet.add([0, 3, 0]));
      if (isClear && places.every((other) => other.distanceTo(feet) > 1)) places.push(feet);
    }
    return places;
  }
}

/** A level velocity of 1 to 6 m/s. */
export function randomWalk(random: () => number): [number, number, number] {
  const [heading, speed] = [2 * Math.PI * random(), 1 + 5 * random()];
  return [speed * Math.cos(heading), 0, speed * Math.sin(heading)];
}
