import { refusal } from '../input/error.ts';
import type { Archive } from '../kernel/archive.ts';
import type { Context, Recall } from '../kernel/context.ts';
import { BodyRecord } from '../kernel/generated/bindings.ts';
import type { Vec3 } from '../math/vec3.ts';
import type { Geometry } from '../shapes/geometry.ts';
import {
  BODY_TYPES,
  type BodyPlan,
  type BodyTypeName,
  bodyRules,
  massFrom,
  requireDynamic,
  requireMovable,
} from './body-options.ts';
import { Collider, surfaceNumber } from './collider.ts';
import type { Dimension } from './dimension.ts';
import { centeredGeometry, type Form } from './form.ts';
import { setInertia } from './inertia.ts';
import { centerOf, isOrigin, KernelShape } from './kernel-shape.ts';

const TYPE_NAMES: Record<number, BodyTypeName> = Object.fromEntries(
  Object.entries(BODY_TYPES).map(([name, type]) => [type, name as BodyTypeName]),
);

/** A form, with its shape in the kernel. */
interface Fitted extends Form {
  kernelShape: KernelShape;
}

/** A body as far as its type, its shape and its mass are concerned. */
export abstract class ShapedBody<D extends Dimension = Dimension> extends Collider<BodyRecord, D['vector']> {
  #form: Fitted;
  /** Few bodies ever change, so a snapshot records only the forms that are not this one. */
  readonly #firstForm: Fitted;
  #isCentered: boolean;

  /** @internal `revise` must follow. `plane` is what the form of a plane in 2D has besides. */
  constructor(context: Context, given: BodyPlan, plane?: Partial<Form>) {
    const { type = 'dynamic', shape: geometry } = given;
    const form = formOf(geometry, given.localCenterOfMass, given.inertia, plane);
    const centered = centeredGeometry('addBody: ', form);
    const mass = massFrom('addBody: ', geometry, given.mass, given.density);
    if (type === 'dynamic') requireDynamic('addBody: ', form, mass);
    requireMovable(context.space, 'addBody: velocity', type, given.velocity);
    requireMovable(context.space, 'addBody: angularVelocity', type, given.angularVelocity);
    surfaceNumber(context, given.surface);
    form.kernelShape = KernelShape.acquire(context, centered);
    const record = new BodyRecord(context.heap, form.kernelShape.addBody());
    super(context, record, given);
    this.#form = this.#firstForm = form;
    this.#isCentered = isOrigin(centerOf(centered));
    this.#spread(record, mass);
    record.isWeighed = given.mass !== undefined || given.density !== undefined;
  }

  /** @internal */
  protected get rules(): ReturnType<typeof bodyRules> {
    return bodyRules(this.context.space);
  }

  /** @internal */
  protected revise(): void {
    this.context.kernel.reviseBody(this.address);
  }

