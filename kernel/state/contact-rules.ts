import { List, Pool } from '../core/collections';
import { Body } from './body';
import { Collider, Material } from './collider';

/** It is kept under the lower of its two surfaces. */
@unmanaged
export class Rule extends Material {
  other: i32;
}

/** By the lower of their two surfaces. */
export const contactRules = persistent<List<Pool<Rule>>>();

export function findRule(a: i32, b: i32): Rule | null {
  if (min(a, b) === 0 || min(a, b) >= contactRules.count) return null;
  const rules = contactRules[min(a, b)];
  for (let i = 0; i < rules.count; i++) if (rules[i].other === max(a, b)) return rules[i];
  return null;
}

export function combine(a: Collider, b: Collider): Material {
  return combineSurfaces(a, a.surface, b, b.surface);
}

/** For a thing that meets one piece of a body. */
export function combineAt(a: Collider, body: Body, piece: i32): Material {
  return combineSurfaces(a, a.surface, body, body.surfaceAt(piece));
}

export function combineSurfaces(a: Collider, surfaceA: i32, b: Collider, surfaceB: i32): Material {
  const both = scratch<Material>();
  both.friction = sqrt(a.friction * b.friction);
  both.restitution = max(a.restitution, b.restitution);
  both.rollingFriction = max(a.rollingFriction, b.rollingFriction);
  both.spinningFriction = max(a.spinningFriction, b.spinningFriction);
  const rule = findRule(surfaceA, surfaceB);
  if (!rule) return both;
  if (rule.friction >= 0) both.friction = rule.friction;
  if (rule.restitution >= 0) both.restitution = rule.restitution;
  if (rule.rollingFriction >= 0) both.rollingFriction = rule.rollingFriction;
  if (rule.spinningFriction >= 0) both.spinningFriction = rule.spinningFriction;
  return both;
}
