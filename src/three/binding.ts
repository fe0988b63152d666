import type { InstancedMesh, Material, Mesh, Object3D, Points } from 'three';
import { Character } from '../characters/character.ts';
import type { Cloth } from '../deformables/cloth.ts';
import type { Emitter } from '../emitters/emitter.ts';
import { HookeanError, invalid, refusal } from '../input/error.ts';
import { callable, listOf } from '../input/options.ts';
import { refuseAssignments } from '../kernel/read-only.ts';
import { member, type Thing } from '../kernel/thing.ts';
import { Particle } from '../particles/particle.ts';
import { Body } from '../rigid/body.ts';
import type { SoftBody } from '../solids/soft-body.ts';
import type { Vehicle } from '../vehicles/vehicle.ts';
import type { World } from '../world/world.ts';
import { addObjectCharacter, CharacterTie, type ObjectCharacterOptions } from './character.ts';
import { Clock } from './clock.ts';
import { type Drawable, draw, isDrawable, plainMaterial } from './draw.ts';
import { readInstanced, readMaterial, readObject, readWorld } from './input.ts';
import { type Piece, piecesOf, placesOf, refreshMatrices, requireInvertible } from './pieces.ts';
import { Ragdoll, type RagdollOptions } from './ragdoll/ragdoll.ts';
import { addInstanceBodies, addObjectBody, type ObjectBodyOptions, refitObjectBody } from './rigid/add.ts';
import { frameOf } from './rigid/frame.ts';
import { InstancesTie } from './rigid/instances-tie.ts';
import { ObjectTie } from './rigid/object-tie.ts';
import { addSurface, type ObjectClothOptions, type ObjectSoftBodyOptions } from './surface/add.ts';
import { Ties } from './ties.ts';
import { addObjectVehicle, type ObjectVehicleOptions } from './vehicle/add.ts';

export type { Drawable };

const isMover = (value: unknown): value is Body | Particle => value instanceof Body || value instanceof Particle;
const isCharacter = (value: unknown): value is Character => value instanceof Character;
const isParticle = (value: unknown): value is Particle => value instanceof Particle;

