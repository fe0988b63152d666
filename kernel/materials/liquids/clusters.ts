// The vertices of a deformable that lie in one cell meet the liquid as one mass. A cell has one pressure, so on a finer mesh it
// would press a few vertices and leave the rest in free fall.

import { List, Pool } from '../../core/collections';
import { hash } from '../../core/math/hash';
import {
  cross,
  lengthSquared,
  minus,
  plus,
  plusScaled,
  scaled,
  Vec3,
  withW,
  wOf,
  xyz,
  zero,
} from '../../core/math/simd';
import { Vector } from '../../core/math/vector';
import { confined } from '../../core/plane';
import { KeyTable } from '../../core/table';
import { Deformable } from '../../state/deformables/deformable';
import { Immersed } from '../../state/immersed';
import { Liquid } from '../../state/liquid';
import { world } from '../../state/world';

const table = scratch<KeyTable>();
const leaders = scratch<List<Immersed>>();

/** Gives each vertex a `leader`, and each leader the mass, momentum and expected force of its cluster. A pin is its own. */
export function formClusters(body: Deformable, records: Pool<Immersed>, liquid: Liquid): void {
  const work = Vector.scratch();
  table.reset(body.vertexCount);
  leaders.count = 0;
  for (let i = 0; i < body.vertexCount; i++) {
    const vertex = body.vertices[i];
    const record = records[i];
    let leader = record;
    if (!body.pinOf[i]) {
      const cell = i32x4.trunc_sat_f32x4_s(f32x4.nearest(liquid.fromWorld(body.positionOf(vertex, work))));
      const index = table.insert(
        hash(hash(i32x4.extract_lane(cell, 0), i32x4.extract_lane(cell, 1)), i32x4.extract_lane(cell, 2)),
      );
      if (index === leaders.count) leaders.push(record);
      leader = leaders[index];
    }
    record.leader = leader;
    record.momentum = record.load = record.given = zero();
    const inertia = body.pinOf[i] ? <f32>1 : max(<f32>body.unitMass / vertex.inverseInertia, record.addedMass);
    leader.momentum = plusScaled(leader.momentum, withW(body.velocityOf(vertex, work).narrow(), 1), inertia);
    leader.load = plus(leader.load, withW(record.force, body.masses[i]));
  }
}

/** Each vertex of the clusters that have this stamp takes its cluster's change of velocity, and its share of the impulse. */
export function releaseClusters(body: Deformable, stamp: u32): void {
  const records = changetype<Pool<Immersed>>(body.immersed);
  let impulse = zero();
  let moment = zero();
  for (let i = 0; i < body.vertexCount; i++) {
    const record = records[i];
    const leader = record.leader;
    if (leader.stamp !== stamp) continue;
    const change = xyz(confined(minus(leader.velocity, leader.startVelocity)));
    const surplus = scaled(change, max<f32>(record.addedMass / <f32>body.unitMass - body.masses[i], 0));
    body.vertices[i].push(change);
    impulse = plus(impulse, surplus);
    moment = plus(moment, cross(xyz(body.vertices[i].position), surplus));
    if (record.touchedIn !== world.stepCount) record.impulse = zero();
    record.touchedIn = world.stepCount;
    record.impulse = plusScaled(record.impulse, leader.given, body.masses[i] / wOf(leader.load));
  }
  if (body.elements) pushWhole(body, impulse, moment);
}

/** A soft body's added inertia stands for the rest of it, which has to take that part of the impulse. Its polar moment bounds its inertia. */
function pushWhole(body: Deformable, impulse: Vec3, moment: Vec3): void {
  const mass = <f32>body.vertexCount;
  let center = zero();
  let inertia: f32 = 0;
  for (let i = 0; i < body.vertexCount; i++)
    center = plusScaled(center, xyz(body.vertices[i].position), body.masses[i] / mass);
  for (let i = 0; i < body.vertexCount; i++)
    inertia += body.masses[i] * lengthSquared(minus(body.vertices[i].position, center));
  const spin = scaled(minus(moment, cross(center, impulse)), 1 / inertia);
  for (let i = 0; i < body.vertexCount; i++) {
    const vertex = body.vertices[i];
    if (!body.pinOf[i]) vertex.push(xyz(plusScaled(cross(spin, minus(vertex.position, center)), impulse, 1 / mass)));
  }
}
