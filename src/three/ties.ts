import type { Object3D } from 'three';
import type { Thing } from '../kernel/thing.ts';
import { InstancesTie } from './rigid/instances-tie.ts';
import type { Tie } from './tie.ts';

interface Entry {
  readonly tie: Tie;
  /** How many parents its object had when it was bound. */
  readonly depth: number;
  undo: ((tie: Tie) => void) | undefined;
}

/** All of a binding's ties, parents first, since a child is placed in its parent's frame. */
export class Ties {
  readonly #entries: Entry[] = [];
  readonly #byObject: Map<Object3D, Entry> = new Map();
  readonly #byThing: Map<Thing, Entry> = new Map();

  /** Shows it at once. `undo` is called when it ends. */
  add(tie: Tie, undo?: (tie: Tie) => void): Tie {
    let depth = 0;
    tie.object.traverseAncestors(() => depth++);
    const entry = { tie, depth, undo };
    this.#entries.splice(this.#entries.findLastIndex((other) => other.depth <= depth) + 1, 0, entry);
    for (const object of [tie.object, ...(tie.meshes ?? [])]) this.#byObject.set(object, entry);
    for (const thing of tie.things) if (!this.#byThing.has(thing)) this.#byThing.set(thing, entry);
    tie.show(1);
    return tie;
  }

  /** A tie whose things have been removed since the last frame ends now. */
  has(object: Object3D): boolean {
    const entry = this.#byObject.get(object);
    if (entry && isOver(entry.tie)) this.remove(object);
    return this.#byObject.has(object);
  }

  /** Frees an object to be bound again, if it has no things left. Returns whether it is free. */
  vacate(object: Object3D): boolean {
    const entry = this.#byObject.get(object);
    // Things that are back stay in the world, for the next call to take.
    if (entry?.tie.isRevived) entry.undo = undefined;
    if (entry?.tie.isRevived || entry?.tie.things.every(isRemoved)) this.remove(object);
    return !this.#byObject.has(object);
  }

  of(object: Object3D): Tie | undefined {
    return this.has(object) ? this.#byObject.get(object)?.tie : undefined;
  }

  objectOf(thing: Thing): Object3D | undefined {
    return this.#byThing.get(thing)?.tie.object;
  }

  thingOf(object: Object3D, instance: number): Thing | undefined {
    const tie = this.#byObject.get(object)?.tie;
    if (tie) return tie.things[tie instanceof InstancesTie ? instance : 0];
    return object.parent ? this.thingOf(object.parent, instance) : undefined;
  }

  beforeStep(stepsLeft: number, alpha: number): void {
    for (let i = 0; i < this.#entries.length; i++) {
      this.#resize(this.#entries[i]);
      this.#entries[i].tie.beforeStep?.(stepsLeft, alpha);
    }
  }

  #resize(entry: Entry): void {
    const changed = entry.tie.resize?.();
    if (!changed) return;
    for (const thing of changed) {
      if (thing.removed) this.#byThing.delete(thing);
      else this.#byThing.set(thing, entry);
    }
  }

  show(alpha: number): void {
    for (let i = 0; i < this.#entries.length; i++) this.#resize(this.#entries[i]);
    this.#sweep();
    for (let i = 0; i < this.#entries.length; i++) this.#entries[i].tie.show(alpha);
  }

  /** Ends the ties whose things have all been removed. */
  #sweep(): void {
    for (let i = this.#entries.length - 1; i >= 0; i--) {
      const { tie } = this.#entries[i];
      if (!isOver(tie)) continue;
      // Its last instances have yet to be hidden.
      if (tie instanceof InstancesTie) tie.show(1);
      this.#end(i);
    }
  }

  remove(object: Object3D): void {
    const entry = this.#byObject.get(object);
    if (entry) this.#end(this.#entries.indexOf(entry));
  }

  clear(): void {
    while (this.#entries.length > 0) this.#end(this.#entries.length - 1);
  }

  #end(index: number): void {
    const entry = this.#entries[index];
    const { tie } = entry;
    entry.undo?.(tie);
    tie.release?.();
    this.#entries.splice(index, 1);
    for (const object of [tie.object, ...(tie.meshes ?? [])]) this.#byObject.delete(object);
    for (const thing of tie.things) if (this.#byThing.get(thing) === entry) this.#byThing.delete(thing);
  }
}

function isOver({ canGrow, things }: Tie): boolean {
  return !canGrow && things.every(isRemoved);
}

function isRemoved({ removed }: Thing): boolean {
  return removed;
}
