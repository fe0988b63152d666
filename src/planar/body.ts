import type { Context } from '../kernel/context.ts';
import { Quat } from '../math/quat.ts';
import type { Vec2, Vec2Like } from '../math/vec2.ts';
import { Vec3 } from '../math/vec3.ts';
import { BaseBody } from '../rigid/base-body.ts';
import { type BaseBodyOptions, bodyOptionsReader } from '../rigid/body-options.ts';
import type { ContactRule as SpatialRule } from '../rigid/collider.ts';
import type { Form } from '../rigid/form.ts';
import type { Geometry } from '../shapes/geometry.ts';
import { geometryOf, readShape, type Shape, type ShapeOptions } from './shapes/shape.ts';
import { angleOf, flatten, lift, PLANAR } from './values.ts';

/** What two surfaces do when they meet. Whatever is left out combines as usual. */
export type ContactRule = Omit<SpatialRule, 'spinningFriction'>;

/** The `Dimension` of `hookean/2d`. */
export interface Planar {
  dimensions: 2;
  vector: Vec2;
  vectorLike: Vec2Like;
  spin: number;
  spinLike: number;
  rotationLike: number;
  rotationOption: {
    /** rad. Default 0. */
    angle?: number;
  };
  shape: Shape;
  shapeOptions: ShapeOptions;
  inertia: number;
  inertiaLike: number;
  positionLocks: boolean | readonly boolean[];
  rotationLocks: boolean;
  body: Body;
  jointType: 'hinge' | 'slider' | 'fixed' | 'distance' | 'wheel' | 'general' | 'gear' | 'pulley';
  contactRule: ContactRule;
}

export interface BodyOptions extends BaseBodyOptions<Planar> {
  /** rad, from +x towards +y. Default 0. */
  angle?: number;
}

const shapeRule = (name: string, value: unknown): Geometry => geometryOf(readShape(name, value));
const readBody = /* @__PURE__ */ bodyOptionsReader(PLANAR, shapeRule);

/** A plane that was given no normal takes one from gravity. The kernel's planes face along their own y. */
function planeOf({ world }: Context, geometry: Geometry): Partial<Form> | undefined {
  const given = geometry.shape as unknown as Shape;
  if (given.type !== 'plane') return undefined;
  const shape = given.normal
    ? given
    : Object.freeze({ type: 'plane', normal: flatten(world.gravity.y > 0 ? Vec3.Y.negate() : Vec3.Y) });
  return { shape, tilt: Quat.between(Vec3.Y, lift(shape.normal)) };
}

/** A rigid body in the plane. */
export class Body extends BaseBody<Planar> {
  /** @internal */
  constructor(context: Context, options: unknown) {
    const given = readBody(options);
    const { angle = Quat.IDENTITY } = given;
    const plane = planeOf(context, given.shape);
    given.rotation = plane?.tilt ? angle.multiply(plane.tilt) : angle;
    super(context, given, plane);
  }

  /** rad, from −π to π. */
  get angle(): number {
    const { rotation } = this.read('angle');
    const { tilt } = this.form;
    return angleOf(tilt ? rotation.multiply(tilt.conjugate()) : rotation);
  }
  set angle(value: number) {
    this.setRotation('angle', value);
  }

  /** m²; 0 for a plane or a chain. */
  get area(): number {
    return this.read('area').volume;
  }

  /** @internal */
  protected readShape(name: string, value: unknown): [Geometry, Partial<Form>?] {
    const geometry = shapeRule(name, value);
    return [geometry, planeOf(this.context, geometry)];
  }
}
