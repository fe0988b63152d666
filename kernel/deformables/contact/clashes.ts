// A triangle and a vertex, or two edges, that may meet before the outlines are fitted again. Each remembers which side of
// the other it is on, so one that is pressed through comes back.

import { clamped, isInterior, nearestShareToEdge, nearestWeights } from '../../math/nearest';
import {
  allW,
  allX,
  allY,
  allZ,
  cross,
  dot,
  length,
  lengthSquared,
  minus,
  negated,
  perpendicular,
  plus,
  plusScaled,
  plusTimes,
  scaled,
  splat,
  times,
  Vec3,
  withW,
  xyz,
} from '../../math/simd';
import { faceSide } from '../../planar/outline';
import { world } from '../../world';
import { Deformable } from '../deformable';
import { Vertex } from '../vertex';
import { meeting } from './meeting';
import { Star, starOf } from './outline';
import { addPatch } from './patches';

/** The share of an overlap between ropes and cloths that a substep undoes. */
const LAYER_PUSH: f32 = 0.05;
/** Substeps for which a wide open clash may go unwatched. */
const LONGEST_WAIT: f32 = 6;
/** Past the angle with this cosine, a normal has gone round an edge and not through. */
const SAME_SIDE: f32 = 0.5;

/** @inline */
export function sumOf(weights: v128, a: Vec3, b: Vec3, c: Vec3, d: Vec3): Vec3 {
  return plus(
    plusTimes(times(a, allX(weights)), b, allY(weights)),
    plusTimes(times(c, allZ(weights)), d, allW(weights)),
  );
}

/** A sum over four vertices, with weights. */
@unmanaged
export class Quartet {
  weights: v128;
  normal: Vec3;
  a: Vertex;
  b: Vertex;
  c: Vertex;
  d: Vertex;

  sum(a: Vec3, b: Vec3, c: Vec3, d: Vec3): Vec3 {
    return sumOf(this.weights, a, b, c, d);
  }

  get position(): Vec3 {
    return this.sum(this.a.position, this.b.position, this.c.position, this.d.position);
  }

  get velocity(): Vec3 {
    return this.sum(this.a.velocity, this.b.velocity, this.c.velocity, this.d.velocity);
  }
}

/** The triangle abc and the vertex d, or the edges ab and cd. The weights of the second are negative, and the normal runs from it. */
@unmanaged
export class Clash extends Quartet {
  first: Deformable;
  second: Deformable;
  /** The stars that own the two. */
  firstStar: Star;
  secondStar: Star;
  /** The last round in which it had a contact. */
  round: u32;
  /** Substeps for which it is too wide open to be looked at. */
  wait: i32;
  /** That contact's impulse, per second. The next one starts from it, so that a pile need not be solved afresh in each substep. */
  force: Vec3;
  isEdges: bool;
  /** Whether their nearest points are inside both. */
  isSquare: bool;
  /** Along the normal; negative once they have crossed. */
  distance: f32;
  /** What they keep between them. */
  gap: f32;
}

/**
 * Finds the nearest points. `offset` is from the second's frame to the first's. The new normal keeps to the side of the
 * old one.
 */
