import { Quaternion, Vector3 } from 'three';
import type { Body } from '../../rigid/body.ts';
import type { Joint } from '../../rigid/joint.ts';
import type { AxisMotion, Limits } from '../../rigid/joint-axis.ts';
import type { World } from '../../world/world.ts';
import type { Range } from './anatomy.ts';
import { vectorOf } from './turns.ts';

export const FREE: readonly AxisMotion[] = ['free', 'free', 'free'];
/** rad. How far a knee or an elbow gives sideways, and the room that a widened limit leaves. */
const PLAY = 0.1;
/** About 150°, as `vectorOf` measures it. Towards half a turn neither the twist nor the direction of the swing has a meaning. */
const WIDEST_SWING = 3.1;

const swing = /* @__PURE__ */ new Quaternion();
const twist = /* @__PURE__ */ new Quaternion();
const angles = /* @__PURE__ */ new Vector3();

function widened(limits: Limits, angle: number): Limits {
  if (angle < limits[0]) return [angle - PLAY, limits[1]];
  return angle > limits[1] ? [limits[0], angle + PLAY] : limits;
}

/**
 * What joins a part to its parent. It is a ball joint even at a knee, since a clip may turn any bone about any axis. A second
 * joint of nothing but limits then keeps the knee to its plane.
 */
export class Socket {
  readonly joint: Joint;
  readonly #fold: Joint | undefined;
  readonly #frame: Quaternion;

  /** The bodies stand in the bind pose. */
  constructor(world: World, a: Body, b: Body, { frame, swing, twist, fold }: Range) {
    const ends = { a, b, anchor: b.position };
    const axis = new Vector3(1, 0, 0).applyQuaternion(frame);
    this.joint = world.addJoint({ type: 'ball', ...ends, axis, swing, limits: [-twist, twist] });
    this.#frame = frame;
    if (!fold) return;
    const angular: AxisMotion[] = ['free', { limits: [-PLAY, PLAY] }, { limits: fold }];
    this.#fold = world.addJoint({ type: 'general', ...ends, rotation: frame, linear: FREE, angular });
    // A limb that is cut off must not be held by its limits.
    this.joint.dependents.add(this.#fold);
  }

  /** Widens the limits to let the part have this rotation against its parent. The animation knows the figure best. */
  allow(rotation: Quaternion): void {
    const { joint } = this;
    swing.copy(this.#frame).conjugate().multiply(rotation).multiply(this.#frame);
    const turned = vectorOf(twist.set(swing.x, 0, 0, swing.w).normalize(), angles).x;
    const tilt = vectorOf(swing.multiply(twist.conjugate()), angles).length();
    const fold = this.#fold?.removed ? undefined : this.#fold;
    if (tilt > WIDEST_SWING || Math.abs(turned) > WIDEST_SWING) {
      if (joint.limits) joint.limits = null;
      if (tilt <= WIDEST_SWING) return;
      if (joint.swing) joint.swing = null;
      fold?.remove();
      return;
    }
    if (joint.swing && tilt > joint.swing) joint.swing = Math.min(tilt + PLAY, Math.PI);
    const limits = joint.limits && widened(joint.limits, turned);
    if (limits !== joint.limits) joint.limits = limits;
    if (!fold) return;
    const [, { limits: sideways }, { limits: folded }] = fold.angular as { limits: Limits }[];
    const [y, z] = [widened(sideways, angles.y), widened(folded, angles.z)];
    if (y !== sideways || z !== folded) fold.angular = ['free', { limits: y }, { limits: z }];
  }
}
