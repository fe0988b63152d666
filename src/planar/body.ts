import { invalid } from '../input/error.ts';
import { readOptions } from '../input/options.ts';
import { Quat } from '../math/quat.ts';
import type { Vec2, Vec2Like } from '../math/vec2.ts';
import { Vec3 } from '../math/vec3.ts';
import type { Body as Inner } from '../rigid/body.ts';
import type { BodyTypeName, BodyOptions as InnerOptions } from '../rigid/body-options.ts';
import type { World } from '../world/world.ts';
import { COLLIDER_OPTIONS, Collider } from './collider.ts';
import { AS_IS, forward, type Planar, passed, VECTOR } from './handle.ts';
import { readShape, type Shape, type ShapeOptions, standInOf } from './shapes/shape.ts';
import { aboutZ, angleOf, flatten, inPlane, lift, turnInPlane } from './values.ts';

export type BodyOptions = Planar<
  InnerOptions,
  {
    shape: ShapeOptions;
    /** Of the shape's own origin, in m. Default: the world's origin. */
    position?: Vec2Like;
    /** rad, from +x towards +y. Default 0. */
    angle?: number;
    /** Of the centre of mass, in m/s. Default: at rest. */
    velocity?: Vec2Like;
    /** rad/s. Default 0. */
    angularVelocity?: number;
    /** kg/m². Default 1000. */
    density?: number;
  },
  'rotation' | 'spinningFriction'
>;

const RULES = {
  ...passed('type'),
  shape: readShape,
  position: inPlane,
  angle: turnInPlane,
  velocity: inPlane,
  angularVelocity: aboutZ,
  ...passed('mass', 'density', ...COLLIDER_OPTIONS, 'rollingFriction', 'angularDamping', 'sensor', 'userData'),
};

function requireMovable(name: string, type: unknown, motion: Vec3 | undefined): void {
  if (type !== 'static' || !motion || motion.lengthSquared() === 0) return;
  throw invalid(name, motion.z || [motion.x, motion.y], "a static body cannot move; give it type: 'kinematic'");
}

/** A rigid body in the plane. */
export class Body extends Collider<Inner> {
  /** A plane's has the normal that it was given, or took from gravity. */
  readonly shape: Shape;
  /** The kernel's planes face along their own y. This turns that to the shape's normal. */
  readonly #tilt: Quat | undefined;
  declare type: BodyTypeName;
  /** kg. */
  declare mass: number;
  /** kg/m²; 0 for a plane or a chain. */
  declare density: number;
  declare rollingFriction: number;
  /** The decay rate of spin, in 1/s. */
  declare angularDamping: number;
  declare sensor: boolean;
  /** Whether it is dynamic, and has come to rest and stopped costing time. */
  declare readonly sleeping: boolean;
  /** In the world, in m. */
  declare readonly centerOfMass: Vec2;

  /** @internal */
  constructor(world: World, options: unknown) {
    const { shape: figure, angle = Quat.IDENTITY, ...given } = readOptions('addBody', options, RULES, ['shape']);
    requireMovable('addBody: velocity', given.type, given.velocity);
    requireMovable('addBody: angularVelocity', given.type, given.angularVelocity);
    let { shape } = figure;
    if (shape.type === 'plane' && !shape.normal) {
      shape = Object.freeze({ type: 'plane', normal: flatten(world.gravity.y > 0 ? Vec3.Y.negate() : Vec3.Y) });
    }
    const tilt = shape.type === 'plane' ? Quat.between(Vec3.Y, lift(shape.normal)) : undefined;
    super(world.addBody({ ...given, shape: standInOf(figure), rotation: tilt ? angle.multiply(tilt) : angle }));
    this.shape = shape;
    this.#tilt = tilt;
  }

  /** @internal */
  get tilt(): Quat | undefined {
    return this.#tilt;
  }

