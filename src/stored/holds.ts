// The stored form of a deformable's pins and attachments.
import type { Deformable } from '../deformables/deformable.ts';
import { listOf, orNull, vertexRule } from '../input/options.ts';
import { PinRecord } from '../kernel/generated/bindings.ts';
import { Vec3 } from '../math/vec3.ts';
import type { Holder } from '../particles/ends.ts';
import { BaseBody } from '../rigid/base-body.ts';
import { column } from './column.ts';
import { Entry } from './entry.ts';
import type { Form } from './format.ts';
import { type Loading, pointOn, type Saving } from './kind.ts';

function pinOf({ context, address }: Deformable, vertex: number): PinRecord {
  return new PinRecord(context.heap, context.kernel.pinAt(address, vertex));
}

/** Where a node lies, whatever its pin's target is. */
function placeOf(body: Deformable, vertex: number): Vec3 {
  const { context, address } = body;
  const [show] = column(context, 3, [vertex], (_, axis) => context.kernel.vertexNumber(address, vertex, axis, 0));
  return body.read('fromJSON').origin.add(show() as Float32Array);
}

/** For the way from the node that is held to the point of the skin that it is held for. */
function offsetOf({ context, address }: Deformable, point: number): Form<void> {
  return column(context, 3, [point], (_, axis) => context.kernel.gripNumber(address, point, axis));
}

/** @internal */
export function saveHolds(body: Deformable, { space, numberOf }: Saving): object[] {
  const { holds, skin } = body.anatomy;
  return (skin ?? holds).list().map(([own, vertex]) => {
    const holder = holds.holderOf(vertex);
    const point = pointOn(space, holder)[0](pinOf(body, vertex).target);
    return { vertex: body.callersVertex(own), to: numberOf(holder), point, offset: skin && offsetOf(body, own)[0]() };
  });
}

/** @internal Takes hold of the vertices. Returns a function that aims them, once they are in their places. */
export function loadHolds(
  name: string,
  value: unknown,
  body: Deformable,
  { space, thing, refilled }: Loading,
): () => void {
  const { holds, skin, vertexOf } = body.anatomy;
  const entries = new Map<number, Entry>();
  for (const entry of listOf((at, hold) => new Entry(at, hold))(name, value)) {
    const vertex = entry.take('vertex', vertexRule('thing', body.vertexCount));
    const to = entry.take('to', orNull(thing));
    entry.run(() => (to ? body.attach(vertex, to) : body.pin(vertex)));
    entries.set(vertexOf[vertex], entry);
  }
  const { kernel } = body.context;
  const aim = (entry: Entry, own: number, vertex: number): void => {
    const holder = holds.holderOf(vertex);
    const target = entry.take('point', pointOn(space, holder)[1]);
    // That is how the kernel finds out whether the point is inside the body.
    if (holder instanceof BaseBody) kernel.moveVertex(body.address, vertex, ...holder.pointAt(target).toArray());
    pinOf(body, vertex).target = target;
    if (skin) entry.take('offset', offsetOf(body, own)[1]);
  };
  // The node that was held is gone. The new one is held where it lies, and the point of the skin where it was.
  const aimAnew = (entry: Entry, own: number, vertex: number): void => {
    const to: Holder | null = entry.take('to', orNull(thing));
    const point = entry.take('point', pointOn(space, to)[1]);
    const node = to instanceof BaseBody ? to.pointAt(point) : point.add(to?.kernelPosition ?? Vec3.ZERO);
    const place = node.add(entry.take('offset', space.vector));
    kernel.moveVertex(body.address, vertex, ...placeOf(body, vertex).toArray());
    kernel.holdPoint(body.address, own, vertex, ...place.toArray());
  };
  return () => {
    for (const [own, vertex] of (skin ?? holds).list()) {
      const entry = entries.get(own) as Entry;
      (refilled.has(body) ? aimAnew : aim)(entry, own, vertex);
      entry.close();
    }
  };
}
