import { clearRecord, Span } from '../core/collections';
import { create, release } from '../core/heap';
import { takeHit } from '../core/host';
import { plusScaled, zOf } from '../core/math/simd';
import { KeyTable } from '../core/table';
import { query } from '../detect/queries/query';
import { castRayAtSolids, castRayThroughSolids } from '../detect/queries/raycast';
import { stir } from '../detect/wake';
import { Tree } from '../geometry/tree';
import { runStarts } from '../materials/emitters/obstacles';
import { Column } from '../materials/emitters/output';
import { boundMarkers, homes } from '../materials/liquids/cells';
import { couplings } from '../materials/liquids/couplings';
import { forgetRows } from '../materials/liquids/multigrid';
import { obstacleTree } from '../materials/liquids/obstacles';
import { castAtLiquid } from '../materials/liquids/samples';
import { ColliderKind } from '../state/collider';
import { Liquid, LiquidSource } from '../state/liquid';
import { addCollider, removeCollider, world } from '../state/world';

export function addLiquid(): Liquid {
  if (!changetype<usize>(obstacleTree[0])) obstacleTree[0] = Tree.create();
  const savedRecord = create<Liquid>();
  const liquid = addCollider(world.liquids, ColliderKind.Liquid);
  liquid.savedRecord = savedRecord;
  const parts = partsOf(liquid);
  for (let i = 0; i < PARTS; i++) parts[i] = create<KeyTable>();
  return liquid;
}

/** Its lists, which lie together. All are empty when zeroed, and none is larger than a table. */
function partsOf(liquid: Liquid): Span<KeyTable> {
  return changetype<Span<KeyTable>>(changetype<usize>(liquid) + offsetof<Liquid>('markers'));
}

const PARTS = 7;

/** Its sources and its places in forces' lists must be gone first. */
export function removeLiquid(liquid: Liquid): void {
  for (let i = 0; i < world.wetThings.count; i++) stir(world.wetThings[i]);
  for (let i = 0; i < PARTS; i++) partsOf(liquid)[i].dispose();
  release(liquid.savedRecord);
  removeCollider(world.liquids, liquid);
}

export function addSource(liquid: Liquid): LiquidSource {
  liquid.sources.reserve(liquid.sources.count + 1);
  const source = create<LiquidSource>();
  liquid.sources.push(source);
  stir(liquid);
  return source;
}

export function removeSource(liquid: Liquid, source: LiquidSource): void {
  liquid.sources.remove(source);
  release(source);
}

export function countMarkers(liquid: Liquid): i32 {
  return liquid.markers.count;
}

/** Sets how many there are, and returns their address. `reviseMarkers` is due if they are changed. */
export function resizeMarkers(liquid: Liquid, count: i32): usize {
  const markers = liquid.markers;
  const before = markers.count;
  markers.resize(count);
  for (let i = before; i < count; i++) clearRecord(markers[i]);
  return markers.data;
}

/** Returns false if one of them is out of range. */
export function reviseMarkers(liquid: Liquid): bool {
  liquid.isFresh = true;
  stir(liquid);
  return boundMarkers(liquid);
}

/** Lays out x, y, z of the positions or the velocities of up to 1,024 markers, and returns the address. */
export function writeMarkers(liquid: Liquid, column: i32, first: i32, end: i32): usize {
  const page = changetype<usize>(runStarts);
  const origin = liquid.origin.narrow();
  for (let i = first; i < end; i++) {
    const marker = liquid.markers[i];
    const vector = column === Column.Positions ? plusScaled(origin, marker.position, liquid.spacing) : marker.velocity;
    const at = page + 12 * <usize>(i - first);
    v128.store64_lane(at, vector, 0);
    store<f32>(at, zOf(vector), 8);
  }
  return page;
}

/** The first hit on anything. */
export function castRay(): void {
  castRayAtSolids();
  for (let i = 0; i < world.liquids.count; i++) if (query.wants(world.liquids[i])) castAtLiquid(world.liquids[i], 0);
}

/** Hands every hit to the host. */
export function castRayThrough(): void {
  const limit = query.distance;
  castRayThroughSolids();
  for (let i = 0; i < world.liquids.count; i++) {
    const liquid = world.liquids[i];
    for (let passed: f64 = 0; query.wants(liquid) && castAtLiquid(liquid, passed); query.distance = limit) {
      takeHit();
      passed = query.distance + 0.01 * liquid.cellSize;
    }
  }
}

/** For `forgetDerived`. */
export function forgetGrids(): void {
  forgetRows();
  homes.count = couplings.count = 0;
  for (let i = 0; i < world.liquids.count; i++) {
    const liquid = world.liquids[i];
    liquid.saved.count = liquid.sorted.count = liquid.cells.count = liquid.table.count = liquid.walls.count = 0;
    liquid.isSurveyed = false;
    liquid.surveyedAmong = liquid.surveyCount = 0;
    clearRecord(liquid.savedRecord);
  }
}
