import { Cloth } from '../deformables/cloth.ts';
import { Rope } from '../deformables/rope.ts';
import { Emitter } from '../emitters/emitter.ts';
import { invalid } from '../input/error.ts';
import { anything, listOf, type Rule, readOptions } from '../input/options.ts';
import type { Context, Recall } from '../kernel/context.ts';
import { FieldSampleRecord, ForceRecord } from '../kernel/generated/bindings.ts';
import { rememberSet } from '../kernel/remember.ts';
import { member, Thing } from '../kernel/thing.ts';
import { vector } from '../kernel/vector.ts';
import { Particle } from '../particles/particle.ts';
import { Body } from '../rigid/body.ts';
import { SoftBody } from '../solids/soft-body.ts';
import { type FieldFunction, ForceLaw } from './laws.ts';

export type ForceTarget = Particle | Body | Rope | Cloth | SoftBody | Emitter;

export interface ForceOptions {
  /** What it acts on. Default: everything that it suits, things added later too. */
  on?: Iterable<ForceTarget>;
  userData?: unknown;
}

const TARGET_CLASSES = {
  particle: Particle,
  body: Body,
  rope: Rope,
  cloth: Cloth,
  'soft body': SoftBody,
  emitter: Emitter,
};

function targetOf(context: Context, law: ForceLaw): Rule<ForceTarget> {
  const suits = (value: unknown): value is ForceTarget =>
    law.suits.some((kind) => value instanceof TARGET_CLASSES[kind]);
  return member(context, `a ${law.suits.join(' or a ').replace('a e', 'an e')} for ${law.name} to act on it`, suits);
}

/** A force in a world. The options that it was made with are its writable properties. */
export class Force extends Thing<ForceRecord> {
  readonly #law: ForceLaw;
  readonly #isSelective: boolean;
  readonly #targets: Set<ForceTarget>;

  /** @internal */
  constructor(context: Context, law: unknown, options: unknown) {
    if (!(law instanceof ForceLaw))
      throw invalid('addForce: force', law, 'it must come from drag(), wind() or the like');
    const { on, userData } = readOptions('addForce', options, {
      on: listOf(targetOf(context, law)),
      userData: anything,
    });
    const record = new ForceRecord(context.heap, context.kernel.addForce(law.kind, on ? 1 : 0));
    super(context, law.name, record, userData);
    Object.assign(record, law.values);
    this.#law = law;
    this.#isSelective = Boolean(on);
    this.#targets = new Set(on);
    for (const target of this.#targets) target.dependents.add(this);
    if (on) context.pending.add(this);
    this.expose(law.rules, (name, rule, value) => {
      this.write(name, rule, value);
      const { world } = context;
      world.surroundingsChanged = true;
      if (name === 'theta') world.linksChanged = true;
      if (law.suits.includes('body')) world.forcesChanged = world.loadsChanged = true;
    });
  }

  /** @internal */
  get law(): ForceLaw {
    return this.#law;
  }

  /** @internal `null` if it acts on everything. */
  get targets(): ForceTarget[] | null {
    return this.#isSelective ? [...this.#targets] : null;
  }

  /** @internal */
  lose(target: Thing): void {
    this.#targets.delete(target as ForceTarget);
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
    for (const target of this.#targets) {
      if (target instanceof Particle) kernel.targetParticle(this.address, target.address);
      else if (target instanceof Body) kernel.targetBody(this.address, target.address);
      else if (target instanceof Emitter) kernel.targetEmitter(this.address, target.address);
      else kernel.targetDeformable(this.address, target.address);
    }
  }

  /** @internal Answers a field's samples. */
  sample(first: number, count: number, stride: number, time: number): void {
    const callback = this.#law.callback as FieldFunction;
    const sample = new FieldSampleRecord(this.context.heap, first);
    for (let i = 0; i < count; i++, sample.address += stride) {
      const { mass } = sample;
      if (mass > 0)
        sample.force = vector('field: the force returned', callback(sample.position, sample.velocity, time, mass));
    }
  }

  /** @internal */
  protected release(address: number): void {
    for (const target of this.#targets) target.dependents.delete(this);
    this.#targets.clear();
    this.context.pending.delete(this);
    this.context.kernel.removeForce(address);
  }
}
