// Has a figure follow its animation: a position motor in each joint, and one between the world and the root.
import { Matrix4, Quaternion, Vector3 } from 'three';
import type { Recall } from '../../kernel/context.ts';
import { Quat } from '../../math/quat.ts';
import { Vec3 } from '../../math/vec3.ts';
import type { Body } from '../../rigid/body.ts';
import { axisOf, type Joint } from '../../rigid/joint.ts';
import type { Motor } from '../../rigid/joint-axis.ts';
import { stepsToPicture } from '../tie.ts';
import { type Figure, isDynamic } from './figure.ts';
import { turnBetween, turnBy } from './turns.ts';

/**
 * 1/s. Rates below are multiples of the figure's pace, √(gravity / size), so that a mouse sags no more than a person. This is a
 * person's, which a larger or a weightless figure keeps, since its clips are no slower.
 */
const LEAST_PACE = 2.3;
/** The motors' angular frequency at full strength. */
const FREQUENCY = 24;
/**
 * A limp joint has dry friction: a stiff damper, whose torque gives at most this angular acceleration in paces². That is about a
 * tenth of what gravity gives a limb. With a viscous one the limbs would creep on for many seconds.
 */
const LIMP_FRICTION = 0.4;
const LIMP_DAMPING = 1000;
/**
 * Light limbs that lie under a heavy trunk go on creeping against that friction, by a millimetre a second, and keep it awake. So
 * once no body has had this speed for this time, the friction is this many times greater, until it is disturbed.
 */
const CREEP_SPEED = 0.01;
const CREEP_TIME = 1.2;
const SETTLED_FRICTION = 50;
/** One that has just gone limp gets this much longer, since it is slow to start toppling. */
const TOPPLING_TIME = 5;
/** The speeds at which it makes up lost ground: of a joint, of the root's turning, and of the root in sizes. */
const JOINT_RECOVERY = 1.5;
const TURN_RECOVERY = 1;
const ROOT_RECOVERY = 0.3;
/** A target that moves faster than this has jumped, as at a cut between clips: in rad, and in sizes. */
const JOINT_JUMP = 14;
const ROOT_JUMP = 4;
/** The most force on the root at full strength, in weights, besides the one that carries it. */
const MOST_PULL = 8;
/** The strength from which the pull carries the whole weight, and that below which the figure is limp. */
const STANDING = 0.2;
const FAINTEST = 1e-3;
/** As a share of mass × size². A hand needs a motor for what it pushes, and not only for its own inertia. */
const LEAST_INERTIA = 2e-4;
/** rad, and a share of the size. A goal that moves by less is left as it is, so that a still figure can sleep. */
const STILL = 1e-6;

const turn = /* @__PURE__ */ new Vector3();
const error = /* @__PURE__ */ new Vector3();
const wanted = /* @__PURE__ */ new Vector3();
const place = /* @__PURE__ */ new Vector3();
const actual = /* @__PURE__ */ new Quaternion();
const goal = /* @__PURE__ */ new Quaternion();

function load(target: Quaternion, { x, y, z, w }: Quat): Quaternion {
  return target.set(x, y, z, w);
}

function isResting(body: Body): boolean {
  return !isDynamic(body) || body.sleeping;
}

/** All that a snapshot has to hold, besides the world's own. */
interface State {
  strength: number;
  /** What the gains were set for. */
  gravity: Vec3;
  pull: Joint | undefined;
  /** For how long it has been limp and all but still, times its pace; `Infinity` once it has slept. */
  calm: number;
  /** Whether the rest has yet to be read. */
  isFresh: boolean;
  /** The animation at the start of the coming step: each part's `bend`, and the root's centre of mass. */
  bends: Quaternion[];
  center: Vector3;
  /** m. How far that moved in its last step. */
  stride: number;
  /** The targets as the last frame had them. */
  seen: Matrix4[];
}

function copyOf(state: State): State {
  const { bends, center, seen } = state;
  return {
    ...state,
    bends: bends.map((bend) => bend.clone()),
    center: center.clone(),
    seen: seen.map((pose) => pose.clone()),
  };
}

export class Drive {
  readonly #figure: Figure;
  readonly #size: number;
  readonly #mass: number;
  /** kg·m². Of all that each part carries, about its joint. */
  readonly #inertias: number[];
  #state: State;

