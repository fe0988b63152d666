// What is narrower than a cell does not block the liquid. It is buoyed by the pressure's gradient, carries half its volume of
// liquid along, and is dragged, as in the equation of Maxey and Riley 1983. The liquid feels the drag.

import { clamped } from '../../core/math/nearest';
import {
  cross,
  dot,
  length,
  minus,
  plus,
  plusScaled,
  scaled,
  splat,
  unit,
  Vec3,
  xOf,
  yOf,
  zero,
  zOf,
} from '../../core/math/simd';
import { Vector } from '../../core/math/vector';
import { space } from '../../core/plane';
import { capVolume } from '../../forces/submersion';
import { Body } from '../../state/body';
import { Collider, ColliderKind } from '../../state/collider';
import { Deformable } from '../../state/deformables/deformable';
import { Liquid } from '../../state/liquid';
import { world } from '../../state/world';
import { outwardAt } from './cells';
import { addCoupling, merge } from './couplings';
import { immerse, isFixed } from './immersion';
import { smallThings } from './obstacles';
import { levelAt, wetCellNear } from './samples';
import { reachOf } from './things';
import { velocityOf } from './viscosity';

const MOST_SAMPLES: f32 = 16;

export function floatSmallThings(liquid: Liquid, h: f32): void {
  const work = Vector.scratch();
  for (let i = 0; i < smallThings.count; i++) {
    const thing = smallThings[i];
    if (thing.kind === ColliderKind.Deformable) {
      const rope = changetype<Deformable>(thing);
      const radius = <f32>rope.clearance;
      const volume: f32 = (2 * radius * (space.isPlanar ? 1 : 1.571 * radius) * <f32>rope.size) / <f32>rope.vertexCount;
      for (let j = 0; j < rope.vertexCount; j++)
        floatSample(
          liquid,
          thing,
          j,
          liquid.fromWorld(rope.positionOf(rope.vertices[j], work)),
          zero(),
          volume,
          radius,
          h,
        );
      continue;
    }
    const body = changetype<Body>(thing);
    let radius = reachOf(body);
    let volume = capVolume(radius, Infinity);
    let axis = zero();
    let count: f32 = 1;
    if (thing.kind === ColliderKind.Body) {
      // A stick is sampled along its length.
      const half = body.shape.half;
      const longest = max(xOf(half), max(yOf(half), zOf(half)));
      axis = body.rotation
        .apply(work.widen(outwardAt(4 + ctz(i32x4.bitmask(f32x4.eq(half, splat(longest)))))), work)
        .scale(longest)
        .narrow();
      count = min(ceil((longest * 2) / liquid.spacing) + 1, MOST_SAMPLES);
      volume = body.volume;
      radius = body.shape.thickness / 2;
    }
    for (let j: f32 = 0; j < count; j++) {
      const arm = scaled(axis, (2 * j + 1) / count - 1);
      floatSample(
        liquid,
        thing,
        0,
        plusScaled(liquid.fromWorld(body.position), arm, 1 / liquid.spacing),
        arm,
        <f32>volume / count,
        radius,
        h,
      );
    }
  }
}

function floatSample(
  liquid: Liquid,
  thing: Collider,
  vertex: i32,
  place: Vec3,
  arm: Vec3,
  volume: f32,
  radius: f32,
  h: f32,
): void {
  const wetness = clamped(levelAt(liquid, place) + 0.5);
  const cell = wetCellNear(liquid, plusScaled(place, unit(world.gravity.narrow()), 0.5));
  if (wetness === 0 || !cell.isWet || isFixed(thing, liquid)) return;
  const record = immerse(thing, vertex, liquid);
  const displaced = <f32>liquid.density * volume * wetness;
  const own = plus(record.velocity, cross(record.spin, arm));
  const flow = velocityOf(cell);
  const push = cell.change.mean;
  // In 1/s: a sphere's form drag and Stokes drag, and at the surface the waves that it makes, in step with the rate at which it bobs.
  const form: f32 = (0.18 * length(minus(flow, plus(own, push)))) / radius;
  const rate =
    form +
    <f32>((4.5 * liquid.viscosity) / liquid.density) / (radius * radius) +
    (1 - wetness) * sqrt(liquid.pull / (liquid.spacing * wetness));
  const dragged = displaced * min<f32>(rate * h, 1e4);
  const mass = displaced / 2 + dragged;
  const target = scaled(plusScaled(scaled(flow, dragged), plusScaled(own, push, 3), displaced / 2), 1 / mass);
  for (let axis = 4; axis < 7; axis++)
    merge(addCoupling(record, arm, outwardAt(axis)), mass, dot(target, outwardAt(axis)));
  const slip = minus(plus(record.velocity, cross(record.spin, arm)), flow);
  cell.kick = plusScaled(cell.kick, slip, dragged / (dragged + <f32>liquid.cellMass));
}