  #turnTo(name: string, angle: unknown): Quat {
    const turn = turnInPlane(name, angle);
    return this.#tilt ? turn.multiply(this.#tilt) : turn;
  }

  /** Of the shape's own origin, in m. Setting it puts the body there at once. */
  get position(): Vec2 {
    return flatten(this.inner.position);
  }
  set position(value: Vec2Like) {
    this.inner.position = inPlane('body.position', value);
  }

  /** rad, from −π to π. */
  get angle(): number {
    const { rotation } = this.inner.read('angle');
    return angleOf(this.#tilt ? rotation.multiply(this.#tilt.conjugate()) : rotation);
  }
  set angle(value: number) {
    this.inner.read('angle');
    this.inner.rotation = this.#turnTo('body.angle', value);
  }

  /** Of the centre of mass, in m/s. */
  get velocity(): Vec2 {
    return flatten(this.inner.velocity);
  }
  set velocity(value: Vec2Like) {
    this.#setMotion('velocity', inPlane('body.velocity', value));
  }

  /** rad/s. */
  get angularVelocity(): number {
    return this.inner.angularVelocity.z;
  }
  set angularVelocity(value: number) {
    this.#setMotion('angularVelocity', aboutZ('body.angularVelocity', value));
  }

  #setMotion(member: 'velocity' | 'angularVelocity', motion: Vec3): void {
    if (!this.removed) requireMovable(`body.${member}`, this.type, motion);
    this.inner[member] = motion;
  }

  /** m²; 0 for a plane or a chain. */
  get area(): number {
    return this.inner.read('area').volume;
  }

  /** kg·m², about the centre of mass. */
  get inertia(): number {
    return this.inner.read('inertia').momentB;
  }

  wake(): void {
    this.inner.wake();
  }

  /** The velocity in m/s of the body's point that is at this point of the world. */
  velocityAt(point: Vec2Like): Vec2 {
    return flatten(this.inner.velocityAt(inPlane('body.velocityAt: point', point)));
  }

  /** A point of the body's own frame, in the world. */
  toWorld(point: Vec2Like): Vec2 {
    const own = inPlane('body.toWorld: point', point);
    return flatten(this.inner.toWorld(this.#tilt?.conjugate().rotate(own) ?? own));
  }

  /** A point of the world, in the body's own frame. */
  toLocal(point: Vec2Like): Vec2 {
    const own = this.inner.toLocal(inPlane('body.toLocal: point', point));
    return flatten(this.#tilt?.rotate(own) ?? own);
  }

  /** Takes a kinematic body to a pose during the next step, pushing what is in its way, and then stops it. */
  moveTo(position: Vec2Like, angle?: number): void {
    const rotation = angle === undefined ? undefined : this.#turnTo('body.moveTo: angle', angle);
    this.inner.moveTo(inPlane('body.moveTo: position', position), rotation);
  }

  /** Adds a force in N at a point of the world, which acts through the next step and is then cleared. */
  applyForce(force: Vec2Like, point?: Vec2Like): void {
    this.inner.applyForce(inPlane('body.applyForce: force', force), placeOf('body.applyForce: point', point));
  }

  /** The same for a torque in N·m. */
  applyTorque(torque: number): void {
    this.inner.applyTorque(aboutZ('body.applyTorque: torque', torque));
  }

  clearForces(): void {
    this.inner.clearForces();
  }

  /** Changes its momentum at once, in N·s, at a point of the world. */
  applyImpulse(impulse: Vec2Like, point?: Vec2Like): void {
    this.inner.applyImpulse(inPlane('body.applyImpulse: impulse', impulse), placeOf('body.applyImpulse: point', point));
  }

  /** Changes its angular momentum at once, in N·m·s. */
  applyAngularImpulse(impulse: number): void {
    this.inner.applyAngularImpulse(aboutZ('body.applyAngularImpulse: impulse', impulse));
  }
}

function placeOf(name: string, point: unknown): Vec3 | undefined {
  return point === undefined ? undefined : inPlane(name, point);
}

forward(Body.prototype, 'body', AS_IS, [
  'type',
  'mass',
  'density',
  'rollingFriction',
  'angularDamping',
  'sensor',
  'sleeping',
]);
forward(Body.prototype, 'body', VECTOR, ['centerOfMass']);
