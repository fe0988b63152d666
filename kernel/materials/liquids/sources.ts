// Where markers come from.

import { List } from '../../core/collections';
import { Frame } from '../../core/math/frame';
import { Rotation } from '../../core/math/rotation';
import {
  cross,
  minus,
  perpendicular,
  plus,
  plusScaled,
  positive,
  scaled,
  splat,
  transform,
  unit,
  Vec3,
  xOf,
  xyz,
  yOf,
  zero,
  zOf,
} from '../../core/math/simd';
import { Vector } from '../../core/math/vector';
import { confined, rightOf, space } from '../../core/plane';
import { candidates } from '../../detect/queries/candidates';
import { isEnclosed, isSurrounded, isUnderground } from '../../detect/queries/ground';
import { measurePieces } from '../../detect/queries/nearest';
import { query } from '../../detect/queries/query';
import { ray } from '../../geometry/exact/ray';
import { Shape } from '../../geometry/shapes/shape';
import { Body } from '../../state/body';
import { ColliderKind } from '../../state/collider';
import { Liquid } from '../../state/liquid';
import { world } from '../../state/world';
import { isBetween } from './cells';

/** The steps of Roberts's R₂ sequence, which spreads points evenly however many are taken. */
const FIRST_STEP: f64 = 0.7548776662466927;
const SECOND_STEP: f64 = 0.5698402909980532;

function fractionOf(value: f64): f64 {
  return value - floor(value);
}

function addMarker(liquid: Liquid, position: Vec3, velocity: Vec3): void {
  const marker = liquid.markers.add();
  marker.position = position;
  marker.velocity = velocity;
}

/** Adds what the sources give in a time. Returns whether any is running. */
export function pour(liquid: Liquid, h: f64): bool {
  let isRunning = false;
  for (let i = 0; i < liquid.sources.count; i++) {
    const source = liquid.sources[i];
    const speed = source.velocity.length();
    const width = (2 * source.radius) / liquid.cellSize;
    // Places are tried over the square round its disc.
    const rate = ((4 * width * speed) / liquid.cellSize) * (space.isPlanar ? 1 : 2 * width);
    const end = source.tried + rate * h;
    const velocity = source.velocity.narrow();
    const first = space.isPlanar ? unit(rightOf(velocity)) : perpendicular(velocity);
    const second = confined(cross(unit(velocity), first));
    const center = liquid.fromWorld(source.position);
    for (
      let n = max(ceil(source.tried), ceil(end) - 2 * liquid.capacity);
      n < end && liquid.markers.count < liquid.capacity;
      n++
    ) {
      const u = fractionOf(n * (space.isPlanar ? 0.6180339887498949 : FIRST_STEP)) - 0.5;
      const v = space.isPlanar ? 0 : fractionOf(n * SECOND_STEP) - 0.5;
      const onDisc = plusScaled(plusScaled(center, first, <f32>(u * width)), second, <f32>(v * width));
      if (u * u + v * v <= 0.25)
        addMarker(liquid, plusScaled(onDisc, velocity, <f32>((end - n) / (rate * liquid.cellSize))), velocity);
    }
    source.tried = fractionOf(end / 0x1000000) * 0x1000000;
    if (rate > 0) isRunning = true;
  }
  return isRunning;
}

/** Whether the query's point is in the solid of a shape. */
function holdsPoint(shape: Shape, position: Vector, rotation: Rotation, isClosed: bool): bool {
  query.aim(position, rotation);
  if (shape.mesh) return isEnclosed(shape, ray.origin) || (isClosed && isSurrounded(shape, ray.origin));
  return measurePieces(shape, ray.origin, 0, Vector.scratch()) <= 0;
}

/** They are solid all the way down, and not only within their boxes. */
const terrains = scratch<List<Body>>();