export function measureClash(clash: Clash, offset: Vec3): void {
  const origin = minus(clash.d.position, offset);
  const a = xyz(minus(clash.a.position, origin));
  const b = xyz(minus(clash.b.position, origin));
  let across: Vec3;
  if (clash.isEdges) {
    const edge = minus(b, a);
    const other = xyz(minus(clash.c.position, clash.d.position));
    const s = nearestShareToEdge(a, edge, other);
    const t = clamped(dot(plusScaled(a, edge, s), other) / lengthSquared(other));
    clash.weights = f32x4(1 - s, s, -t, t - 1);
    across = cross(edge, other);
    clash.isSquare =
      min(s, t) > 0 && max(s, t) < 1 && lengthSquared(across) > 1e-4 * lengthSquared(edge) * lengthSquared(other);
  } else {
    const c = xyz(minus(clash.c.position, origin));
    clash.weights = withW(nearestWeights(a, b, c), -1);
    across = cross(minus(b, a), minus(c, a));
    clash.isSquare = isInterior(clash.weights);
    if (world.isPlanar) across = faceSide(clash, minus(b, a));
  }
  const line = xyz(plus(clash.position, offset));
  const distance = length(line);
  const side = clash.normal;
  if (clash.isSquare || distance < 0.01 * clash.gap) {
    const size = length(across);
    const normal = size > 0 ? scaled(across, 1 / size) : perpendicular(plus(minus(b, a), splat(1e-12)));
    clash.normal = dot(normal, abs(dot(normal, side)) > SAME_SIDE ? side : line) < 0 ? negated(normal) : normal;
    clash.distance = dot(clash.normal, line);
  } else {
    clash.normal = scaled(line, 1 / distance);
    clash.distance = distance;
  }
}

/** Makes contacts of the clashes that may close in the substep or, after the first time, of those that are about to cross. */
export function meetClashes(body: Deformable, h: f32, isFirst: bool): void {
  const clashes = body.outline.clashes;
  const near: f32 = isFirst ? 1.1 : 0.6;
  for (let i = 0; i < clashes.count; i++) {
    const clash = clashes[i];
    if (isFirst ? --clash.wait > 0 : clash.round === meeting.round) continue;
    const first = clash.first;
    const second = clash.second;
    const offset = first === second ? splat(0) : first.origin.narrowFrom(second.origin);
    const drift = first === second ? offset : first.drift.narrowFrom(second.drift);
    const force = clash.force;
    const closing = -dot(clash.normal, plus(clash.velocity, drift)) * h;
    const slack = dot(clash.normal, plus(clash.position, offset)) - closing - near * clash.gap;
    clash.force = splat(0);
    clash.wait = <i32>min(slack / (abs(closing) + clash.gap / 8), LONGEST_WAIT);
    if (slack > 0) continue;
    const isSolid = first.flesh !== null || second.flesh !== null;
    measureClash(clash, offset);
    // An edge's end is a vertex, which meets the triangles beside the other edge.
    if (clash.isEdges && !clash.isSquare && !first.isRope && !second.isRope) continue;
    if (standsAside(clash)) continue;
    const gap = clash.distance - clash.gap;
    if (gap + min<f32>(dot(clash.normal, plus(clash.velocity, drift)), 0) * h > 0.1 * clash.gap) continue;
    const ratio = <f32>min(max(first.unitMass / second.unitMass, 1e-10), 1e10);
    meeting.begin(first, h).with(second, drift);
    clash.force = force;
    const overlap = min<f32>(gap + clash.gap / 8, 0);
    // Moving one layer of a pile out of the next could put it through a third. Pushing is seen by all of them.
    const allowed = gap > 0 ? gap : isSolid ? overlap : overlap * LAYER_PUSH;
    addPatch(clash, f32x4(1, 1, clash.isEdges ? ratio : 1, ratio), allowed, clash, !isSolid);
    clash.round = meeting.round;
    second.outline.isEngaged = true;
  }
}

/** One that bars the way out of a tangle forgets its side. Returns whether it has. */
export function standsAside(clash: Clash): bool {
  if (!clash.first.outline.tangles) return false;
  const a = clash.firstStar.wayOut;
  const b = starOf(clash.first, clash.b).wayOut;
  const c = starOf(clash.isEdges ? clash.second : clash.first, clash.c).wayOut;
  const d = starOf(clash.second, clash.d).wayOut;
  const ofFirst = dot(clash.normal, clash.sum(a, b, clash.isEdges ? splat(0) : c, splat(0)));
  const ofSecond = dot(clash.normal, clash.sum(splat(0), splat(0), clash.isEdges ? c : splat(0), d));
  const bars = max(ofFirst, ofSecond) < 0 && clash.distance > 0;
  if (bars) clash.normal = splat(0);
  return bars;
}
