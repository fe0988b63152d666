import type { Cloth } from '../deformables/cloth.ts';
import type { Rope } from '../deformables/rope.ts';
import type { Emitter } from '../emitters/emitter.ts';
import { invalid, refusal } from '../input/error.ts';
import { anything, readOptions } from '../input/options.ts';
import type { Context, Recall } from '../kernel/context.ts';
import { FieldSampleRecord, ForceRecord } from '../kernel/generated/bindings.ts';
import { rememberSet } from '../kernel/remember.ts';
import { listOfKinds, Thing } from '../kernel/thing.ts';
import type { Liquid } from '../liquids/liquid.ts';
import type { Particle } from '../particles/particle.ts';
import type { Body, Spatial } from '../rigid/body.ts';
import type { Dimension } from '../rigid/dimension.ts';
import { type Region, type RegionOptions, regionRule } from '../rigid/region.ts';
import type { SoftBody } from '../solids/soft-body.ts';
import { type Description, type FieldFunction, ForceLaw } from './laws.ts';

export type ForceTarget = Particle | Body | Rope | Cloth | SoftBody | Emitter | Liquid;

export interface ForceOptions<D extends Dimension = Spatial, Target = ForceTarget> {
  /** What it acts on. Default: everything that it suits, things added later too. */
  on?: Iterable<Target>;
  /** The box outside which it does nothing. Default: it acts everywhere. */
  within?: RegionOptions<D> | null;
  userData?: unknown;
}

function readLaw({ space }: Context, value: unknown): Description {
  if (!(value instanceof ForceLaw))
    throw invalid('addForce: force', value, 'it must come from drag(), wind() or the like');
  const { name, space: own = space } = value.description;
  if (own === space) return value.description;
  const entry = space.dimensions === 2 ? 'hookean/2d' : 'hookean';
  throw refusal(`addForce: force is a ${own.dimensions}D ${name}; import ${name} from '${entry}'`);
}

/** A force in a world. The options that it was made with are its writable properties. */
export class Force<D extends Dimension = Spatial> extends Thing<ForceRecord> {
  readonly #law: Description;
  readonly #isSelective: boolean;
  readonly #targets: Set<Thing>;

  /** @internal */
  constructor(context: Context, force: unknown, options: unknown) {
    const law = readLaw(context, force);
    const { on, within, userData } = readOptions('addForce', options, {
      on: listOfKinds(context, law.suits, ` for ${law.name} to act on it`),
      within: regionRule(context.space),
      userData: anything,
    });
    const record = new ForceRecord(context.heap, context.kernel.addForce(law.kind, on ? 1 : 0));
    super(context, record, userData);
    Object.assign(record, law.values);
    this.#law = law;
    this.#isSelective = Boolean(on);
    this.#targets = new Set(on);
    for (const target of this.#targets) target.dependents.add(this);
    if (on) context.pending.add(this);
    if (within) this.#confine(record, within);
    this.#revise();
    this.expose(law.rules, (name, rule, value) => {
      this.write(name, rule, value);
      this.#revise();
    });
  }

  get kind(): 'force' {
    return 'force';
  }

  /** The box outside which it does nothing, or `null` if it acts everywhere. */
  get within(): Region<D> | null {
    const { isConfined, low, high } = this.read('within');
    return isConfined
      ? Object.freeze({ min: this.showVector<D['vector']>(low), max: this.showVector<D['vector']>(high) })
      : null;
  }
  set within(value: RegionOptions<D> | null) {
    this.#confine(this.edit('within'), regionRule(this.context.space)(this.memberName('within'), value));
    this.#revise();
  }

  #confine(record: ForceRecord, region: Region | null): void {
    record.isConfined = region !== null;
    if (region) Object.assign(record, { low: region.min, high: region.max });
  }

  #revise(): void {
    const { world, kernel } = this.context;
    if (!this.#isSelective) world.loadsChanged = true;
    for (const target of this.#targets) kernel.stir(target.address);
  }

  /** @internal */
  protected override get noun(): string {
    return this.#law.name;
  }

  /** @internal */
  get law(): Description {
    return this.#law;
  }

  /** @internal `null` if it acts on everything. */
  get targets(): Thing[] | null {
    return this.#isSelective ? [...this.#targets] : null;
  }

  /** @internal */
  lose(target: Thing): void {
    this.#targets.delete(target);
    this.context.pending.add(this);
  }

  /** @internal */
  override remember(recalls: Recall[]): void {
    recalls.push(rememberSet(this.#targets));
  }

  /** @internal Hands the kernel the targets, once however many have gone. */
  refresh(): void {
    const { kernel } = this.context;
    kernel.clearTargets(this.address);
    for (const target of this.#targets) kernel.addTarget(this.address, target.address);
  }

  /** @internal Answers a field's samples. */
  sample(first: number, count: number, stride: number, time: number): void {
    const callback = this.#law.callback as FieldFunction<Dimension>;
    const { heap, space } = this.context;
    const sample = new FieldSampleRecord(heap, first);
    for (let i = 0; i < count; i++, sample.address += stride) {
      const { mass } = sample;
      if (!(mass > 0)) continue;
      const force = callback(this.showVector(sample.position), this.showVector(sample.velocity), time, mass);
      sample.force = space.vector('field: the force returned', force);
    }
  }

  /** @internal */
  protected release(address: number): void {
    this.#revise();
    for (const target of this.#targets) target.dependents.delete(this);
    this.#targets.clear();
    this.context.pending.delete(this);
    this.context.kernel.removeForce(address);
  }
}
