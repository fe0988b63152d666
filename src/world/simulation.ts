import { HookeanError } from '../input/error.ts';
import { callable, nonNegative, readOptions } from '../input/options.ts';
import type { Archive } from '../kernel/archive.ts';
import { Context, type Recall } from '../kernel/context.ts';
import type { WorldRecord } from '../kernel/generated/bindings.ts';
import type { Space } from '../kernel/space.ts';
import type { Dimension } from '../rigid/dimension.ts';
import { Events } from './events.ts';
import { INTEGRATORS, type IntegratorName, loaderOf, WORLD_RULES } from './settings.ts';
import { Snapshot } from './snapshot.ts';
import { takeStep } from './step.ts';

/** A frame that falls short of a whole step by only this share of one has lost the rest to rounding. */
const ROUNDING = 1e-9;

/** A world's settings and its clock: what steps it, and puts it back. */
export abstract class Simulation<D extends Dimension> {
  readonly #context: Context;
  readonly #events: Events;
  #integrator: IntegratorName = 'verlet';
  #maxSteps: number | undefined;
  /** The time that `advance` has been given but not yet stepped, in steps. A typed array holds it without boxing. */
  readonly #owed: Float64Array = new Float64Array(1);

  /** @internal */
  constructor(space: Space, options: unknown) {
    const { threads, ...given } = readOptions('World', options, {
      gravity: space.vector,
      threads: loaderOf,
      ...WORLD_RULES,
    });
    this.#context = new Context(space, threads);
    this.#events = new Events(this.#context);
    this.#context.keepers.push(this);
    this.#context.world.timeStep = 1 / 60;
    Object.assign(this, { gravity: { x: 0, y: -9.8, z: 0 }, sleep: true }, given);
  }

  /** @internal */
  get context(): Context {
    return this.#context;
  }

  /** @internal As in `world.time`. */
  protected memberName(member: string): string {
    return `world.${member}`;
  }

  /** Seconds simulated so far. */
  get time(): number {
    return this.#context.world.time;
  }

  /** How far into the next step the last `advance` reached, from 0 to 1, for interpolation. */
  get alpha(): number {
    return Math.min(Math.max(this.#owed[0], 0), 1);
  }

  /** m/s². */
  get gravity(): D['vector'] {
    return this.#context.space.showVector(this.#context.world.gravity);
  }
  set gravity(value: D['vectorLike']) {
    const gravity = this.#context.space.vector('world.gravity', value);
    if (!gravity.equals(this.idle('world.gravity').world.gravity, 0)) this.#reconfigure('gravity').gravity = gravity;
  }

  /** s. */
  get timeStep(): number {
    return this.#context.world.timeStep;
  }
  set timeStep(value: number) {
    const timeStep = WORLD_RULES.timeStep('world.timeStep', value);
    const record = this.#reconfigure('timeStep');
    this.#owed[0] = Math.min((this.#owed[0] * record.timeStep) / timeStep, 1);
    record.timeStep = timeStep;
  }

  /** `undefined` leaves the choice to the engine. */
  get substeps(): number | undefined {
    return this.#context.world.substeps || undefined;
  }
  set substeps(value: number | undefined) {
    const substeps = value === undefined ? 0 : WORLD_RULES.substeps('world.substeps', value);
    this.#reconfigure('substeps').substeps = substeps;
  }

  get integrator(): IntegratorName {
    return this.#integrator;
  }
  set integrator(value: IntegratorName) {
    const name = WORLD_RULES.integrator('world.integrator', value);
    this.#reconfigure('integrator').integrator = INTEGRATORS[name];
    this.#integrator = name;
  }

  get sleep(): boolean {
    return this.#context.world.sleep;
  }
  set sleep(value: boolean) {
    const sleep = WORLD_RULES.sleep('world.sleep', value);
    this.#reconfigure('sleep').sleep = sleep;
  }

  /** The most steps that one `advance` takes. */
  get maxSteps(): number {
    return this.#maxSteps ?? Math.min(Math.max(Math.ceil(0.25 / this.timeStep - ROUNDING), 15), 1000);
  }
  set maxSteps(value: number) {
    this.#maxSteps = WORLD_RULES.maxSteps('world.maxSteps', value);
  }

  #reconfigure(member: string): WorldRecord {
    const { world } = this.idle(`world.${member}`);
    world.settingsChanged = true;
    return world;
  }

  /** @internal The context, for a call that a field must not make during a step. */
  protected idle(call: string): Context {
    this.#context.requireIdle(call);
    return this.#context;
  }

  /** Takes exactly one `timeStep`. If a field throws, or a value overflows, the step is undone and the error thrown. */
  step(): void {
    this.#requireOutsideStep('step');
    this.#simulate();
    this.#context.refreshOutputs();
    this.#events.deliver();
  }

  /**
   * Takes as many whole steps as a frame of this many seconds has earned, and returns their number. Time past
   * `maxSteps` is dropped, so that a tab that was hidden carries on from where it was. `beforeStep` is called ahead of
   * each step, with the number still to take, which is 1 for the last.
   */
  advance(seconds: number, beforeStep?: (stepsLeft: number) => void): number {
    this.#requireOutsideStep('advance');
    if (beforeStep !== undefined) callable('advance: beforeStep', beforeStep);
    const owed = this.#owed[0] + nonNegative('advance: seconds', seconds) / this.timeStep;
    const earned = Math.floor(owed + ROUNDING);
    const steps = seconds > 0 ? Math.min(earned, this.maxSteps) : 0;
    if (seconds > 0) this.#owed[0] = owed - earned;
    try {
      for (let i = 0; i < steps; i++) {
        beforeStep?.(steps - i);
        this.#simulate();
        this.#events.deliver();
      }
    } finally {
      this.#context.refreshOutputs();
    }
    return steps;
  }

  /** The whole world as it is now. Give an old snapshot to use its memory again; it then stands for the present. */
  snapshot(reused?: Snapshot): Snapshot {
    const context = this.idle('snapshot');
    return (reused === undefined ? Snapshot.empty(context) : Snapshot.read('snapshot: reused', reused, context)).take();
  }

  /**
   * Puts the world back to the last bit. What was added since is removed, and what was removed is back, with the same
   * handles. Listeners and `userData` stay as they are.
   */
  restore(snapshot: Snapshot): void {
    this.#requireOutsideStep('restore');
    Snapshot.read('restore: snapshot', snapshot, this.#context).restore();
    this.#context.refreshOutputs();
  }

  /** @internal */
  exchange(archive: Archive): void {
    const [maxSteps, owed] = archive.value([this.#maxSteps ?? 0, this.#owed[0]]);
    this.#maxSteps = maxSteps || undefined;
    this.#owed[0] = owed;
  }

  /** @internal */
  owe(steps: number): void {
    this.#owed[0] = steps;
  }

  /** @internal */
  remember(recalls: Recall[]): void {
    const settings = [this.#integrator, this.#maxSteps, this.#owed[0]] as const;
    recalls.push(() => {
      [this.#integrator, this.#maxSteps, this.#owed[0]] = settings;
    });
  }

  /** 13 hexadecimal digits that depend on the time, and on every bit of every position and velocity. */
  hash(): string {
    return this.idle('hash').kernel.digestState().toString(16).padStart(13, '0');
  }

  #requireOutsideStep(call: string): void {
    this.#context.requireIdle(call);
    if (this.#events.isDelivering)
      throw new HookeanError('busy', `${call}: a listener cannot step or restore the world`);
  }

  #simulate(): void {
    this.#events.collect(takeStep(this.#context, this.#integrator));
  }
}
