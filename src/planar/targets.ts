import type { ForceTarget } from '../forces/force.ts';
import { listOf } from '../input/options.ts';
import { Body } from './body.ts';
import { Emitter } from './emitter.ts';
import { handleRule } from './handle.ts';
import { Particle } from './particle.ts';
import { Rope } from './rope.ts';
import { SoftBody } from './soft/soft-body.ts';
import { SpringMesh } from './spring-mesh.ts';

/** What can touch something, or be hit by a ray. */
export type Solid = Particle | Body | Rope | SoftBody;

/** What a force can act on, or a query pass over. A spring mesh stands for its particles. */
export type Target = Solid | SpringMesh | Emitter;

const solid = handleRule<ForceTarget>(
  'a particle, a body, a rope, a soft body, a spring mesh or an emitter',
  Particle,
  Body,
  Rope,
  SoftBody,
  Emitter,
);

function membersOf(name: string, value: unknown): ForceTarget[] {
  if (!(value instanceof SpringMesh)) return [solid(name, value)];
  return value.particles.filter(({ removed }) => value.removed || !removed).map(({ inner }) => inner);
}

/** @internal */
export function readTargets(name: string, value: unknown): ForceTarget[] {
  return listOf(membersOf)(name, value).flat();
}