/** Joins a world to three.js objects, and keeps them in step. One unit of the scene is one metre. */
export class Binding {
  readonly #world: World;
  readonly #ties: Ties = new Ties();
  /** Replaced and never changed, so that a listener can end itself. */
  #listeners: readonly { call(): void }[] = [];
  readonly #clock: Clock = new Clock();
  readonly #beforeStep = (stepsLeft: number): void => {
    const listeners = this.#listeners;
    for (let i = 0; i < listeners.length; i++) listeners[i].call();
    this.#ties.beforeStep(stepsLeft, this.world.alpha);
  };

  constructor(world: World) {
    this.#world = readWorld('Binding: world', world);
  }

  /** The world that it steps. Add forces, joints and anything else to it as usual. */
  get world(): World {
    return this.#world;
  }

  /** @internal */
  protected memberName(member: string): string {
    return `binding.${member}`;
  }

  /** Makes one cloth of all the meshes in an object, as they stand in the world. */
  addCloth(object: Object3D, options: ObjectClothOptions = {}): Cloth {
    return this.#addSurface('addCloth', object, options) as Cloth;
  }

  /** Makes one soft body of all the meshes in an object, which must enclose a volume. */
  addSoftBody(object: Object3D, options: ObjectSoftBodyOptions = {}): SoftBody {
    return this.#addSurface('addSoftBody', object, options) as SoftBody;
  }

  #addSurface(call: 'addCloth' | 'addSoftBody', object: Object3D, options: unknown): Thing {
    const pieces = piecesOf(`${call}: object`, this.#free(`${call}: object`, object), this.#ties);
    return this.#ties.add(addSurface(call, this.world, object, pieces, options), removeThings).things[0];
  }

  /** Makes one rigid body of all the meshes in an object. A static or kinematic one goes where you move the object. */
  addBody(object: Object3D, options: ObjectBodyOptions = {}): Body {
    refreshMatrices(this.#free('addBody: object', object));
    const pieces = (): Piece[] => piecesOf('addBody: object', object, this.#ties);
    const { body, rest } = addObjectBody(this.world, object.matrixWorld, pieces, options);
    this.#ties.add(new ObjectTie(object, body, rest, true), removeThings);
    return body;
  }

  /** Fits the shape of an object's body again, after a change to its meshes or its scale. It keeps its density and its joints. */
  refit(object: Object3D, shape: ObjectBodyOptions['shape'] = 'auto'): void {
    const tie = this.#ties.of(readObject('refit: object', object));
    if (!(tie instanceof ObjectTie && tie.ownBody)) throw refusal('refit: object must be one that addBody was given');
    refreshMatrices(object);
    const others = { has: (child: Object3D): boolean => child !== object && this.#ties.has(child) };
    const pieces = (): Piece[] => piecesOf('refit: object', object, others);
    tie.setRest(refitObjectBody(tie.ownBody, object.matrixWorld, pieces, shape));
  }

  /**
   * Makes a rigid body of each instance, where its matrix puts it. A function gives each its own options.
   * A static or kinematic one goes where you move its instance. Bodies come and go with the mesh's `count`.
   */
  addBodies(mesh: InstancedMesh, options: ObjectBodyOptions | ((instance: number) => ObjectBodyOptions) = {}): Body[] {
    this.#free('addBodies: mesh', readInstanced('addBodies: mesh', mesh));
    return [...this.#ties.add(addInstanceBodies(this.world, mesh, options), removeThings).things] as Body[];
  }

  /** Makes a character of an object, as tall and as wide as its meshes. It moves the object, and leaves turning it to you. */
  addCharacter(object: Object3D, options: ObjectCharacterOptions = {}): Character {
    refreshMatrices(this.#free('addCharacter: object', object));
    const pieces = (): Piece[] => piecesOf('addCharacter: object', object, this.#ties);
    return this.#ties.add(addObjectCharacter(this.world, object, pieces, options), removeThings).things[0] as Character;
  }

  /** Makes jointed bodies for a SkinnedMesh, or for the one figure in an object. Other meshes on its bones count too. */
  addRagdoll(object: Object3D, options: RagdollOptions = {}): Ragdoll {
    return new Ragdoll(this.world, this.#ties, this.#free('addRagdoll: object', object), options);
  }

  /** Makes a vehicle of an object that faces its own +z. Its chassis is one body of all the meshes but the wheels. */
  addVehicle(object: Object3D, options: ObjectVehicleOptions): Vehicle {
    const tie = addObjectVehicle(this.world, this.#free('addVehicle: object', object), this.#ties, options);
    return this.#ties.add(tie, removeThings).things[1] as Vehicle;
  }

  /** Has an object go where a body or particle of the world does, at the scale that it has. Its origin goes to a character's feet. */
  follow(object: Object3D, thing: Body | Particle | Character): void;
  /** The same for each instance of a mesh. */
  follow(mesh: InstancedMesh, things: readonly (Body | Particle)[]): void;
  follow(object: Object3D, subject: unknown): void {
    refreshMatrices(this.#free('follow: object', object));
    const mover = member(this.world.context, 'a body or a particle', isMover);
    requireInvertible('follow: object', object.matrixWorld);
    if (subject instanceof Character) {
      const character = member(this.world.context, 'a character', isCharacter)('follow: thing', subject);
      this.#ties.add(new CharacterTie(object, character, 0));
      return;
    }
    if (!Array.isArray(subject)) {
      this.#ties.add(new ObjectTie(object, mover('follow: thing', subject), frameOf(object.matrixWorld).rest));
      return;
    }
    const mesh = readInstanced('follow: object', object);
    const things = listOf(mover)('follow: things', subject);
    if (things.length !== mesh.count) {
      throw invalid('follow: things.length', things.length, `the mesh has a count of ${mesh.count}`);
    }
    const instances = placesOf(mesh).map((matrix, i) => ({ thing: things[i], rest: frameOf(matrix).rest }));
    this.#ties.add(new InstancesTie(mesh, instances));
  }

  /** Makes an object that shows a thing of the world, for you to add to the scene. It leaves when the thing is removed. */
  draw(thing: Exclude<Drawable, Emitter>, material?: Material): Mesh;
  /** A ball for each particle. */
  draw(particles: readonly Particle[], material?: Material): InstancedMesh;
  /** A point for each of an emitter's particles. */
  draw(emitter: Emitter, material?: Material): Points;
  draw(given: unknown, material?: Material): Object3D {
    const { context } = this.world;
    const kinds =
      'a body, particle, rope, cloth, soft body, liquid, emitter, character or vehicle, or an array of particles';
    const subject = Array.isArray(given)
      ? listOf(member(context, 'a particle', isParticle))('draw: particles', given)
      : member(context, kinds, isDrawable)('draw: thing', given);
    const used = material === undefined ? plainMaterial(subject) : readMaterial('draw: material', material);
    return this.#ties.add(draw(subject, used), ({ object, meshes = [] }) => {
      for (const mesh of [object.removeFromParent(), ...meshes]) (mesh as Mesh).geometry.dispose();
      if ('isInstancedMesh' in object) (object as InstancedMesh).dispose();
      if (material === undefined) used.dispose();
    }).object;
  }

  #free(name: string, object: unknown): Object3D {
    if (this.#ties.vacate(readObject(name, object))) return object as Object3D;
    throw new HookeanError('invalid-argument', `${name} is bound already; call remove(object) first`);
  }

  /**
   * Steps the world through a frame of this many seconds, moves every object, and returns the number of steps. With no
   * argument it keeps time by itself, and goes into slow motion if the machine cannot keep up.
   */
  advance(seconds?: number): number {
    const { world } = this;
    try {
      if (seconds !== undefined) return world.advance(seconds, this.#beforeStep);
      return this.#clock.end(world.advance(this.#clock.begin(world.timeStep), this.#beforeStep));
    } finally {
      this.sync();
    }
  }

  /** Moves every object without stepping, as after a change in a pause or your own `world.step()`. */
  sync(): void {
    this.#ties.show(this.world.alpha);
  }

  /** Calls the listener ahead of each step that `advance` takes, as `applyForce` needs. Returns a function that ends that. */
  beforeStep(listener: () => void): () => void {
    const entry = { call: callable<() => void>('beforeStep: listener', listener) };
    this.#listeners = [...this.#listeners, entry];
    return () => {
      this.#listeners = this.#listeners.filter((other) => other !== entry);
    };
  }

  /** The object that shows a thing, such as the target of a ray or an event. */
  objectOf(thing: Thing): Object3D | undefined {
    return this.#ties.objectOf(thing);
  }

  /** The thing that moves an object or its nearest bound parent. Of an instanced mesh, give the instance's number too. */
  thingOf(object: Object3D, instance: number = 0): Drawable | undefined {
    return this.#ties.thingOf(readObject('thingOf: object', object), instance) as Drawable | undefined;
  }

  /** Undoes the call that took or made an object. What `add…` made leaves the world. A second call does nothing. */
  remove(object: Object3D): void {
    this.#ties.remove(readObject('remove: object', object));
  }

  /** Removes every object, and ends the listeners. */
  dispose(): void {
    this.#ties.clear();
    this.#listeners = [];
  }
}

refuseAssignments(Binding);

function removeThings({ things }: { things: readonly Thing[] }): void {
  for (const thing of things) thing.remove();
}