  get type(): BodyTypeName {
    return TYPE_NAMES[this.read('type').type];
  }
  set type(value: BodyTypeName) {
    const { mass } = this.edit('type');
    const type = this.rules.type('body.type', value);
    if (type === 'dynamic') requireDynamic('body.', this.#form, mass);
    this.become(type);
  }

  /** @internal */
  protected become(type: BodyTypeName): void {
    const shape = addressFor(type, this.#form.kernelShape);
    if (type !== this.type) this.context.kernel.setBodyType(this.address, BODY_TYPES[type]);
    this.context.kernel.setBodyShape(this.address, shape);
    this.revise();
  }

  /** A frozen copy of what it was given. With a new one it keeps its pose, its density and all that is tied to it. */
  get shape(): D['shape'] {
    return (this.#form.shape ?? this.#form.geometry.shape) as D['shape'];
  }
  set shape(value: D['shapeOptions']) {
    const { mass, volume, isWeighed } = this.edit('shape');
    const [geometry, plane] = this.readShape('body.shape', value);
    const form = formOf(geometry, this.#form.center, this.#form.inertia, plane);
    const room = geometry.solid?.volume ?? 0;
    // A shape that encloses nothing has no density to keep.
    const lone = isWeighed && mass > 0 ? mass : massFrom('body.', geometry);
    this.#reform(form, room > 0 && volume > 0 ? mass * (room / volume) : lone);
  }

  /** @internal The rule for a shape, with what the form of a plane in 2D has besides. */
  protected abstract readShape(name: string, value: unknown): [Geometry, Partial<Form>?];

  /** In its own frame, in m. Setting it moves no point of the body, and `null` gives it that of its shape again. */
  get localCenterOfMass(): D['vector'] {
    this.read('localCenterOfMass');
    return this.showVector(this.ownCenter);
  }
  set localCenterOfMass(value: D['vectorLike'] | null) {
    const { mass } = this.edit('localCenterOfMass');
    const center = this.rules.localCenterOfMass('body.localCenterOfMass', value) ?? undefined;
    this.#reform({ ...this.#form, center }, mass);
  }

  /**
   * kg·m², about the centre of mass: in 3D, three rows of three along the body's own axes. One that is given stays through
   * changes of shape and mass, until it is set to `null`.
   */
  get inertia(): D['inertia'] {
    const { mass, momentB } = this.read('inertia');
    if (this.context.space.dimensions === 2) return momentB;
    const { inertia, geometry } = this.#form;
    const solid = inertia ?? geometry.solid;
    return [0, 1, 2].map(
      (row) => solid?.inertia[row].multiply(inertia ? 1 : mass / solid.volume).toArray() ?? [0, 0, 0],
    );
  }
  set inertia(value: D['inertiaLike'] | null) {
    const { mass } = this.edit('inertia');
    this.#reform({ ...this.#form, inertia: this.rules.inertia('body.inertia', value) ?? undefined }, mass);
  }

  /** kg. */
  get mass(): number {
    return this.read('mass').mass;
  }
  set mass(value: number) {
    this.#weigh(this.edit('mass'), this.rules.mass('body.mass', value));
  }

  /** kg/m³, or kg/m² in 2D; 0 for a shape that encloses nothing. */
  get density(): number {
    const { mass, volume } = this.read('density');
    return volume && mass / volume;
  }
  set density(value: number) {
    const record = this.edit('density');
    this.#weigh(record, this.rules.density('body.density', value) * record.volume);
  }

  #weigh(record: BodyRecord, mass: number): void {
    if (this.type === 'dynamic') requireDynamic('body.', this.#form, mass);
    this.#spread(record, mass);
    record.isWeighed = true;
    this.revise();
  }

  #spread(record: BodyRecord, mass: number): void {
    const {
      geometry: { solid },
      inertia,
    } = this.#form;
    record.mass = mass;
    record.volume = solid?.volume ?? 0;
    if (inertia) setInertia(record, inertia, 1);
    else if (solid) setInertia(record, solid, mass);
    else record.momentA = record.momentB = record.momentC = 0;
  }

  #reform(form: Form, mass: number): void {
    const { context, type } = this;
    const former = this.#form;
    const centered = centeredGeometry('body.', form);
    if (type === 'dynamic') requireDynamic('body.', form, mass);
    const record = this.read('shape');
    if ((former.tilt || form.tilt) && (this.dependents.size > 0 || record.isConveyor || record.isOneWay))
      throw refusal(
        'body.shape: in 2D, a body that is tied to something, is one-way or is a conveyor cannot change to or from a plane',
      );
    const kernelShape = KernelShape.acquire(context, centered);
    const angle = former.tilt ? record.rotation.multiply(former.tilt.conjugate()) : record.rotation;
    try {
      const address = addressFor(type, kernelShape);
      record.rotation = angle;
      context.kernel.reshapeBody(this.address, address, ...centerOf(centered).subtract(this.ownCenter).toArray());
    } catch (error) {
      kernelShape.release();
      throw error;
    }
    if (form.tilt) record.rotation = angle.multiply(form.tilt);
    former.kernelShape.release();
    this.#wear({ ...form, kernelShape });
    this.#spread(record, mass);
    this.revise();
    context.touch();
  }

  #wear(form: Fitted): void {
    this.#form = form;
    this.#isCentered = isOrigin(this.ownCenter);
  }

  /** @internal */
  override remember(recalls: Recall[]): void {
    super.remember(recalls);
    const form = this.#form;
    if (form !== this.#firstForm) recalls.push(() => this.#wear(form));
  }

  /** @internal */
  override exchange(archive: Archive): void {
    super.exchange(archive);
    this.#form.kernelShape = this.#form.kernelShape.exchange(archive);
  }

  /** @internal */
  override setPresent(isPresent: boolean): void {
    super.setPresent(isPresent);
    if (isPresent && this.#form !== this.#firstForm) this.#wear(this.#firstForm);
  }

  /** @internal Whether its centre of mass is its origin. */
  get isCentered(): boolean {
    return this.#isCentered;
  }

  /** @internal */
  get form(): Form {
    return this.#form;
  }

  /** @internal */
  get preparedShape(): Geometry {
    return this.#form.geometry;
  }

  /** @internal Its centre of mass in its own frame. */
  get ownCenter(): Vec3 {
    return centerOf(this.#form.kernelShape.geometry);
  }

  /** @internal A vector of its own frame, along the axes of the kernel's frame for the body. */
  toKernelAxes(vector: Vec3): Vec3 {
    return this.#form.tilt?.conjugate().rotate(vector) ?? vector;
  }

  /** @internal The reverse of that. */
  fromKernelAxes(vector: Vec3): Vec3 {
    return this.#form.tilt?.rotate(vector) ?? vector;
  }

  /** @internal */
  protected release(address: number): void {
    this.context.kernel.removeBody(address);
    this.#form.kernelShape.release();
  }
}

/** It has no `kernelShape` yet. Every form has the same keys, so that reading one stays fast. */
function formOf(
  geometry: Geometry,
  center?: Vec3 | null,
  inertia?: Form['inertia'] | null,
  plane?: Partial<Form>,
): Form & { kernelShape: KernelShape } {
  const kernelShape = undefined as unknown as KernelShape;
  return {
    geometry,
    center: center ?? undefined,
    inertia: inertia ?? undefined,
    shape: plane?.shape,
    tilt: plane?.tilt,
    kernelShape,
  };
}

function addressFor(type: BodyTypeName, shape: KernelShape): number {
  return type === 'dynamic' ? shape.dynamicAddress() : shape.address;
}
