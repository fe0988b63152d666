// Bodies that touch or are joined form an island. Each island takes the substeps that it needs, and sleeps as a whole.
import { length } from '../math/simd';
import { clearRecord } from '../memory/collections';
import { system } from '../particles/system';
import {
  ISLAND_BUDGET,
  MOST_LEVELS,
  MOST_NEEDED_LEVEL,
  PACE_BY_SIZE,
  RIGID_PACE_MEMORY,
  SETTLING_TIME,
  SPRING_PHASE,
  STABLE_PHASE,
  STACK_REBOUND,
} from '../tolerances';
import { world } from '../world';
import { Body } from './body';
import { Clock } from './clock';
import { JOINT_WORK, paceOfAssembly } from './joints/pace';
import { Ledger } from './ledger';
import { readAhead } from './locality';
import { neededSquare, wantedSquare } from './pace';
import { Pair } from './pair';
import { clockOf, seat, unseatAll } from './seating';
import { moverOf, rigid } from './system';

/** There is one for each mover. That of an island's root holds the sums for it all. */
@unmanaged
export class Island {
  parent: i32;
  /** Bodies and manifolds, and a few for each joint. */
  work: f32;
  /** Substeps a second that would make it accurate. */
  pace: f32;
  /** The acceleration of this one body. */
  gravity: f32;
  /** Over its bodies, their number and the sum of that / radius. */
  bodyCount: f32;
  rateSquares: f32;
  /** Over its pairs that bear a load or are new, their number and the squares of the paces that its stacks need. */
  pairCount: f32;
  stackSquares: f32;
  /** The root mean square of those, or what it has been lately. */
  stackPace: f32;
  /** The most that any of its bodies had in the last frame. */
  lastStackPace: f32;
  /** What keeps the water's and the air's forces stable. */
  fluidPace: f32;
  /** It takes 2^level substeps a tick. */
  level: i32;
  /** It has to keep the particles' clock. */
  isWithParticles: bool;
  /** So it has because of a deformable, with which it can sleep. */
  isCarried: bool;
  /** It rests on or hangs from something that cannot move. */
  isHeld: bool;
  /** A motor, a kinematic body or the user works on it. */
  isFed: bool;
  hasJoints: bool;
  touches: bool;
  @embed ledger: Ledger;
  /** Its bodies that keep still, and those that do not. */
  stillCount: i32;
  movingCount: i32;
  isRestless: bool;
  /** One of the ring in which it falls asleep. */
  sleeper: Body | null;
}

function rootOf(slot: i32): i32 {
  const islands = rigid.islands;
  let root = slot;
  while (islands[root].parent !== root) {
    const island = islands[root];
    island.parent = islands[island.parent].parent;
    root = island.parent;
  }
  return root;
}

export function islandOf(body: Body): Island {
  return rigid.islands[rootOf(body.slot)];
}

function unite(a: Body, b: Body): void {
  const first = rootOf(a.slot);
  const second = rootOf(b.slot);
  if (first === second) return;
  const root = rigid.islands[min(first, second)];
  const other = rigid.islands[max(first, second)];
  other.parent = root.parent;
  root.work += other.work;
  root.pace = max(root.pace, other.pace);
  root.bodyCount += other.bodyCount;
  root.touches = root.touches || other.touches;
  root.fluidPace = max(root.fluidPace, other.fluidPace);
  root.pairCount += other.pairCount;
  root.stackSquares += other.stackSquares;
  root.stackPace =
    (root.stackPace * (root.bodyCount - other.bodyCount) + other.stackPace * other.bodyCount) / root.bodyCount;
  root.lastStackPace = max(root.lastStackPace, other.lastStackPace);
  root.rateSquares += other.rateSquares;
  root.isWithParticles = root.isWithParticles || other.isWithParticles;
  root.isCarried = root.isCarried || other.isCarried;
  root.hasJoints = root.hasJoints || other.hasJoints;
  root.isHeld = root.isHeld || other.isHeld;
  root.isFed = root.isFed || other.isFed;
}

