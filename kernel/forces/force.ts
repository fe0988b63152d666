import { Deformable } from '../deformables/deformable';
import { Vector } from '../math/vector';
import { delist, enlist, List } from '../memory/collections';
import { create } from '../memory/heap';
import { Particle } from '../particles/particle';
import { world } from '../world';

export enum ForceKind {
  Drag,
  Gravitation,
  Attractor,
  Wind,
  Buoyancy,
  Field,
}

/** Each kind uses the fields named after its options. */
@shared
@unmanaged
export class Force {
  kind: i32;
  index: i32;
  /** What it acts on: the world's own lists, unless the user named some. */
  particles: List<Particle>;
  deformables: List<Deformable>;

  @embed position: Vector;
  @embed velocity: Vector;
  linear: f64;
  quadratic: f64;
  G: f64;
  strength: f64;
  softening: f64;
  density: f64;
  turbulence: f64;
  level: f64;
  drag: f64;

  get isSelective(): bool {
    return this.particles !== world.particles;
  }
}

export function addForce(kind: i32, isSelective: bool): Force {
  const particles = isSelective ? create<List<Particle>>() : world.particles;
  const deformables = isSelective ? create<List<Deformable>>() : world.deformables;
  const force = enlist(world.forces);
  force.kind = kind;
  force.particles = particles;
  force.deformables = deformables;
  noteForcesChanged();
  return force;
}

export function removeForce(force: Force): void {
  if (force.isSelective) {
    force.particles.dispose();
    force.deformables.dispose();
  }
  delist(world.forces, force);
  noteForcesChanged();
}

export function hasForce(forces: List<Force>, kind: ForceKind): bool {
  for (let i = 0; i < forces.count; i++) if (forces[i].kind === kind) return true;
  return false;
}

export function clearTargets(force: Force): void {
  force.particles.count = 0;
  force.deformables.count = 0;
  world.forcesChanged = world.linksChanged = true;
}

export function targetParticle(force: Force, particle: Particle): void {
  force.particles.push(particle);
}

export function targetDeformable(force: Force, deformable: Deformable): void {
  force.deformables.push(deformable);
}

function noteForcesChanged(): void {
  world.forcesChanged = world.surroundingsChanged = world.linksChanged = true;
}

/** Tells each rope and cloth which forces act on it. */
export function assignForces(): void {
  for (let i = 0; i < world.deformables.count; i++) world.deformables[i].forces.count = 0;
  for (let i = 0; i < world.forces.count; i++) {
    const force = world.forces[i];
    for (let j = 0; j < force.deformables.count; j++) force.deformables[j].forces.push(force);
  }
}
