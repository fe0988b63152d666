// Puts manifolds into packs. Those of one colour share no dynamic body, so any four of them can be solved at once.

import { List } from '../memory/collections';
import { allocate } from '../memory/heap';
import { PlanarPack, unpackPlanar } from '../planar/pack';
import { world } from '../world';
import { Body } from './body';
import { Clock, COLORS } from './clock';
import { after, Manifold } from './manifold';
import { noManifold, Pack } from './pack';
import { unpack } from './packing';
import { Pair } from './pair';
import { moverOf, rigid } from './system';

export function clockOf(pair: Pair): Clock | null {
  return moverOf(pair.a.isDynamic ? pair.a : pair.b).clock;
}

function colorsOf(body: Body): u64 {
  return body.isDynamic ? moverOf(body).colors : 0;
}

/** Seats those of a pair's manifolds that have no seat yet. */
export function seat(pair: Pair, clock: Clock): void {
  const a = pair.a;
  const b = pair.b;
  const isGround = !a.isDynamic || !b.isDynamic;
  const packs = isGround ? clock.groundPacks : clock.packs;
  clock.isCold = true;
  for (let manifold = pair.manifold; manifold; manifold = after(manifold)) {
    if (manifold.pack) continue;
    const color = <i32>ctz(~(colorsOf(a) | colorsOf(b)));
    // In a crowd that was made at one point, a few dozen contacts for each body are enough to keep it from closing up.
    if (color === COLORS && pair.isParting && !isGround) continue;
    const kind = (isGround ? 2 : 0) + (manifold.count > 1 ? 1 : 0);
    const free = color < COLORS ? clock.openPacks[kind * COLORS + color] : null;
    const pack = free ? free : addPack(packs);
    open(pack, clock);
    manifold.pack = pack;
    manifold.lane = pack.laneCount++;
    pack.setLane(manifold.lane, manifold, pair);
    if (color === COLORS) continue;
    clock.openPacks.set(kind * COLORS + color, pack.laneCount < 4 ? pack : null);
    if (a.isDynamic) markColor(a, color, !isGround);
    if (b.isDynamic) markColor(b, color, !isGround);
  }
}

function markColor(body: Body, color: i32, isShared: bool): void {
  const mover = moverOf(body);
  if (isShared) mover.hasPartner = true;
  mover.colors |= (<u64>1) << color;
}

function addPack(packs: List<Pack>): Pack {
  if (rigid.packsInUse === rigid.packs.count)
    rigid.packs.push(changetype<Pack>(allocate(world.isPlanar ? offsetof<PlanarPack>() : offsetof<Pack>())));
  const pack = rigid.packs[rigid.packsInUse++];
  packs.push(pack);
  pack.moversA = pack.moversB = pack.pairs = i32x4.splat(0);
  pack.manifolds = i32x4.splat(<i32>changetype<usize>(noManifold));
  pack.laneCount = 0;
  pack.isOpen = true;
  return pack;
}

function empty(pack: Pack, h: f32, withGaps: bool): void {
  if (world.isPlanar) unpackPlanar(changetype<PlanarPack>(pack), h, withGaps);
  else unpack(pack, h, withGaps);
}

function open(pack: Pack, clock: Clock): void {
  if (pack.isOpen) return;
  empty(pack, <f32>clock.h, false);
  pack.isOpen = clock.isCold = true;
}

/** Brings the manifolds' forces up to date, before they are changed. */
export function openSeats(first: Manifold | null): void {
  for (let manifold = first; manifold; manifold = after(manifold)) {
    const pack = manifold.pack;
    if (pack) open(pack, changetype<Clock>(clockOf(changetype<Pair>(pack.pairOf[manifold.lane]))));
  }
}

export function vacateSeats(first: Manifold | null): void {
  for (let manifold = first; manifold; manifold = after(manifold)) {
    const pack = manifold.pack;
    if (pack) pack.setLane(manifold.lane, noManifold, null);
  }
}

/** Empties every pack into its manifolds. */
export function unseatAll(endsFrame: bool): void {
  for (let i = 0; i < rigid.clocks.count; i++) {
    const clock = rigid.clocks[i];
    unseat(clock.packs, <f32>clock.h, endsFrame);
    unseat(clock.groundPacks, <f32>clock.h, endsFrame);
  }
  rigid.isSeated = false;
}

function unseat(packs: List<Pack>, h: f32, endsFrame: bool): void {
  for (let i = 0; i < packs.count; i++) {
    const pack = packs[i];
    if (!pack.isOpen) empty(pack, h, endsFrame);
    for (let lane = 0; lane < pack.laneCount && (pack.isOpen || !endsFrame); lane++) pack.manifoldOf[lane].pack = null;
  }
}