function addBodies(): void {
  const awake = rigid.awake;
  rigid.islands.resize(awake.count + 1);
  for (let i = 0; i < awake.count; i++) {
    const body = awake[i];
    const island = clearRecord(rigid.islands[i + 1]);
    island.parent = i + 1;
    island.work = island.bodyCount = 1;
    island.gravity = <f32>body.acceleration.length();
    island.rateSquares = island.gravity / body.shape.reach;
    // A change of substep changes how far contacts give, which would stir a stack that is about to sleep.
    const memory: f32 = body.stillTime > 0 && body.stillTime < SETTLING_TIME ? 1 : RIGID_PACE_MEMORY;
    island.pace = max(body.pace * memory, <f32>(body.fluidRate / SPRING_PHASE));
    island.fluidPace = <f32>(body.fluidRate / STABLE_PHASE);
    island.stackPace = body.stackPace * memory;
    island.lastStackPace = body.stackPace;
    island.isWithParticles = body.isDriven || body.anchorCount > 0;
    island.isCarried = body.carriedIn === world.stepCount;
  }
  for (let i = 0; i < system.carriers.count; i++) {
    const body = system.carriers[i];
    if (body.isAwake) rigid.islands[body.slot].isWithParticles = true;
  }
  for (let i = 0; i < awake.count && world.joints.count > 0; i++) {
    const body = awake[i];
    const assembly = body.assembly;
    if (!assembly) continue;
    unite(body, assembly.nodes[0].body);
    if (body.node > 0) continue;
    const island = islandOf(body);
    island.hasJoints = true;
    island.work += JOINT_WORK * <f32>assembly.joints.count;
    island.pace = max(island.pace, <f32>paceOfAssembly(assembly));
    for (let j = 0; j < assembly.joints.count; j++) {
      const joint = assembly.joints[j];
      noteGround(island, joint.a, joint.b);
      if (joint.motorStrength > 0 && joint.motorSpeed !== 0) island.isFed = true;
    }
  }
}

function noteGround(island: Island, a: Body, b: Body): void {
  if (a.isDynamic && b.isDynamic) return;
  island.isHeld = true;
  if ((a.isDynamic ? b : a).isAwake) island.isFed = true;
}

function addPair(pair: Pair): void {
  const a = pair.a;
  const b = pair.b;
  if (a.isDynamic && b.isDynamic) unite(a, b);
  const body = a.isDynamic ? a : b;
  const island = islandOf(body);
  island.work += 1;
  island.touches = true;
  const gravity = rigid.islands[body.slot].gravity;
  const square = wantedSquare(pair, gravity);
  if (square > island.pace * island.pace) island.pace = sqrt(square);
  if (pair.load > 0 || pair.lastingLoad === 0) island.pairCount += 1;
  island.stackSquares += neededSquare(pair, gravity);
  noteGround(island, a, b);
}

function substepsAt(level: i32): f32 {
  const count: i32 = 1 << level;
  return <f32>count;
}

/** The least level that reaches a pace. */
function levelFor(pace: f32): i32 {
  const count = <i32>min(ceil(pace * rigid.tick - 0.01), substepsAt(MOST_LEVELS));
  return count > 1 ? 32 - clz(count - 1) : 0;
}

/** Small things move in less time, stacks have to stand and corks must not explode, whatever that costs. Beyond that, an island gets what it can pay for. */
function chooseLevel(island: Island, allowance: f32): f32 {
  const bySize: f32 = island.touches ? PACE_BY_SIZE * sqrt(island.rateSquares / island.bodyCount) : 0;
  const forStacks = sqrt(island.stackSquares / max<f32>(island.pairCount, 1));
  island.stackPace = max(max(island.stackPace, forStacks), min(island.lastStackPace, STACK_REBOUND * forStacks));
  const needed = max(min(levelFor(bySize), MOST_NEEDED_LEVEL), levelFor(max(island.stackPace, island.fluidPace)));
  let level = max(needed, levelFor(island.pace));
  while (level > needed && island.work * substepsAt(level) > allowance) level--;
  island.level = world.substeps > 0 ? 0 : level;
  return island.work * (substepsAt(level) - substepsAt(needed));
}

