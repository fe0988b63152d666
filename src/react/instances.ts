import { applyProps } from '@react-three/fiber';
import type { Key } from 'react';
import { type BufferGeometry, type InstancedMesh, Object3D } from 'three';
import { invalid } from '../input/error.ts';
import type { Thing } from '../kernel/thing.ts';
import type { Body } from '../rigid/body.ts';
import type { Binding } from '../three/binding.ts';
import type { ObjectBodyOptions } from '../three/rigid/add.ts';
import { writeBody } from './body.ts';
import { isSame, type Options } from './changes.ts';
import { partition } from './events.ts';
import { isTransform, type ObjectProps, readTransform } from './object-props.ts';

/** Where one instance starts, in the mesh's frame, and the options in which it differs from the others. */
export interface InstanceOptions
  extends ObjectBodyOptions,
    Pick<ObjectProps, 'position' | 'rotation' | 'quaternion' | 'scale'> {
  /** What tells it apart when others leave the list. Default: its place in the list. */
  key?: Key;
}

type List = readonly InstanceOptions[] | undefined;

function split(instance: InstanceOptions = {}): [transform: Options, options: Options] {
  if (typeof instance !== 'object' || instance === null)
    throw invalid('InstancedBodies: an instance', instance, 'it must be an object');
  const { key: _, ...props } = instance;
  const [transform, options] = partition(props, isTransform);
  return [readTransform(transform), options];
}

/** Returns the function that has another body go on where this one leaves off. */
function handOver(body: Body): (next: Body) => void {
  if (body.removed) return (next) => next.remove();
  const { position, rotation, velocity, angularVelocity } = body;
  return (next) => Object.assign(next, { position, rotation }, next.type !== 'static' && { velocity, angularVelocity });
}

/** The bodies of one instanced mesh, as a list of instances changes. */
export class Instances {
  mesh: InstancedMesh | undefined;
  readonly #binding: Binding;
  /** A body's last event comes after its removal, when the binding knows it no more. */
  readonly #owned: WeakSet<Thing> = new WeakSet();
  #geometry: BufferGeometry | undefined;
  #shared: Options = {};
  #list: List;
  /** The program's own matrices as they were bound, until the first frame. */
  #bound: ArrayLike<number> | undefined;

  constructor(binding: Binding) {
    this.#binding = binding;
  }

  owns(thing: Thing | undefined): boolean {
    return this.#owned.has(thing as Thing);
  }

  bind(mesh: InstancedMesh, shared: Options, list: List): Body[] {
    [this.mesh, this.#geometry] = [mesh, mesh.geometry];
    this.#place(mesh, shared, list, 0);
    const bodies = this.#binding.addBodies(mesh, (index) => this.#optionsOf(index));
    this.#bound = list ? undefined : mesh.instanceMatrix.array.slice();
    return this.#own(bodies);
  }

  /** Whether the program has placed the instances since they were bound, as the mount effect of a parent does. */
  get isMisplaced(): boolean {
    return this.#bound !== undefined && !isSame(this.#bound, this.mesh?.instanceMatrix.array);
  }

  /** From now on the bodies place the instances. */
  settle(): void {
    this.#bound = undefined;
  }

  release(): void {
    if (this.mesh) this.#binding.remove(this.mesh);
  }

  /** `keys` are the shared options that have changed. Returns `undefined` if one of them is not writable. */
  update(bodies: Body[], mesh: InstancedMesh, shared: Options, list: List, keys: string[]): Body[] | undefined {
    const kept = Math.min(this.#list?.length ?? 0, list?.length ?? 0);
    const isInOrder = !list === !this.#list && isSame(this.#list?.slice(0, kept), list?.slice(0, kept));
    if (!isInOrder || mesh !== this.mesh || mesh.geometry !== this.#geometry || keys.includes('shape')) {
      return this.#rebind(bodies, mesh, shared, list);
    }
    this.#place(mesh, shared, list, kept);
    for (const [i, body] of keys.length > 0 ? bodies.entries() : []) {
      const [, own] = split(list?.[i]);
      const inherited = keys.filter((key) => own[key] === undefined);
      if (!writeBody(body, this.#optionsOf(i), inherited)) return undefined;
    }
    if (mesh.count === bodies.length) return bodies;
    this.#binding.sync();
    return this.#own(Array.from({ length: mesh.count }, (_, i) => this.#binding.thingOf(mesh, i) as Body));
  }

  /** The binding ties a body to an instance's number, so a new order needs new bodies. */
  #rebind(bodies: Body[], mesh: InstancedMesh, shared: Options, list: List): Body[] {
    const before = this.#list;
    const former = new Map(bodies.map((body, i) => [before?.[i]?.key ?? i, [before?.[i], handOver(body)] as const]));
    this.release();
    const made = this.bind(mesh, shared, list);
    for (const [i, body] of made.entries()) {
      const [instance, resume] = former.get(list?.[i].key ?? i) ?? [];
      if (isSame(split(instance)[0], split(list?.[i])[0])) resume?.(body);
    }
    return made;
  }

  #optionsOf(index: number): Options {
    const [, own] = split(this.#list?.[index]);
    const weight = own.mass !== undefined || own.density !== undefined ? { mass: undefined, density: undefined } : {};
    return { ...this.#shared, ...weight, ...own };
  }

  /** Writes the matrices of the instances from `first` on. */
  #place(mesh: InstancedMesh, shared: Options, list: List, first: number): void {
    [this.#shared, this.#list] = [shared, list];
    if (list === undefined) return;
    if (!Array.isArray(list)) throw invalid('InstancedBodies: instances', list, 'it must be an array');
    const room = mesh.instanceMatrix.count;
    if (list.length > room) {
      throw invalid('InstancedBodies: instances.length', list.length, `the mesh was made with room for ${room}`);
    }
    for (let i = first; i < list.length; i++) {
      const object = new Object3D();
      applyProps(object, split(list[i])[0]);
      object.updateMatrix();
      mesh.setMatrixAt(i, object.matrix);
    }
    mesh.count = list.length;
    mesh.instanceMatrix.needsUpdate = true;
  }

  #own(bodies: Body[]): Body[] {
    for (const body of bodies) this.#owned.add(body);
    return bodies;
  }
}
