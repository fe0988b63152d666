// Copies bodies' poses to a renderer's array. The kernel keeps each pose as the last step found it, to be able to undo that
// step, so interpolation costs a step nothing.
import { invalid } from '../input/error.ts';
import { flag, readOptions } from '../input/options.ts';
import type { Context } from '../kernel/context.ts';
import { BodyRecord } from '../kernel/generated/bindings.ts';
import { member, type Thing } from '../kernel/thing.ts';

import type { BaseBody } from '../rigid/base-body.ts';

export interface ReadPosesOptions {
  /** Whether to blend the last two steps by `world.alpha`, for a world that `advance` drives. Default false. */
  interpolate?: boolean;
}

/** Where the dot product of two quaternions is over this, a straight blend is within f32's rounding of the arc. */
const NEARLY_PARALLEL = 0.9999;

const wholeMemories = /* @__PURE__ */ new WeakMap<DataView, Float64Array>();

/** A typed array is faster to read than the heap's view, which is replaced whenever the memory grows. */
function numbersIn(view: DataView): Float64Array {
  if (!wholeMemories.has(view)) wholeMemories.set(view, new Float64Array(view.buffer));
  return wholeMemories.get(view) as Float64Array;
}

/** What may be in the list. A character has all that is read of a body here, or else needs none of it. */
function isPosed(value: unknown): value is BaseBody {
  const kind = (value as Thing | undefined)?.kind;
  return kind === 'body' || kind === 'character';
}

/** The general reader makes an object, so it is left to word the errors. */
function readInterpolate(options: ReadPosesOptions | undefined): boolean {
  if (options === undefined) return false;
  let isPlain = typeof options?.interpolate === 'boolean';
  for (const key in options) isPlain &&= key === 'interpolate';
  return (isPlain ? options : readOptions('readPoses', options, { interpolate: flag })).interpolate ?? false;
}

/**
 * The address of each body in the list, plus 1 unless its centre of mass is its origin. A large list waits on memory, and
 * with these each handle is visited only once.
 */
let addresses = /* @__PURE__ */ new Int32Array(0);

/** Returns whether every one has its centre of mass at its origin. */
function checkBodies(context: Context, bodies: readonly BaseBody[]): boolean {
  if (addresses.length < bodies.length) addresses = new Int32Array(2 * bodies.length);
  const found = addresses;
  let marks = 0;
  let i = 0;
  // The loop is faster with no call in it, even one that is never made.
  for (const count = bodies.length; i < count; i++) {
    const body = bodies[i];
    if (!body || body.context !== context || !isPosed(body) || body.removed) break;
    const entry = body.address | (body.isCentered ? 0 : 1);
    found[i] = entry;
    marks |= entry;
  }
  if (i < bodies.length) member(context, 'a body or a character', isPosed)(`readPoses: bodies[${i}]`, bodies[i]);
  return (marks & 1) === 0;
}

/** @internal */
export function readPoses(
  world: { readonly context: Context; readonly alpha: number },
  bodies: readonly BaseBody[],
  target: Float32Array,
  options: ReadPosesOptions | undefined,
): void {
  const { context } = world;
  const stride = context.space.dimensions === 2 ? 3 : 7;
  context.requireIdle('readPoses');
  if (!Array.isArray(bodies)) throw invalid('readPoses: bodies', bodies, 'it must be an array');
  // The tag also holds for an array from another frame.
  if (target?.[Symbol.toStringTag] !== 'Float32Array')
    throw invalid('readPoses: target', target, 'it must be a Float32Array');
  if (target.length < stride * bodies.length)
    throw invalid(
      'readPoses: target.length',
      target.length,
      `it must be ${stride * bodies.length} or more, ${stride} for each body`,
    );
  const interpolate = readInterpolate(options);
  const areCentered = checkBodies(context, bodies);
  const isCopy = stride === 7 && !interpolate;
  if (isCopy) copyPoses(numbersIn(context.heap.view), bodies.length, target);
  if (!(isCopy && areCentered))
    writePoses(world, bodies, target, stride, interpolate ? context.world.stepCount : 0, isCopy);
}

