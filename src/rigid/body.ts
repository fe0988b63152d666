import { nonNegative } from '../input/options.ts';
import type { Context } from '../kernel/context.ts';
import { BodyRecord } from '../kernel/generated/bindings.ts';
import { SPATIAL } from '../kernel/space.ts';
import type { Quat, QuatLike } from '../math/quat.ts';
import type { Vec3, Vec3Like } from '../math/vec3.ts';
import type { Geometry } from '../shapes/geometry.ts';
import { readShape, type Shape, type ShapeOptions } from '../shapes/shape.ts';
import { BaseBody } from './base-body.ts';
import { type BaseBodyOptions, bodyOptionsReader } from './body-options.ts';
import type { ContactRule } from './collider.ts';

const OFFSETS = BodyRecord.offsets;

/** The `Dimension` of `hookean`. */
export interface Spatial {
  dimensions: 3;
  vector: Vec3;
  vectorLike: Vec3Like;
  spin: Vec3;
  spinLike: Vec3Like;
  rotationLike: QuatLike;
  rotationOption: {
    /** Default: none. */
    rotation?: QuatLike;
  };
  shape: Shape;
  shapeOptions: ShapeOptions;
  inertia: number[][];
  inertiaLike: Vec3 | readonly number[] | readonly (readonly number[])[];
  positionLocks: boolean | readonly boolean[];
  rotationLocks: boolean | readonly boolean[];
  body: Body;
  jointType: 'hinge' | 'slider' | 'ball' | 'fixed' | 'distance' | 'wheel' | 'general' | 'gear' | 'pulley';
  contactRule: ContactRule;
}

export interface BodyOptions extends BaseBodyOptions<Spatial> {
  /** Default: none. */
  rotation?: QuatLike;
  /** The torque against spin about a contact's normal, as a share of normal force × radius. Default 0. */
  spinningFriction?: number;
}

const readBody = /* @__PURE__ */ bodyOptionsReader(SPATIAL, readShape);

/** A rigid body. */
export class Body extends BaseBody<Spatial> {
  /** @internal */
  constructor(context: Context, options: unknown) {
    super(context, readBody(options));
  }

  get rotation(): Quat {
    return this.context.heap.rotation(this.locate('rotation') + OFFSETS.rotation);
  }
  set rotation(value: QuatLike) {
    this.setRotation('rotation', value);
  }

  /** m³; 0 for a plane, a heightfield or an open mesh. */
  get volume(): number {
    return this.read('volume').volume;
  }

  /** @internal */
  protected readShape(name: string, value: unknown): [Geometry] {
    return [readShape(name, value)];
  }

  /** The torque against spin about a contact's normal, as a share of normal force × radius. */
  get spinningFriction(): number {
    return this.read('spinningFriction').spinningFriction;
  }
  set spinningFriction(value: number) {
    this.write('spinningFriction', nonNegative, value);
    this.revise();
  }
}