/** The allowance of each falls until their extra work together is within twice the budget of one. */
function chooseLevels(): void {
  const islands = rigid.islands;
  let spent = f32.MAX_VALUE;
  for (let allowance = ISLAND_BUDGET; spent > 2 * ISLAND_BUDGET; allowance /= 2) {
    spent = 0;
    for (let i = 1; i < islands.count; i++) if (islands[i].parent === i) spent += chooseLevel(islands[i], allowance);
  }
}

function clockFor(island: Island): Clock {
  const index = island.isWithParticles || island.isCarried ? 0 : island.level + 1;
  while (rigid.clocks.count <= index) {
    const clock = Clock.create();
    clock.clear(rigid.tick / substepsAt(rigid.clocks.count - 1));
    rigid.clocks.push(clock);
  }
  return rigid.clocks[index];
}

/** Finds the islands, hands them to the clocks and seats their contacts. */
function group(): void {
  if (rigid.isSeated) unseatAll(false);
  addBodies();
  const contacts = rigid.contacts;
  for (let i = 0; i < contacts.count; i++) {
    readAhead(contacts, i);
    if (contacts[i].manifold) addPair(contacts[i]);
  }
  chooseLevels();
  rigid.packsInUse = 0;
  for (let i = 0; i < rigid.clocks.count; i++) rigid.clocks[i].clear(rigid.tick / substepsAt(max(i - 1, 0)));
  for (let i = 0; i < rigid.awake.count; i++) enrol(rigid.awake[i]);
  for (let i = 0; i < contacts.count; i++) seat(contacts[i], changetype<Clock>(clockOf(contacts[i])));
  rigid.isSeated = true;
  rigid.needsGrouping = false;
}

function enrol(body: Body): void {
  if (!body.isDynamic) return;
  const island = islandOf(body);
  const clock = clockFor(island);
  const mover = moverOf(body);
  mover.clock = clock;
  mover.colors = 0;
  mover.hasPartner = false;
  mover.warmVelocity = mover.warmSpin = f32x4.splat(0);
  body.pace = min(island.pace, <f32>(substepsAt(island.level) / rigid.tick));
  body.stackPace = island.stackPace;
  clock.bodies.push(body);
  clock.noise = max(clock.noise, (length(mover.velocity) + length(mover.spin) * body.shape.reach) * 1e-6);
  const assembly = body.assembly;
  if (assembly !== null && body.node === 0) clock.assemblies.push(assembly);
  if (island.parent !== body.slot) return;
  clock.work += island.work;
  clock.pace = max(clock.pace, substepsAt(island.level) / rigid.tick);
}

/** Makes the clocks and packs agree with the contacts, by the least change that will do. */
export function seatContacts(): void {
  const renewed = rigid.renewed;
  for (let i = 0; i < renewed.count && !rigid.needsGrouping; i++) {
    const pair = renewed[i];
    if (pair.manifold === null) continue;
    const clock = clockOf(pair);
    const isShared = pair.a.isDynamic && pair.b.isDynamic;
    if (clock === null || (isShared && moverOf(pair.b).clock !== clock)) {
      rigid.needsGrouping = true;
    } else {
      if (isShared) unite(pair.a, pair.b);
      noteGround(islandOf(pair.a.isDynamic ? pair.a : pair.b), pair.a, pair.b);
      seat(pair, clock);
    }
  }
  renewed.count = 0;
  if (rigid.needsGrouping || !rigid.isSeated) group();
}
