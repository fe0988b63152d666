// How much of a solid lies under a liquid's surface, and where.

import { cross, dot, minus, plus, plusScaled, scaled, Vec3, withW, wOf, xyz, zero } from '../math/simd';
import { Pool } from '../memory/collections';
import { CIRCLE_DRAG, segmentArea } from '../planar/fluids';
import { confined } from '../planar/plane';
import { Facet } from '../shapes/facets';
import { world } from '../world';

/** Of a smooth sphere, below the drag crisis. */
const SPHERE_DRAG: f64 = 0.47;

/** 1 if a liquid lies below its level along y, and −1 if gravity holds it above. */
export function upwardSign(): f64 {
  return world.gravity.y > 0 ? -1 : 1;
}

/** The volume of the cap of a ball whose lowest point is this deep. */
export function capVolume(radius: f64, depth: f64): f64 {
  const cap = min(max(depth, 0), 2 * radius);
  return world.isPlanar ? segmentArea(radius, cap) : Math.PI * cap * cap * (radius - cap / 3);
}

/** The area of a cut through a ball's centre. */
export function sectionOf(radius: f64): f64 {
  return world.isPlanar ? 2 * radius : Math.PI * radius * radius;
}

/** That times its drag coefficient. */
export function dragAreaOf(radius: f64): f64 {
  return (world.isPlanar ? CIRCLE_DRAG : SPHERE_DRAG) * sectionOf(radius);
}

/** Of the tetrahedron between a triangle and the origin: six times its volume, and that times the sum of its corners. */
function coneOf(a: Vec3, b: Vec3, c: Vec3): v128 {
  const volume = dot(a, cross(b, c));
  return withW(scaled(plus(a, plus(b, c)), volume), volume);
}

/** The tip that the surface cuts off a triangle at its first corner. */
function tipOf(tip: Vec3, b: Vec3, c: Vec3, up: Vec3): v128 {
  const height = dot(up, tip);
  const toB = plusScaled(tip, minus(b, tip), height / (height - dot(up, b)));
  return coneOf(tip, toB, plusScaled(tip, minus(c, tip), height / (height - dot(up, c))));
}

/**
 * The centre of what is under the surface, with its share of the whole in the spare lane. The surface is `level` along
 * the unit vector `up`. Volumes are taken from a point of it, so the cut itself adds nothing.
 */
export function submergedPart(facets: Pool<Facet>, up: Vec3, level: f32, reach: f32): v128 {
  const origin = scaled(up, level);
  // In units of the shape's size, since a fourth power of a length can leave f32's range.
  const unit = <f32>1 / reach;
  let under = zero();
  let whole: f64 = 0;
  for (let i = 0; i < facets.count; i++) {
    const facet = facets[i];
    const a = scaled(minus(facet.a, origin), unit);
    const b = scaled(minus(facet.b, origin), unit);
    const c = scaled(minus(facet.c, origin), unit);
    const cone = coneOf(a, b, c);
    whole += wOf(cone);
    const isWetA = dot(up, a) < 0;
    const isWetB = dot(up, b) < 0;
    const isWetC = dot(up, c) < 0;
    if (isWetA === isWetB && isWetB === isWetC) {
      if (isWetA) under = plus(under, cone);
      continue;
    }
    const tip = isWetB === isWetC ? tipOf(a, b, c, up) : isWetC === isWetA ? tipOf(b, c, a, up) : tipOf(c, a, b, up);
    const isMostlyWet = isWetA === isWetB ? isWetA : isWetC;
    under = plus(under, isMostlyWet ? minus(cone, tip) : tip);
  }
  const share = <f32>(wOf(under) / whole);
  if (!(share > 0)) return zero();
  // A cone's centre is 3/4 of the way to that of its base, and a triangle's 2/3.
  const scale = reach / (wOf(under) * (world.isPlanar ? <f32>4.5 : 4));
  return withW(plusScaled(origin, confined(xyz(under)), scale), min<f32>(share, 1));
}