  constructor(figure: Figure, size: number, strength: number) {
    const { parts, bodies } = figure;
    this.#figure = figure;
    this.#size = size;
    this.#mass = bodies.reduce((sum, { mass }) => sum + mass, 0);
    this.#inertias = parts.map(() => LEAST_INERTIA * this.#mass * size * size);
    for (const [i, { mass, inertia, ownCenter }] of bodies.entries()) {
      const center = ownCenter.add(parts[i].origin);
      const own = (inertia[0][0] + inertia[1][1] + inertia[2][2]) / 2;
      for (let k = i; k >= 0; k = parts[k].parent)
        this.#inertias[k] += own + mass * center.distanceSquaredTo(parts[k].origin);
    }
    const [bends, seen] = [parts.map(() => new Quaternion()), parts.map(() => new Matrix4())];
    this.#state = {
      strength,
      gravity: Vec3.ZERO,
      pull: undefined,
      calm: -TOPPLING_TIME,
      isFresh: true,
      bends,
      center: new Vector3(),
      stride: 0,
      seen,
    };
    this.#tune();
  }

  get strength(): number {
    return this.#state.strength;
  }

  set strength(value: number) {
    if (value === this.#state.strength) return;
    this.#state.strength = value;
    this.#state.calm = -TOPPLING_TIME;
    this.#tune();
  }

  get #pace(): number {
    return Math.max(LEAST_PACE, Math.sqrt(this.#state.gravity.length() / this.#size));
  }

  /** The joints' stiffness for each unit of inertia, in 1/s². */
  get #stiffness(): number {
    const { strength } = this.#state;
    const frequency = FREQUENCY * this.#pace * strength;
    return strength < FAINTEST ? 0 : frequency * frequency * strength;
  }

  /** And their damping, in 1/s: critical, and a little more that outlasts the stiffness. */
  get #damping(): number {
    return 2 * Math.sqrt(this.#stiffness) + this.#pace;
  }

  /** rad/s. The root's hold on its place fades faster than the joints do, so that a blow moves the whole figure. */
  get #rootFrequency(): number {
    const { strength } = this.#state;
    return FREQUENCY * this.#pace * strength * (0.12 + 0.88 * strength * strength * strength * strength);
  }

  #tune(): void {
    const state = this.#state;
    const { world, parts, sockets, bodies } = this.#figure;
    state.gravity = world.gravity;
    const pace = this.#pace;
    const friction = LIMP_FRICTION * pace * pace * (state.calm > CREEP_TIME ? SETTLED_FRICTION : 1);
    const gainsOf = (i: number): Motor => {
      const inertia = this.#inertias[i];
      if (this.#stiffness > 0) return { stiffness: inertia * this.#stiffness, damping: inertia * this.#damping };
      return { stiffness: 0, damping: inertia * LIMP_DAMPING * pace, maxTorque: inertia * friction };
    };
    for (const [i, { joint }] of sockets.entries()) {
      if (joint.removed) continue;
      const [a, b] = [bodies[parts[i + 1].parent], bodies[i + 1]];
      joint.motor = { target: a.rotation.conjugate().multiply(b.rotation), ...gainsOf(i + 1) };
    }
    state.pull?.remove();
    state.pull = undefined;
    if (this.#stiffness === 0) {
      state.isFresh = true;
      this.#figure.relax();
    } else if (isDynamic(bodies[0])) {
      const [mass, frequency] = [this.#mass, this.#rootFrequency];
      const maxForce = mass * (state.gravity.length() + MOST_PULL * state.strength * pace * pace * this.#size);
      const linear = {
        motor: { target: 0, stiffness: mass * frequency * frequency, damping: 2 * mass * frequency, maxForce },
      };
      const angular = { motor: { target: 0, ...gainsOf(0) } };
      const [b] = bodies;
      state.pull = world.addJoint({
        type: 'general',
        b,
        rotation: b.rotation,
        linear: [linear, linear, linear],
        angular: [angular, angular, angular],
      });
    }
  }

  /** After the bodies have been put somewhere else. */
  restart(): void {
    this.#state.isFresh = true;
    this.#state.calm = -TOPPLING_TIME;
    this.#tune();
  }

  #settle(): void {
    const state = this.#state;
    const { world, bodies } = this.#figure;
    if (bodies.every(isResting)) {
      if (state.calm > CREEP_TIME) state.calm = Infinity;
      return;
    }
    const [pace, wasSettled] = [this.#pace, state.calm > CREEP_TIME];
    const isSlow = bodies.every((body) => body.removed || body.velocity.length() < CREEP_SPEED * pace * this.#size);
    state.calm = isSlow && state.calm < Infinity ? state.calm + pace * world.timeStep : 0;
    if (wasSettled !== state.calm > CREEP_TIME) this.#tune();
  }

  beforeStep(stepsLeft: number, alpha: number): void {
    const state = this.#state;
    if (state.strength < FAINTEST) {
      this.#settle();
      return;
    }
    const figure = this.#figure;
    const { world, parts, bodies, sockets, targets } = figure;
    if (!world.gravity.equals(state.gravity, 0)) this.#tune();
    figure.read();
    wanted.copy(bodies[0].ownCenter).applyMatrix4(targets[0].matrix);
    let hasMoved = state.isFresh;
    for (let i = 0; i < parts.length; i++) {
      hasMoved ||= !state.seen[i].equals(targets[i].matrix);
      if (stepsLeft === 1) state.seen[i].copy(targets[i].matrix);
      if (state.isFresh) state.bends[i].copy(targets[i].bend);
    }
    if (state.isFresh) state.center.copy(wanted);
    if (state.isFresh || !hasMoved) state.stride = 0;
    state.isFresh = false;
    if (hasMoved) figure.allow();

    const steps = stepsToPicture(stepsLeft, alpha, hasMoved);
    const { timeStep } = world;
    const pace = this.#pace;
    const lag = this.#damping / this.#stiffness;
    for (let i = 1; i < parts.length; i++) {
      const { joint } = sockets[i - 1];
      if (joint.removed) continue;
      figure.seat(i, state.strength * ROOT_RECOVERY * pace * this.#size * timeStep);
      load(actual, bodies[parts[i].parent].rotation).conjugate().multiply(load(goal, bodies[i].rotation));
      this.#steer(i, steps, lag, pace, JOINT_RECOVERY);
      const { motor } = joint;
      if (motor && turnBetween(load(actual, motor.target as Quat), goal, turn).length() > STILL)
        joint.motor = { ...motor, target: goal };
    }
    if (!state.pull || state.pull.removed) return;
    load(actual, bodies[0].rotation);
    this.#steer(0, steps, lag, pace, TURN_RECOVERY);
    this.#pull(state.pull, steps, pace);
  }

  /**
   * Sets `goal` for a motor that stands at `actual`. A damped spring trails a moving goal by its `lag`, which is damping over
   * stiffness, so the goal leads the animation by as much. For the same reason a goal that is never farther off than lag × speed
   * is approached at that speed, which is how a fallen figure gets up without being flung.
   */
  #steer(i: number, steps: number, lag: number, pace: number, recovery: number): void {
    const { timeStep } = this.#figure.world;
    const { bend } = this.#figure.targets[i];
    const now = this.#state.bends[i];
    if (turnBetween(now, bend, turn).divideScalar(steps).length() > JOINT_JUMP * pace * timeStep) {
      now.copy(bend);
      turn.set(0, 0, 0);
    }
    const most = Math.min(lag * recovery * pace, 1);
    if (turnBetween(actual, now, error).length() <= most) goal.copy(now);
    else turnBy(goal.copy(actual), error.setLength(most));
    turnBy(now, turn);
    turnBy(goal, turn.multiplyScalar(0.5 + lag / timeStep).clampLength(0, 1));
  }

  /** The same for the root's place, which is to be `wanted`. Both go to the joint's end on the world. */
  #pull(joint: Joint, steps: number, pace: number): void {
    const state = this.#state;
    const { world, bodies } = this.#figure;
    const { timeStep } = world;
    const { center, stride, strength } = state;
    const move = turn.subVectors(wanted, center).divideScalar(steps);
    const speed = pace * this.#size;
    state.stride = move.length() || stride;
    if (move.length() > 2 * stride + ROOT_JUMP * speed * timeStep) {
      center.copy(wanted);
      move.set(0, 0, 0);
    }
    const frequency = this.#rootFrequency;
    const lag = 2 / frequency;
    place.copy(bodies[0].centerOfMass);
    place.add(error.subVectors(center, place).clampLength(0, lag * ROOT_RECOVERY * speed));
    place.addScaledVector(move, 0.5 + lag / timeStep);
    // The spring's end is raised by its sag under the weight that it carries.
    const carried = Math.min(strength / STANDING, 1);
    place.addScaledVector(state.gravity, -(carried * carried) / (frequency * frequency));
    center.add(move);

    const record = joint.read('anchorA');
    const turned = turnBetween(load(actual, record.frameA), goal, turn).length();
    if (turned + place.distanceTo(record.anchorA) / this.#size <= STILL) return;
    record.anchorA = Vec3.from(place);
    record.frameA = Quat.from(goal);
    // Its count of whole turns belongs to the frame that it had.
    axisOf(joint, 3).coordinate = 0;
    joint.context.kernel.stirJoint(joint.address);
  }

  remember(recalls: Recall[]): void {
    const state = copyOf(this.#state);
    recalls.push(() => {
      this.#state = copyOf(state);
    });
  }
}