/** Centres of mass and rotations as they are. A loop with no branches is twice as fast as the general one. */
function copyPoses(numbers: Float64Array, count: number, target: Float32Array): void {
  const found = addresses;
  const toPosition = BodyRecord.offsets.position >> 3;
  const toRotation = BodyRecord.offsets.rotation >> 3;
  for (let i = 0, at = 0; i < count; i++, at += 7) {
    const position = (found[i] >> 3) + toPosition;
    const rotation = (found[i] >> 3) + toRotation;
    target[at] = numbers[position];
    target[at + 1] = numbers[position + 1];
    target[at + 2] = numbers[position + 2];
    target[at + 3] = numbers[rotation];
    target[at + 4] = numbers[rotation + 1];
    target[at + 5] = numbers[rotation + 2];
    target[at + 6] = numbers[rotation + 3];
  }
}

/** Blends those that were awake in the step `blendedStep`, unless that is 0. The arithmetic is written out, so that no number is boxed. */
function writePoses(
  { context, alpha }: { readonly context: Context; readonly alpha: number },
  bodies: readonly BaseBody[],
  target: Float32Array,
  stride: number,
  blendedStep: number,
  skipsCentered: boolean,
): void {
  const { view } = context.heap;
  const numbers = numbersIn(view);
  const {
    position: POSITION,
    rotation: ROTATION,
    savedPosition,
    savedRotation,
    awakeIn,
    isPlaced,
  } = BodyRecord.offsets;
  const found = addresses;
  for (let i = 0, at = 0, count = bodies.length; i < count; i++, at += stride) {
    if (skipsCentered && !(found[i] & 1)) continue;
    const address = found[i] & ~1;
    const position = (address + POSITION) >> 3;
    const rotation = (address + ROTATION) >> 3;
    let x = numbers[position];
    let y = numbers[position + 1];
    let z = numbers[position + 2];
    let qx = numbers[rotation];
    let qy = numbers[rotation + 1];
    let qz = numbers[rotation + 2];
    let qw = numbers[rotation + 3];
    if (
      blendedStep !== 0 &&
      view.getInt32(address + awakeIn, true) === blendedStep &&
      !view.getUint8(address + isPlaced)
    ) {
      const lastPosition = (address + savedPosition) >> 3;
      const lastRotation = (address + savedRotation) >> 3;
      // It turns about its centre of mass, so that is the point to move in a line.
      const back = 1 - alpha;
      x += back * (numbers[lastPosition] - x);
      y += back * (numbers[lastPosition + 1] - y);
      z += back * (numbers[lastPosition + 2] - z);
      const px = numbers[lastRotation];
      const py = numbers[lastRotation + 1];
      const pz = numbers[lastRotation + 2];
      const pw = numbers[lastRotation + 3];
      const dot = px * qx + py * qy + pz * qz + pw * qw;
      const cosine = Math.abs(dot);
      const arc = cosine < NEARLY_PARALLEL ? Math.acos(cosine) : 0;
      let before = arc > 0 ? Math.sin(back * arc) : back;
      let after = arc > 0 ? Math.sin(alpha * arc) : alpha;
      const scale = 1 / Math.sqrt(before * before + after * after + 2 * before * after * cosine);
      before *= dot < 0 ? -scale : scale;
      after *= scale;
      qx = before * px + after * qx;
      qy = before * py + after * qy;
      qz = before * pz + after * qz;
      qw = before * pw + after * qw;
    }
    if (found[i] & 1) {
      const { ownCenter } = bodies[i];
      const tx = 2 * (qy * ownCenter.z - qz * ownCenter.y);
      const ty = 2 * (qz * ownCenter.x - qx * ownCenter.z);
      const tz = 2 * (qx * ownCenter.y - qy * ownCenter.x);
      x -= ownCenter.x + qw * tx + qy * tz - qz * ty;
      y -= ownCenter.y + qw * ty + qz * tx - qx * tz;
      z -= ownCenter.z + qw * tz + qx * ty - qy * tx;
    }
    target[at] = x;
    target[at + 1] = y;
    if (stride === 3) {
      // The kernel's frame for a 2D plane is turned to its normal.
      const tilt = bodies[i].form?.tilt;
      const sine = tilt ? qz * tilt.w - qw * tilt.z + qy * tilt.x - qx * tilt.y : qz;
      const cosine = tilt ? qw * tilt.w + qz * tilt.z + qx * tilt.x + qy * tilt.y : qw;
      target[at + 2] = 2 * Math.atan2(cosine < 0 ? -sine : sine, Math.abs(cosine));
      continue;
    }
    target[at + 2] = z;
    target[at + 3] = qx;
    target[at + 4] = qy;
    target[at + 5] = qz;
    target[at + 6] = qw;
  }
}
