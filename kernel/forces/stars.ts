// The masses under one gravitation, side by side, with the pulls that were last found for them. Verlet asks for the same
// pulls at the end of one step and the start of the next, so remembering them saves one evaluation in each step.
import { List, Pool } from '../core/collections';
import { create, release } from '../core/heap';
import { FEWEST_IN_TREE } from '../core/tolerances';
import { Force } from '../state/force';
import { Mass } from '../state/mass';
import { steepestPull } from './inverse-square';
import { shareWithin } from './region';
import { StarTree } from './star-tree';

/** Two masses, one in each f64 lane. The pull is the acceleration over G. */
@unmanaged
export class Couple {
  x: v128;
  y: v128;
  z: v128;
  mass: v128;
  pullX: v128;
  pullY: v128;
  pullZ: v128;
}

/** One lane of a couple. The `other` fields only step over the second lane. */
@unmanaged
export class Star {
  x: f64;
  otherX: f64;
  y: f64;
  otherY: f64;
  z: f64;
  otherZ: f64;
  mass: f64;
  otherMass: f64;
  pullX: f64;
  otherPullX: f64;
  pullY: f64;
  otherPullY: f64;
  pullZ: f64;
}

@unmanaged
export class Stars {
  couples: Pool<Couple>;
  count: i32;
  /** The masses that the force acts on, and what each star stands for: those of them that are within its box. */
  all: List<Mass>;
  masses: List<Mass>;
  /** Its opening angle, or 0 while the sum is exact. */
  theta: f64;
  tree: StarTree;

  /** The square of the softening length. */
  softening: f64;
  /** A pair's r³ counts as no less than this times their masses, which is the law in `inverse-square.ts`. */
  core: f64;
  /** Whether the tree, and the pulls, are those of these masses. */
  hasTree: bool;
  hasPulls: bool;
  /** The highest ω² of any pair, over G. */
  fastest: f64;

  static create(): Stars {
    const stars = create<Stars>();
    stars.couples = create<Pool<Couple>>();
    stars.all = create<List<Mass>>();
    stars.masses = create<List<Mass>>();
    stars.tree = StarTree.create();

    return stars;
  }

  /** The bound on 1/r³ for a pair of this mass. */
  steepestFor(mass: f64): f64 {
    return 1 / (mass * this.core + 1e-150);
  }

  at(index: i32): Star {
    return changetype<Star>(changetype<usize>(this.couples[index >> 1]) + <usize>(index & 1) * 8);
  }

  dispose(): void {
    this.couples.dispose();
    this.all.dispose();
    this.masses.dispose();
    this.tree.dispose();

    release(this);
  }
}

export function starsOf(force: Force): Stars {
  return changetype<Stars>(force.stars);
}

/** A mass under gravitation from a tree costs about this many particles. */
const TREE_WORK: f64 = 16;

/** The cost of a substep of its masses, in particles. */
export function gravitationWork(force: Force): f64 {
  const count = <f64>starsOf(force).all.count;
  return count * (force.theta > 0 && count >= FEWEST_IN_TREE ? TREE_WORK : count / 4);
}

/** Takes in the masses as they are for a span of time, in seconds from now, and builds the tree if one is to be used. */
export function surveyStars(force: Force, from: f64, to: f64): Stars {
  const stars = starsOf(force);
  const masses = stars.masses;
  masses.count = 0;
  for (let i = 0; i < stars.all.count; i++) {
    const point = stars.all[i];
    if (shareWithin(force, point.position, point.velocity, from, to) > 0) masses.push(point);
  }
  const count = masses.count;
  const theta = count >= FEWEST_IN_TREE ? force.theta : 0;
  const softening = force.softening * force.softening;
  const core = abs(force.G) / steepestPull(gravitationWork(force));
  stars.couples.resize((count + 1) >> 1);
  let isSame = count === stars.count && theta === stars.theta && softening === stars.softening && core === stars.core;
  stars.count = count;
  stars.theta = theta;
  stars.softening = softening;
  stars.core = core;
  for (let i = 0; i < count; i++) {
    const star = stars.at(i);
    const position = masses[i].position;
    const mass = masses[i].mass * shareWithin(force, position, masses[i].velocity, from, to);
    isSame = isSame && star.x === position.x && star.y === position.y && star.z === position.z && star.mass === mass;
    star.x = position.x;
    star.y = position.y;
    star.z = position.z;
    star.mass = mass;
  }
  if (!isSame) stars.hasTree = stars.hasPulls = false;
  if (theta > 0 && !stars.hasTree) stars.tree.build(stars);
  stars.hasTree = true;
  return stars;
}
