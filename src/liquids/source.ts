import { anything, limited, nonNegative, type Rule, type Rules, readOptions } from '../input/options.ts';
import type { Context } from '../kernel/context.ts';
import { LiquidSourceRecord } from '../kernel/generated/bindings.ts';
import { Thing } from '../kernel/thing.ts';
import { noLongerThan } from '../kernel/vector.ts';
import type { Spatial } from '../rigid/body.ts';
import type { Dimension } from '../rigid/dimension.ts';

export interface LiquidSourceOptions<D extends Dimension = Spatial> {
  /** The middle of its mouth, in m. */
  position: D['vectorLike'];
  /** In m/s. It gives this speed times the area of its mouth, so a velocity of zero shuts it. Default: 1 m/s downwards. */
  velocity?: D['vectorLike'];
  /** m. Default: twice the liquid's `cellSize`. */
  radius?: number;
  userData?: unknown;
}

/** @internal Of a liquid's speeds and a source's radius. The kernel multiplies several of them in f32. */
export const LARGEST = 1e6;

/** A nozzle that adds liquid. */
export class LiquidSource<D extends Dimension = Spatial> extends Thing<LiquidSourceRecord> {
  /** m. */
  declare radius: number;
  readonly #owner: Thing;
  readonly #rules: Rules;

  /** @internal */
  constructor(context: Context, owner: Thing, cellSize: number, options: unknown) {
    const { vector } = context.space;
    const radius: Rule<number> = (name, value) => limited(name, nonNegative(name, value), LARGEST);
    const rules = { position: noLongerThan(1e15, vector), velocity: noLongerThan(LARGEST, vector), radius };
    const { userData, ...given } = readOptions('liquid.addSource', options, { ...rules, userData: anything }, [
      'position',
    ]);
    const record = new LiquidSourceRecord(context.heap, context.kernel.addSource(owner.address));
    super(context, record, userData);
    Object.assign(record, { velocity: { x: 0, y: -1, z: 0 }, radius: 2 * cellSize }, given);
    this.#owner = owner;
    this.#rules = rules;
    owner.dependents.add(this);
    this.expose({ radius }, (name, _rule, value) => this.#change(name as 'radius', value));
  }

  get kind(): 'liquidSource' {
    return 'liquidSource';
  }

  /** @internal */
  get owner(): Thing {
    return this.#owner;
  }

  /** m. */
  get position(): D['vector'] {
    return this.showVector(this.read('position').position);
  }

  set position(value: D['vectorLike']) {
    this.#change('position', value);
  }

  /** m/s. Zero shuts it. */
  get velocity(): D['vector'] {
    return this.showVector(this.read('velocity').velocity);
  }

  set velocity(value: D['vectorLike']) {
    this.#change('velocity', value);
  }

  #change(member: 'position' | 'velocity' | 'radius', value: unknown): void {
    this.write(member, this.#rules[member] as Rule<never>, value);
    this.context.kernel.stir(this.owner.address);
  }

  /** @internal */
  lose(): void {
    this.remove();
  }

  /** @internal */
  protected release(address: number): void {
    this.owner.dependents.delete(this);
    this.context.kernel.removeSource(this.owner.address, address);
  }
}
