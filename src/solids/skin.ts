// Pins, attachments and moves on the points of a skin. The kernel pins the nearest cell vertex.

import type { Grips } from '../deformables/deformable.ts';
import type { Holds } from '../deformables/holds.ts';
import type { Archive } from '../kernel/archive.ts';
import type { Context, Recall } from '../kernel/context.ts';
import type { KernelRecord } from '../kernel/heap.ts';
import { rememberSets } from '../kernel/remember.ts';
import type { Vec3 } from '../math/vec3.ts';

/** How the cells carry the welded points of a mesh. */
export interface Embedding {
  cellOf: ArrayLike<number>;
  /** Eight to a point, for the corners of its cell. */
  weights: ArrayLike<number>;
  /** The vertex to pin for each point. */
  nearest: ArrayLike<number>;
  triangles: ArrayLike<number>;
}

export const NO_SKIN: Embedding = { cellOf: [], weights: [], nearest: [], triangles: [] };

export function gripsOn(context: Context, record: KernelRecord, holds: Holds, { nearest }: Embedding): Grips {
  const { kernel, heap } = context;
  /** The points that each vertex is pinned for. It is released with the last of them. */
  const held = new Map<number, Set<number>>();
  const locate = (point: number): Vec3 => heap.vector(kernel.locatePoint(record.address, point));
  const keep = (point: number, { x, y, z }: Vec3): void =>
    kernel.holdPoint(record.address, point, nearest[point], x, y, z);
  /** A vertex is also released when what it is attached to is removed. */
  const heldWith = (point: number): Set<number> => {
    const points = held.get(nearest[point]) ?? new Set();
    held.set(nearest[point], points);
    if (!kernel.isHeld(record.address, nearest[point])) for (const other of points) drop(points, other);
    return points;
  };
  const drop = (points: Set<number>, point: number): boolean => {
    kernel.holdPoint(record.address, point, -1, 0, 0, 0);
    return points.delete(point);
  };
  const hold = (point: number, grip: (vertex: number) => void): void => {
    if (point < 0) {
      grip(point);
      return;
    }
    const points = heldWith(point);
    const place = locate(point);
    grip(nearest[point]);
    // The last in the set is the one that draws the skin around it.
    points.delete(point);
    points.add(point);
    keep(point, place);
  };
  return {
    locate,
    exchange(archive: Archive): void {
      // The stored form lacks the points that have lost their holder, which the kernel has yet to be told of.
      const entries = archive.value(Array.from(held, ([vertex, points]) => [vertex, ...points]));
      if (archive.isReading) for (const [vertex, ...points] of entries) held.set(vertex, new Set(points));
    },
    remember: (recalls: Recall[]) => void recalls.push(rememberSets(held)),
    list: () =>
      holds
        .list()
        .flatMap(([vertex]) => Array.from(held.get(vertex) ?? [], (point): [number, number] => [point, vertex])),
    isHeld: (point: number) => point >= 0 && holds.isHeld(nearest[point]),
    pin: (point: number) => hold(point, (vertex) => holds.pin(vertex)),
    attach: (point: number, ...holder: [string, unknown]) => hold(point, (vertex) => holds.attach(vertex, ...holder)),
    free(point: number): void {
      const points = heldWith(point);
      if (points.has(point) && drop(points, point) && points.size === 0) holds.free(nearest[point]);
      context.touch();
    },
    move(point: number, to: Vec3): void {
      const points = [...heldWith(point)];
      const shift = to.subtract(locate(point));
      if (!points.includes(point)) {
        kernel.shiftPoint(record.address, point, shift.x, shift.y, shift.z);
        return;
      }
      // The vertex follows the mean of its points, and the others stay where they are.
      const places = points.map((other) => (other === point ? to : locate(other)));
      const { x, y, z } = heap
        .vector(kernel.locateVertex(record.address, nearest[point]))
        .addScaled(shift, 1 / points.length);
      kernel.moveVertex(record.address, nearest[point], x, y, z);
      for (const [i, other] of points.entries()) keep(other, places[i]);
    },
  };
}