/** Whether a place is in the bounds and in the shape, and in nothing that is in the liquid's way. */
function isFree(liquid: Liquid, place: Vec3, shape: Shape, center: Vector): bool {
  liquid.toWorld(place, query.position);
  if (!isBetween(place, splat(-0.5), liquid.limit) || !holdsPoint(shape, center, query.rotation, true)) return false;
  for (let i = 0; i < terrains.count; i++) {
    query.aim(terrains[i].position, terrains[i].rotation);
    if (isUnderground(terrains[i].shape, ray.origin)) return false;
  }
  candidates.begin(null);
  while (candidates.next()) {
    const thing = changetype<Body>(candidates.target);
    const isClosed = thing.kind === ColliderKind.Body && thing.isDynamic;
    if (thing.meets(liquid) && holdsPoint(candidates.shape, candidates.position, candidates.rotation, isClosed))
      return false;
  }
  return true;
}

/**
 * Fills a shape that has the query's pose with markers that have its direction for a velocity. Returns how many it has added, or,
 * negated, how many there might have been if that is more than the liquid has room for.
 *
 * They lie on one lattice, which gives an exactly even density. Each is kept if a point picked in its own box is free, so the
 * volume is right although the shape's sides lie between the lattice's planes.
 */
export function fillLiquid(liquid: Liquid, shape: Shape, volume: f64, most: f64): f64 {
  const center = Vector.scratch().copy(query.position);
  const velocity = query.direction.narrow();
  const frame = scratch<Frame>();
  const before = liquid.markers.count;
  frame.setRotation(query.rotation);
  const middle = plusScaled(liquid.fromWorld(center), frame.outward(shape.middle), 1 / liquid.spacing);
  const half = scaled(frame.outwardExtents(shape.half), 1 / liquid.spacing);
  // The lattice's point i is at i/2 − ¼.
  const low = confined(f32x4.floor(scaled(f32x4.pmax(zero(), plus(minus(middle, half), splat(0.5))), 2)));
  const high = f32x4.ceil(scaled(plus(f32x4.pmin(liquid.limit, plus(middle, half)), splat(0.5)), 2));
  const counts = positive(minus(high, low));
  const layers = space.isPlanar ? 1 : <i32>zOf(counts);
  const places = <f64>xOf(counts) * yOf(counts) * layers;
  const planes: f64 = space.isPlanar ? 4 : 8;
  const expected = min(places, (planes * volume * liquid.density) / liquid.cellMass);
  if (before + expected > most || places > 8 * most) return -places;
  query.direction.clear();
  query.distance = 0;
  terrains.count = 0;
  for (let i = 0; i < world.bodies.count; i++) {
    const body = world.bodies[i];
    const mesh = body.shape.mesh;
    if (mesh !== null && mesh.isGround && body.stops(liquid)) terrains.push(body);
  }
  for (let z = 0; z < layers; z++) {
    for (let y = 0; y < <i32>yOf(counts); y++) {
      for (let x = 0; x < <i32>xOf(counts); x++) {
        const indices = plus(low, f32x4(<f32>x, <f32>y, <f32>z, 0));
        const place = xyz(confined(minus(scaled(indices, 0.5), splat(0.25))));
        // Along each plane of the lattice, the offsets across it follow the R₂ sequence.
        const phase = plus(
          transform(
            f32x4(0.4142, 0.7549, 0.5698, 0),
            f32x4(0.7549, 0.4142, 0.7549, 0),
            f32x4(0.5698, 0.5698, 0.4142, 0),
            indices,
          ),
          splat(0.5),
        );
        const probe = xyz(confined(plusScaled(place, minus(phase, f32x4.nearest(phase)), 0.499)));
        if (!isFree(liquid, probe, shape, center)) continue;
        if (liquid.markers.count >= most) {
          liquid.markers.count = before;
          return -places;
        }
        addMarker(liquid, isFree(liquid, place, shape, center) ? place : probe, velocity);
      }
    }
  }
  return liquid.markers.count - before;
}
