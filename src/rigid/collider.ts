import { count, fraction, limited, MOST_ITEMS, nonNegative, type Rule, readOptions, text } from '../input/options.ts';
import type { Context } from '../kernel/context.ts';
import { type ColliderRecord, MaterialRecord } from '../kernel/generated/bindings.ts';
import type { Space } from '../kernel/space.ts';
import { Thing } from '../kernel/thing.ts';

export interface ColliderOptions {
  /** Coulomb's coefficient; two things combine by the geometric mean. Default 0.5. */
  friction?: number;
  /** From 0 to 1; two things take the larger. Default 0. */
  restitution?: number;
  /** A name for `world.setContact`. Default: none. */
  surface?: string | null;
  /** Bits. Two things collide if each has a bit of its `group` in the other's `mask`. Default 1. */
  group?: number;
  /** Default: every bit. */
  mask?: number;
}

/** What two surfaces do when they meet. Whatever is left out combines as usual. */
export interface ContactRule {
  /** Coulomb's coefficient. */
  friction?: number;
  /** From 0 to 1. */
  restitution?: number;
  /** The torque against rolling, as a share of normal force × radius. */
  rollingFriction?: number;
  /** The same against spin about the contact's normal. */
  spinningFriction?: number;
}

export const ALL_BITS = 0xffffffff;
const anyBits = count(-0x80000000, ALL_BITS);

/** JavaScript's own bit operators give negative numbers, as in `~2`, so those pass too. */
export function bits(name: string, value: unknown): number {
  return anyBits(name, value) >>> 0;
}

export const COLLIDER_RULES = {
  friction: nonNegative,
  restitution: fraction,
  surface: (name: string, value: unknown): string | null => (value === null ? null : text(name, value)),
  group: bits,
  mask: bits,
};

/** @internal Nothing in a plane can spin about a contact's normal. */
export function spinningFrictionRule({ dimensions }: Space): { spinningFriction: Rule<number> } {
  return (dimensions === 3 ? { spinningFriction: nonNegative } : {}) as { spinningFriction: Rule<number> };
}

const CONTACT_RULES = { friction: nonNegative, restitution: fraction, rollingFriction: nonNegative };

/**
 * @internal The kernel's number for a name, which it is given when first seen. That can fail, so a
 * constructor whose `release` needs fields of its own asks before it calls `super`.
 */
export function surfaceNumber({ surfaces, surfaceNames }: Context, surface?: string | null): number {
  if (surface == null) return 0;
  if (!surfaces.has(surface)) {
    surfaces.set(surface, limited('surface: the number of names', surfaceNames.length, MOST_ITEMS));
    surfaceNames.push(surface);
  }
  return surfaces.get(surface) as number;
}

export function setContact(context: Context, a: unknown, b: unknown, rule: unknown): void {
  const names = [text('setContact: a', a), text('setContact: b', b)];
  const given = readOptions('setContact', rule, { ...CONTACT_RULES, ...spinningFrictionRule(context.space) });
  const [first, second] = names.map((name) => surfaceNumber(context, name));
  const surfaces = names.sort();
  const key = JSON.stringify(surfaces);
  const { contacts, kernel } = context;
  const isNew = !contacts.has(key);
  if (isNew) limited('setContact: the number of rules', contacts.size + 1, MOST_ITEMS);
  const address = kernel.ruleFor(first, second, +isNew);
  contacts.set(key, { surfaces, ...given });
  const leftAlone = { friction: -1, restitution: -1, rollingFriction: -1, spinningFriction: -1 };
  Object.assign(new MaterialRecord(context.heap, address), leftAlone, given);
}

/** A particle, a body or a deformable, as far as what it hits is concerned. */
export abstract class Collider<R extends ColliderRecord = ColliderRecord, Vector = unknown> extends Thing<R, Vector> {
  /** @internal */
  constructor(context: Context, record: R, options: ColliderOptions & { userData?: unknown }) {
    super(context, record, options.userData);
    record.surface = surfaceNumber(context, options.surface);
    record.friction = options.friction ?? 0.5;
    record.restitution = options.restitution ?? 0;
    record.group = options.group ?? 1;
    record.mask = options.mask ?? ALL_BITS;
  }

  /** @internal Tells the kernel that its contacts are out of date. */
  protected abstract revise(): void;

  /** @internal */
  ignoreIn(query: number): void {
    this.read('ignore').ignoredBy = query;
  }

  /** @internal Whether the last step left it alone. */
  get isIdle(): boolean {
    return !this.removed && this.read('sleeping').awakeIn !== this.context.world.stepCount;
  }

  #set(member: 'friction' | 'restitution' | 'group' | 'mask', value: unknown): void {
    this.edit(member)[member] = COLLIDER_RULES[member](this.memberName(member), value);
    this.revise();
  }

  get friction(): number {
    return this.read('friction').friction;
  }
  set friction(value: number) {
    this.#set('friction', value);
  }

  get restitution(): number {
    return this.read('restitution').restitution;
  }
  set restitution(value: number) {
    this.#set('restitution', value);
  }

  get group(): number {
    return this.read('group').group;
  }
  set group(value: number) {
    this.#set('group', value);
  }

  get mask(): number {
    return this.read('mask').mask;
  }
  set mask(value: number) {
    this.#set('mask', value);
  }

  get surface(): string | null {
    return this.context.surfaceNames[this.read('surface').surface];
  }
  set surface(value: string | null) {
    const record = this.edit('surface');
    record.surface = surfaceNumber(this.context, COLLIDER_RULES.surface(this.memberName('surface'), value));
    this.revise();
  }
}
