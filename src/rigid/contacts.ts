import { EventRecord } from '../kernel/generated/bindings.ts';
import type { Thing } from '../kernel/thing.ts';
import { type Piece, pieceOf } from '../shapes/geometry.ts';
import type { Dimension } from './dimension.ts';
import { ShapedBody } from './shaped-body.ts';

/** A point at which something has touched a body. */
export interface Contact<D extends Dimension = Dimension> {
  /** A body, a particle, a rope, a cloth or a soft body. */
  readonly other: Thing;
  /** In the world, in m. */
  readonly point: D['vector'];
  /** A unit vector towards this body. */
  readonly normal: D['vector'];
  /** What this body got along the normal over the step, in N·s. */
  readonly impulse: number;
  /** How fast the two surfaces slide over each other, in m/s. */
  readonly slip: number;
  /** Of each that is a compound, the number of its part there; otherwise `null`. */
  readonly part: number | null;
  readonly otherPart: number | null;
  /** The same for the triangle of a mesh or a heightfield, or the segment of a chain. */
  readonly triangle: number | null;
  readonly otherTriangle: number | null;
}

const NO_PIECE: Piece = { part: null, triangle: null };

/** @internal The caller's numbers for one of the kernel's pieces of a thing. */
export function pieceOn(thing: Thing, piece: number): Piece {
  return thing instanceof ShapedBody ? pieceOf(thing.preparedShape, piece) : NO_PIECE;
}

/** @internal */
export function contactsOf<D extends Dimension>(body: Thing): Contact<D>[] {
  const { context } = body;
  const { kernel, heap, space, things } = context;
  const record = new EventRecord(heap, kernel.contactAddress());
  const contacts: Contact<D>[] = [];
  const { takeHit } = context;
  context.takeHit = (): void => {
    const other = things.get(record.b) as Thing;
    const [own, others] = [pieceOn(body, record.pieceA), pieceOn(other, record.pieceB)];
    contacts.push({
      other,
      point: space.showVector(record.point),
      normal: space.showVector(record.normal),
      impulse: record.impulse,
      slip: record.speed,
      part: own.part,
      otherPart: others.part,
      triangle: own.triangle,
      otherTriangle: others.triangle,
    });
  };
  kernel.listContacts(body.address);
  // A query's filter may be asking.
  context.takeHit = takeHit;
  return contacts;
}
