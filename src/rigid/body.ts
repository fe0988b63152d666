import { anything, fraction, nonNegative, oneOf, readOptions } from '../input/options.ts';
import type { Context } from '../kernel/context.ts';
import { BodyRecord } from '../kernel/generated/bindings.ts';
import { Thing } from '../kernel/thing.ts';
import { vector } from '../kernel/vector.ts';
import { Quat, type QuatLike, readQuat } from '../math/quat.ts';
import { Vec3, type Vec3Like } from '../math/vec3.ts';
import { readShape, type Shape, type ShapeOptions, shapeFields } from './shape.ts';

export interface BodyOptions {
  type: 'static';
  shape: ShapeOptions;
  /** m. Default: the origin. */
  position?: Vec3Like;
  /** Default: none. */
  rotation?: QuatLike;
  /** Coulomb's coefficient; two things combine by the geometric mean. Default 0.5. */
  friction?: number;
  /** From 0 to 1; two things take the larger. Default 0. */
  restitution?: number;
  userData?: unknown;
}

const bodyType = oneOf(['static']);
const RULES = {
  type: bodyType,
  shape: readShape,
  position: vector,
  rotation: readQuat,
  friction: nonNegative,
  restitution: fraction,
  userData: anything,
};

/** A solid that particles, rope and cloth collide with. Setting its pose puts it there at once, with no velocity. */
export class Body extends Thing<BodyRecord> {
  readonly type: 'static';
  readonly shape: Shape;
  #rotation: Quat = Quat.IDENTITY;

  /** @internal */
  constructor(context: Context, options: unknown) {
    const { type = 'dynamic', shape, rotation, userData, ...given } = readOptions('addBody', options, RULES, ['shape']);
    const checkedType = bodyType('addBody: type', type);
    const record = new BodyRecord(context.heap, context.kernel.addBody());
    super(context, 'body', record, userData);
    this.type = checkedType;
    this.shape = shape;
    Object.assign(record, { friction: 0.5 }, shapeFields(shape), given);
    this.rotation = rotation ?? Quat.IDENTITY;
  }

  /** m. */
  get position(): Vec3 {
    return this.read('position').position;
  }
  set position(value: Vec3Like) {
    this.write('position', RULES.position, value);
    this.context.world.bodiesChanged = true;
  }

  get rotation(): Quat {
    this.read('rotation');
    return this.#rotation;
  }
  set rotation(value: QuatLike) {
    const record = this.edit('rotation');
    this.#rotation = RULES.rotation('body.rotation', value);
    record.axisX = this.#rotation.rotate(Vec3.X);
    record.axisY = this.#rotation.rotate(Vec3.Y);
    record.axisZ = this.#rotation.rotate(Vec3.Z);
    this.context.world.bodiesChanged = true;
  }

  get friction(): number {
    return this.read('friction').friction;
  }
  set friction(value: number) {
    this.write('friction', RULES.friction, value);
    this.context.world.bodiesChanged = true;
  }

  get restitution(): number {
    return this.read('restitution').restitution;
  }
  set restitution(value: number) {
    this.write('restitution', RULES.restitution, value);
    this.context.world.bodiesChanged = true;
  }

  /** @internal */
  protected release(address: number): void {
    this.context.kernel.removeBody(address);
  }
}
