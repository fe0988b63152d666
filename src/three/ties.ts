import type { Object3D } from 'three';
import type { Thing } from '../kernel/thing.ts';
import { InstancesTie } from './rigid/instances-tie.ts';
import type { Tie } from './tie.ts';

interface Entry {
  readonly tie: Tie;
  /** How many parents its object had when it was bound. */
  readonly depth: number;
  readonly undo: ((tie: Tie) => void) | undefined;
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

  /** A tie whose things have been removed since the last frame ends now, so that its object can be bound again. */
  has(object: Object3D): boolean {
    if (this.#byObject.get(object)?.tie.things.every(isRemoved)) this.remove(object);
    return this.#byObject.has(object);
  }

  objectOf(thing: Thing): Object3D | undefined {
    return this.#byThing.get(thing)?.tie.object;
  }

  thingOf(object: Object3D, instance: number): Thing | undefined {
    const things = this.#byObject.get(object)?.tie.things;
    if (things) return things[things.length > 1 ? instance : 0];
    return object.parent ? this.thingOf(object.parent, instance) : undefined;
  }

  beforeStep(stepsLeft: number): void {
    for (let i = 0; i < this.#entries.length; i++) this.#entries[i].tie.beforeStep?.(stepsLeft);
  }

  show(alpha: number): void {
    this.#sweep();
    for (let i = 0; i < this.#entries.length; i++) this.#entries[i].tie.show(alpha);
  }

  /** Ends the ties whose things have all been removed. */
  #sweep(): void {
    for (let i = this.#entries.length - 1; i >= 0; i--) {
      const { tie } = this.#entries[i];
      if (!tie.things.every(isRemoved)) continue;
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

function isRemoved({ removed }: Thing): boolean {
  return removed;
}
