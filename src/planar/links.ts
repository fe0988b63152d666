import { invalid } from '../input/error.ts';
import { type Checked, type Rule, type Rules, readOptions } from '../input/options.ts';
import type { Vec2, Vec2Like } from '../math/vec2.ts';
import type { Vec3 } from '../math/vec3.ts';
import type * as inner from '../particles/links.ts';
import type { Particle as InnerParticle } from '../particles/particle.ts';
import type { Body as InnerBody } from '../rigid/body.ts';
import type { World } from '../world/world.ts';
import { Body } from './body.ts';
import { AS_IS, forward, handleOf, handleRule, type Planar, passed, Thing, VECTOR } from './handle.ts';
import { Particle } from './particle.ts';
import { inPlane } from './values.ts';

interface Anchors {
  /** The point of the world at which it holds `a`, if that is a body. Default: its centre of mass. */
  anchorA?: Vec2Like;
  /** The same for `b`. */
  anchorB?: Vec2Like;
}

export type SpringOptions = Planar<inner.SpringOptions, Anchors>;
export type RodOptions = Planar<inner.RodOptions, Anchors>;

type End = InnerParticle | InnerBody;

export const particleOrBody: Rule<End> = handleRule<End>('a particle or a body', Particle, Body);

const SPRING_SETTINGS = ['stiffness', 'restLength', 'damping', 'breakForce'] as const;

function anchorOn(end: unknown): Rule<Vec3> {
  return (name, value) => {
    const anchor = inPlane(name, value);
    if (end instanceof Particle)
      throw invalid(name, [anchor.x, anchor.y], 'that end is a particle, which has only its centre');
    return anchor;
  };
}

function readLink(
  call: string,
  a: unknown,
  b: unknown,
  options: unknown,
  rules: Rules,
): [End, End, Checked<object & Rules>] {
  const given = readOptions(call, options, {
    ...rules,
    anchorA: anchorOn(a),
    anchorB: anchorOn(b),
    ...passed('userData'),
  });
  return [particleOrBody(`${call}: a`, a), particleOrBody(`${call}: b`, b), given];
}

/** What joins two particles or bodies. It goes when either of them does. */
export abstract class Link<T extends inner.Link = inner.Link> extends Thing<T> {
  /** Where its end on `a` is now, in m. */
  declare readonly anchorA: Vec2;
  declare readonly anchorB: Vec2;
  /** N at the end of the last step; negative in compression. */
  declare readonly tension: number;

  get a(): Particle | Body {
    return handleOf(this.inner.a);
  }

  get b(): Particle | Body {
    return handleOf(this.inner.b);
  }
}

/** Hooke's law, with a damper beside it. */
export class Spring extends Link<inner.Spring> {
  /** The present distance between its ends, in m. */
  declare readonly length: number;
  /** N/m. */
  declare stiffness: number;
  /** m. */
  declare restLength: number;
  /** N·s/m. */
  declare damping: number;
  /** N. `Infinity` never breaks. */
  declare breakForce: number;

  /** @internal */
  constructor(world: World, a: unknown, b: unknown, options: unknown) {
    super(world.addSpring(...readLink('addSpring', a, b, options, passed(...SPRING_SETTINGS))));
  }
}

/** Keeps its ends at one distance. Two particles that it joins do not collide with each other. */
export class Rod extends Link<inner.Rod> {
  /** m. */
  declare length: number;

  /** @internal */
  constructor(world: World, a: unknown, b: unknown, options: unknown) {
    super(world.addRod(...readLink('addRod', a, b, options, passed('length'))));
  }
}

forward(Link.prototype, 'link', VECTOR, ['anchorA', 'anchorB']);
forward(Link.prototype, 'link', AS_IS, ['tension', 'length']);
forward(Spring.prototype, 'spring', AS_IS, SPRING_SETTINGS);
