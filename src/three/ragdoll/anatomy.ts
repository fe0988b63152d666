// Guesses each joint's range of motion from the build of the figure.
import { Matrix4, Quaternion, Vector3 } from 'three';
import type { Body } from '../../rigid/body.ts';
import type { Limits } from '../../rigid/joint-axis.ts';
import type { Part } from './parts.ts';
import { vectorOf } from './turns.ts';

/** In rad, from the bind pose. */
export interface Range {
  /** Its x runs along the part. A knee or an elbow folds about its z. */
  readonly frame: Quaternion;
  readonly twist: number;
  /** A knee or an elbow has a `fold` in its place. */
  readonly swing?: number;
  readonly fold?: Limits;
}

/** Of a spine, a neck, a wrist or an ankle; of a shoulder; of a hip; and of a tail's joints. */
const STOUT = { swing: 0.6, twist: 0.4 };
const SHOULDER = { swing: 1.7, twist: 0.8 };
const HIP = { swing: 1.2, twist: 0.5 };
const SUPPLE = { swing: 0.9, twist: 0.3 };
/** rad. How far a knee or an elbow folds from straight, and how far the other way. */
const FOLD = 2.4;
const OVEREXTENSION = 0.05;
/** A part is slender if the cube of its length is over this many times its volume. */
const SLENDER = 4.5;
/** The sines of the least bend that shows which way a limb folds, and of the least that tells a foot from a hand. */
const BENT = 0.25;
const FOOT = 0.5;

/** For every part but the first, whose entry means nothing. The bodies stand in the bind pose. */
export function rangesOf(parts: readonly Part[], bodies: readonly Body[]): Range[] {
  const children = parts.map((_, i) => [...parts.keys()].filter((other) => parts[other].parent === i));
  const axes = parts.map(({ origin, reach }, i) => {
    const ends = [...(children[i].length === 1 ? [parts[children[i][0]].origin] : []), bodies[i].centerOfMass];
    const axis = ends.map((end) => new Vector3().copy(end).sub(origin)).find((span) => span.length() > 0.1 * reach);
    return axis?.normalize() ?? new Vector3(0, 1, 0);
  });
  const across = (vector: Vector3, i: number): Vector3 => vector.clone().projectOnPlane(axes[i]);
  const isSlender = (i: number): boolean => {
    const { reach } = parts[i];
    return children[i].length < 2 && reach * reach * reach > SLENDER * bodies[i].volume;
  };
  const startsLimb = (i: number): boolean => i > 0 && isSlender(i) && !isSlender(parts[i].parent);
  // Limbs come in pairs, which a tail or a long neck does not.
  const seconds = [...parts.keys()].filter((i) => startsLimb(parts[i].parent) && isSlender(i));
  const middles = seconds.filter((i) =>
    seconds.some((twin) => twin !== i && Math.abs(parts[twin].reach / parts[i].reach - 1) < 0.15),
  );
  const toesOf = (i: number): Vector3 | undefined =>
    middles.includes(i)
      ? children[i].map((foot) => across(axes[foot], i)).find((toes) => toes.length() > FOOT)
      : undefined;
  const facing = middles.reduce((sum, i) => sum.add(toesOf(i) ?? new Vector3()), new Vector3()).normalize();

  return parts.map(({ parent }, i): Range => {
    const frame = new Quaternion().setFromUnitVectors(new Vector3(1, 0, 0), axes[i]);
    if (startsLimb(i)) return { frame, ...(children[i].some(toesOf) ? HIP : SHOULDER) };
    if (!middles.includes(i)) {
      const isInTail = i > 0 && isSlender(i) && isSlender(parent) && !middles.includes(parent);
      return { frame, ...(isInTail ? SUPPLE : STOUT) };
    }
    // A limb folds further the way that it is bent. A straight leg folds away from the toes, and a straight arm towards them.
    const bend = across(axes[parent], i).negate();
    const isBent = bend.length() > BENT;
    const way = isBent ? bend : across(facing, i).multiplyScalar(toesOf(i) ? -1 : 1);
    if (way.length() <= BENT) return { frame, ...SHOULDER, twist: STOUT.twist };
    const hinge = axes[i].clone().cross(way.normalize());
    const angle = isBent
      ? vectorOf(new Quaternion().setFromUnitVectors(axes[parent], axes[i]), new Vector3()).length()
      : 0;
    frame.setFromRotationMatrix(new Matrix4().makeBasis(axes[i], way, hinge));
    return { frame, twist: STOUT.twist, fold: [-angle - OVEREXTENSION, Math.max(FOLD - angle, OVEREXTENSION)] };
  });
}
