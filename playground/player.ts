import type { Threads } from 'hookean/threads';
import { triangleCount } from '../scenes/mesh.ts';
import type { Scene } from '../scenes/scene.ts';
import { type Address, readAddress } from './address.ts';
import { Drawing } from './diagrams/drawing.ts';
import type { Exhibit } from './gallery/exhibit.ts';
import { fitted } from './gallery/fit.ts';
import { MODELS, type ModelExhibit } from './gallery/models.ts';
import type { Recording } from './measure/recording.ts';
import type { Model } from './models/prepare.ts';
import { replayBuild } from './models/replay.ts';
import { sceneBuilder } from './models/workers.ts';
import { clearMessage, hideProgress, showError, showMessage, showProgress } from './page/message.ts';
import type { Screens, Showing } from './runs/showing.ts';
import { start } from './runs/start.ts';

/** ms. A scene that takes longer to build than the first is not rebuilt while a slider moves; than the second, it says so. */
const QUICK = 40;
const SLOW = 300;

/** Starts, stops and replaces what is on the screen. */
export class Player {
  address: Address = readAddress('');
  /** The user's mesh, which all the exhibits that take one share. */
  model: Model | undefined;
  showing: Showing | undefined;
  isPaused: boolean = false;
  /** 1 for full speed. */
  rate: number = 1;
  /** For the worlds that are made from now on. */
  threads: Threads | undefined;
  /** Whether a scene that has an end starts over there. Otherwise it pauses, with its plots whole. */
  #repeats: boolean = true;
  readonly #screens: Screens;
  readonly #onStart: (showing: Showing, exhibit: Exhibit) => void;
  /** s. */
  #end: number = Infinity;
  /** Without Repeat, a run is held at its end until the user plays it on. */
  #ending: 'ahead' | 'held' | 'passed' = 'ahead';
  /** The run that Repeat has last replaced. */
  #wholeRun: Recording | undefined;
  #buildTime: number = 0;
  /** The restart that is under way, while the last scene runs on. A later one takes its place. */
  #pending: object | undefined;

  constructor(screens: Screens, onStart: (showing: Showing, exhibit: Exhibit) => void) {
    this.#screens = screens;
    this.#onStart = onStart;
  }

  /** What to export: the last whole run, unless there is none or the user has had a hand in the present one. */
  get recording(): Recording | undefined {
    return (
      (this.showing?.isTouched || this.#ending !== 'ahead' ? undefined : this.#wholeRun) ?? this.showing?.recording
    );
  }

  open(address: Address): Promise<void> {
    this.address = address;
    this.isPaused = false;
    this.#buildTime = 0;
    return this.restart();
  }

  /** `isFinal` is false while the slider is still held. A diagram follows its values by itself. */
  valuesChanged(isFinal: boolean): void {
    if (!(this.showing instanceof Drawing) && (isFinal || this.#buildTime < QUICK)) this.restart();
  }

  async restart(): Promise<void> {
    const { name, exhibit } = this.address;
    const model = name in MODELS ? this.model : undefined;
    const ticket = {};
    this.#pending = ticket;
    const scene = model && (await this.#sceneOf(model, ticket).catch((error: Error) => error));
    if (!model && this.#buildTime > SLOW) await showProgress('Building the scene…', 0.5);
    if (this.#pending !== ticket) return;
    this.#pending = undefined;
    this.#wholeRun = undefined;
    // That pause was not the user's.
    if (this.#ending === 'held') this.isPaused = false;
    clearMessage();
    try {
      if (model && scene) this.#startModel(MODELS[name], model, scene);
      else this.#start(exhibit);
    } catch (error) {
      this.setPaused(true);
      showError('Cannot start the scene', error);
    }
    hideProgress();
  }

  /** There is none if a later restart has taken the place of this one. */
  async #sceneOf(model: Model, ticket: object): Promise<Scene<object> | undefined> {
    const { name, values } = this.address;
    const text = `Turning ${model.name} into ${MODELS[name].becomes}…`;
    showProgress(text, 0.5);
    // A slider may move in the meantime.
    const order = { name, mesh: model.mesh, values: { ...values } };
    const results = await sceneBuilder.run(order);
    if (!results || this.#pending !== ticket) return undefined;
    const scene = replayBuild(order, results, { threads: this.threads });
    // Its picture takes as long to make, and so has a frame of its own.
    await showProgress(text, 0.9);
    return scene;
  }

  #startModel(exhibit: ModelExhibit, { name, mesh, triangles }: Model, scene: Scene<object> | Error): void {
    try {
      if (scene instanceof Error) throw scene;
      // Preparing it again every few seconds would be a nuisance.
      this.#start({ ...exhibit, scene, duration: undefined });
      this.#buildTime = Math.max(this.#buildTime, QUICK);
      const kept = triangleCount(mesh) < triangles ? `, simplified to ${triangleCount(mesh)}` : '';
      showMessage(`${name}: ${triangles} ${triangles === 1 ? 'triangle' : 'triangles'}${kept}, as ${exhibit.becomes}`);
    } catch (error) {
      this.#start({ ...exhibit, duration: undefined });
      showError(`Cannot make ${exhibit.becomes} of ${name}`, error, `${exhibit.advice} This is the built-in shape.`);
    }
  }

  #start(listed: Exhibit): void {
    const exhibit = fitted(listed, this.address.values);
    const began = performance.now();
    const [last, next] = [this.showing, start(exhibit, this.address, this.#screens, { threads: this.threads })];
    this.#buildTime = performance.now() - began;
    this.#end = exhibit.duration ?? Infinity;
    this.#ending = 'ahead';
    this.showing = next;
    this.#onStart(next, exhibit);
    // While the last one's materials live, the new ones share their shaders and need not compile their own.
    this.#render();
    last?.dispose?.();
  }

  /** Asking for it again also takes up a run that has ended, or that the user has had a hand in. */
  setRepeats(repeats: boolean): void {
    this.#repeats = repeats;
    if (!repeats || !this.showing) return;
    this.showing.isTouched = false;
    if (this.#ending !== 'ahead') this.setPaused(false);
  }

  setPaused(isPaused: boolean): void {
    if (this.#ending === 'held') this.#ending = 'passed';
    this.isPaused = isPaused;
    if (isPaused) this.showing?.pacer?.settle();
  }

  step(): void {
    this.setPaused(true);
    this.#simulate(() => this.showing?.pacer?.step());
  }

  frame(seconds: number): void {
    const { pacer, isTouched } = this.showing ?? {};
    if (pacer && !this.isPaused) {
      this.#simulate(() => pacer.play(seconds, this.rate));
      if (pacer.time >= this.#end && !isTouched && !this.#pending) this.#finishRun();
    }
    this.#render();
  }

  #finishRun(): void {
    if (this.#repeats) {
      this.#wholeRun = this.showing?.recording;
      // Unlike a restart, this leaves the page's message, which may be about a file.
      this.#simulate(() => this.#start(this.address.exhibit));
    } else if (this.#ending === 'ahead') {
      this.setPaused(true);
      this.#ending = 'held';
    }
  }

  #simulate(move: () => void): void {
    try {
      move();
    } catch (error) {
      this.isPaused = true;
      showError('The simulation stopped', error);
    }
  }

  #render(): void {
    this.#screens.overlay.clear();
    this.showing?.render(this.address.layers);
    this.#screens.overlay.finish();
  }
}
