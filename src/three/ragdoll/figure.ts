import { Matrix4, Quaternion, Vector3 } from 'three';
import type { Recall } from '../../kernel/context.ts';
import { rememberMap } from '../../kernel/remember.ts';
import { Vec3 } from '../../math/vec3.ts';
import type { Body } from '../../rigid/body.ts';
import type { ColliderOptions } from '../../rigid/collider.ts';
import type { Joint } from '../../rigid/joint.ts';
import type { World } from '../../world/world.ts';
import { matrixOf } from '../geometry.ts';
import { UNIT } from '../rigid/pose.ts';
import { rangesOf } from './anatomy.ts';
import { touch } from './overlap.ts';
import type { Part } from './parts.ts';
import type { Rig } from './rig.ts';
import { FREE, Socket } from './socket.ts';

/** As a share of the largest. A sheet or a sliver weighs as if it had this volume, or its neighbours would whip it about. */
const LEAST_VOLUME = 0.02;
/** kg/m³. Flesh is about as dense as water. */
const DENSITY = 1000;

/** Flesh flattens where it lies, so a limb does not roll on as a hard one would. */
const FLESH = { rollingFriction: 0.05, spinningFriction: 0.05 };

const matrix = /* @__PURE__ */ new Matrix4();
const scale = /* @__PURE__ */ new Vector3();

/** Where the animation has a part. */
export interface Target {
  readonly position: Vector3;
  readonly rotation: Quaternion;
  readonly matrix: Matrix4;
  /** Its rotation against its parent's. */
  readonly bend: Quaternion;
}

/** The bodies and joints of a ragdoll, and where its animation has them. */
export class Figure {
  readonly world: World;
  readonly rig: Rig;
  readonly parts: readonly Part[];
  readonly bodies: Body[] = [];
  /** One for each part but the first. */
  readonly sockets: Socket[] = [];
  readonly targets: readonly Target[];
  readonly #unrests: readonly Matrix4[];
  /** Joints that only keep two parts from colliding, by a number for the pair. */
  readonly #filters: Map<number, Joint> = new Map();
  readonly #lasting: Set<Joint>;

  constructor(world: World, rig: Rig, parts: readonly Part[], mass: number | undefined, options: ColliderOptions) {
    const { bodies } = this;
    this.world = world;
    this.rig = rig;
    this.parts = parts;
    this.#unrests = parts.map(({ rest }) => rest.clone().invert());
    this.targets = parts.map(({ origin }) => ({
      position: origin.clone(),
      rotation: new Quaternion(),
      matrix: new Matrix4().setPosition(origin),
      bend: new Quaternion(),
    }));
    try {
      for (const { points, origin } of parts)
        bodies.push(world.addBody({ ...options, shape: { type: 'hull', points }, position: origin, ...FLESH }));
      const least = LEAST_VOLUME * Math.max(...bodies.map(({ volume }) => volume));
      const volumes = bodies.map(({ volume }) => Math.max(volume, least));
      const density = mass ? mass / volumes.reduce((sum, volume) => sum + volume) : DENSITY;
      for (const [i, body] of bodies.entries()) body.mass = density * volumes[i];
      // Joints measure from the pose in which they are made, so the bodies take the present one only afterwards.
      const ranges = rangesOf(parts, bodies);
      for (let i = 1; i < parts.length; i++)
        this.sockets.push(new Socket(world, bodies[parts[i].parent], bodies[i], ranges[i]));
      this.allow();
      this.reset();
    } catch (error) {
      for (const body of bodies) body.remove();
      throw error;
    }
    this.#lasting = new Set(this.#filters.values());
  }

  /** Brings the targets up to date. */
  read(): void {
    this.rig.read();
    for (let i = 0; i < this.parts.length; i++) {
      const { node, parent } = this.parts[i];
      const { position, rotation, matrix: place, bend } = this.targets[i];
      matrix.multiplyMatrices(this.rig.animated[node], this.#unrests[i]);
      // What is hidden by a scale of 0, or is not finite, has no pose to follow.
      if (Math.abs(matrix.determinant()) > 0 && Number.isFinite(scale.setFromMatrixPosition(matrix).lengthSq())) {
        matrix.decompose(position, rotation, scale);
        place.compose(position, rotation.normalize(), UNIT);
      }
      bend.copy(rotation);
      if (parent >= 0) bend.copy(this.targets[parent].rotation).conjugate().multiply(rotation);
    }
  }

  /** Lets the figure take the targets' pose: limits widen, and parts that touch in it stop colliding. */
  allow(): void {
    const { parts, bodies, targets, sockets } = this;
    for (let b = 1; b < parts.length; b++) {
      if (!sockets[b - 1].joint.removed) sockets[b - 1].allow(targets[b].bend);
      for (let a = 0; a < b; a++) {
        const pair = a * parts.length + b;
        if (a === parts[b].parent || this.#filters.has(pair)) continue;
        if (!touch(parts[a], targets[a].matrix, parts[b], targets[b].matrix)) continue;
        if (!isDynamic(bodies[a]) || !isDynamic(bodies[b])) continue;
        this.#filters.set(
          pair,
          this.world.addJoint({ type: 'general', a: bodies[a], b: bodies[b], linear: FREE, angular: FREE }),
        );
      }
    }
  }

  /** Parts that only the animation had brought together collide again, if they are apart now. */
  relax(): void {
    const { parts, bodies } = this;
    for (const [pair, filter] of this.#filters) {
      const [a, b] = [Math.floor(pair / parts.length), pair % parts.length];
      if (filter.removed || this.#lasting.has(filter)) continue;
      if (touch(parts[a], matrixOf(bodies[a]), parts[b], matrixOf(bodies[b]))) continue;
      filter.remove();
      this.#filters.delete(pair);
    }
  }

  /** Puts the bodies in the animation's pose, at rest. */
  reset(): void {
    this.read();
    for (const [i, body] of this.bodies.entries()) {
      const { position, rotation } = this.targets[i];
      if (!body.removed) Object.assign(body, { rotation, position, velocity: Vec3.ZERO, angularVelocity: Vec3.ZERO });
    }
    for (let i = 1; i < this.parts.length; i++) this.seat(i, Infinity);
    this.allow();
  }

  /**
   * Moves a part's joint on its parent by up to this distance, towards where the animation has it. A clip may stretch a bone,
   * or turn one between the two that has no body.
   */
  seat(i: number, most: number): void {
    const { joint } = this.sockets[i - 1];
    if (joint.removed) return;
    const { parent, reach } = this.parts[i];
    const record = joint.read('anchorA');
    const place = scale.copy(this.targets[i].position).applyMatrix4(matrix.copy(this.targets[parent].matrix).invert());
    const { anchorA } = record;
    if (place.sub(this.bodies[parent].ownCenter).sub(anchorA).length() < 1e-4 * reach) return;
    record.anchorA = anchorA.add(place.clampLength(0, most));
    joint.context.kernel.stirJoint(joint.address);
    joint.context.kernel.disturbJoint(joint.address);
  }

  remember(recalls: Recall[]): void {
    recalls.push(rememberMap(this.#filters));
  }
}

export function isDynamic(body: Body): boolean {
  return !body.removed && body.type === 'dynamic';
}
