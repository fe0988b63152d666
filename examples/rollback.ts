// npx tsx examples/rollback.ts
// Two players push a ball each into a pile. Only inputs cross the network, and they arrive late, so each peer guesses the
// other's, and rolls back when it has guessed wrong. The second peer joins in the middle of the game.
import { type Body, type Snapshot, World } from 'hookean';

/** In steps. */
const LATENCY = 6;
const JOINS_AT = 70;
const ENDS_AT = 300;

/** The direction of a player's push: −1, 0 or 1. */
type Input = number;

function createLevel(): World {
  const world = new World();
  world.addBody({ type: 'static', shape: { type: 'plane' } });
  for (let i = 0; i < 24; i++) {
    const position = [0.55 * (i % 3) - 0.5, 0.3 + 0.6 * Math.floor(i / 3), 0.03 * i - 0.3];
    world.addBody({ shape: { type: 'box', size: [0.5, 0.5, 0.5] }, position, mass: 5 });
  }
  for (const player of [0, 1]) {
    const position = [6 * player - 3, 0.4, 0];
    world.addBody({ shape: { type: 'sphere', radius: 0.4 }, position, mass: 40, userData: { player } });
  }
  return world;
}

function controller(player: number, step: number): Input {
  if (player === 1 && step < JOINS_AT + LATENCY) return 0;
  return ((Math.floor(step / (37 + 16 * player)) + 2 - 2 * player) % 3) - 1;
}

class Peer {
  readonly world: World;
  readonly #balls: Body[];
  /** Each player's inputs by step, as far as they are known. */
  readonly #inputs: Input[][] = [[], []];
  /** A ring of the world before each of the latest steps. */
  readonly #snapshots: Snapshot[] = [];
  step: number;
  rollbacks: number = 0;

  constructor(world: World, step: number) {
    this.world = world;
    this.step = step;
    // Handles do not cross the network, but `userData` and `id` do.
    this.#balls = world.bodies.filter((body) => body.userData?.player !== undefined);
  }

  /** The guess is that a player goes on as they were. */
  #inputOf(player: number, step: number): Input {
    return this.#inputs[player][step] ?? this.#inputs[player].at(-1) ?? 0;
  }

  advanceTo(end: number): void {
    for (; this.step < end; this.step++) {
      const slot = this.step % (2 * LATENCY);
      this.#snapshots[slot] = this.world.snapshot(this.#snapshots[slot]);
      for (const [player, ball] of this.#balls.entries())
        ball.applyForce([400 * this.#inputOf(player, this.step), 0, 0]);
      this.world.step();
    }
  }

  receive(player: number, step: number, input: Input): void {
    const wasWrong = step < this.step && input !== this.#inputOf(player, step);
    this.#inputs[player][step] = input;
    if (!wasWrong) return;
    const present = this.step;
    this.world.restore(this.#snapshots[step % (2 * LATENCY)]);
    this.step = step;
    this.advanceTo(present);
    this.rollbacks++;
  }
}

const peers = [new Peer(createLevel(), 0)];
/** What arrives at each step. */
const network: (() => void)[][] = Array.from({ length: ENDS_AT + LATENCY + 1 }, () => []);

for (let step = 0; step < network.length; step++) {
  if (step === JOINS_AT) {
    // The host has guessed nothing yet. With more players it would restore the last step whose inputs it all has.
    const bytes = peers[0].world.toBytes();
    console.log(`bytes sent to the late joiner: ${bytes.length}`);
    network[step + LATENCY].push(() => peers.push(new Peer(World.fromBytes(bytes), JOINS_AT)));
  }
  for (const deliver of network[step]) deliver();
  if (step >= ENDS_AT) continue;
  for (const [player, peer] of peers.entries()) {
    const input = controller(player, step);
    peer.receive(player, step, input);
    if (step >= JOINS_AT) network[step + LATENCY].push(() => peers[1 - player].receive(player, step, input));
    peer.advanceTo(step + 1);
  }
}

// The same game with no network.
const alone = new Peer(createLevel(), 0);
for (let step = 0; step < ENDS_AT; step++) {
  for (const player of [0, 1]) alone.receive(player, step, controller(player, step));
  alone.advanceTo(step + 1);
}

for (const [name, peer] of Object.entries({ host: peers[0], joiner: peers[1], alone }))
  console.log(`${name}: ${peer.rollbacks} rollbacks, hash ${peer.world.hash()}`);
