import type { Object3D } from 'three';
import { HookeanError, invalid, refusal } from '../../input/error.ts';
import { anything, fraction, limited, listOf, positive, readOptions } from '../../input/options.ts';
import { refuseAssignments } from '../../kernel/read-only.ts';
import type { Body } from '../../rigid/body.ts';
import { COLLIDER_RULES, type ColliderOptions } from '../../rigid/collider.ts';
import type { Joint } from '../../rigid/joint.ts';
import type { World } from '../../world/world.ts';
import { FIGURES } from '../drag/figures.ts';
import type { Ties } from '../ties.ts';
import { Drive } from './drive.ts';
import { Figure } from './figure.ts';
import { divide } from './parts.ts';
import { RagdollTie } from './ragdoll-tie.ts';
import { figureOf, Rig } from './rig.ts';

/** The options of a collider, and `userData`, go to each of its bodies. */
export interface RagdollOptions extends ColliderOptions {
  /** kg, of the whole figure, shared out by volume. Default: that of as much water. */
  mass?: number;
  /** From 0, which is limp, to 1, which follows the animation. Default 0. */
  strength?: number;
  /** The bones that get bodies, or their names. The topmost with any skin always does. Default: those with enough skin. */
  bones?: Iterable<Object3D | string>;
  userData?: unknown;
}

/** A skinned figure whose bones are moved by jointed bodies. */
export class Ragdoll {
  readonly #tie: RagdollTie;
  readonly #ties: Ties;

  /** Only a binding makes one. */
  constructor(...internal: never);
  /** @internal */
  constructor(world: World, ties: Ties, object: Object3D, options: unknown);
  constructor(world: World, ties: Ties, object: Object3D, options: unknown) {
    const name = 'addRagdoll: object';
    world.context.requireIdle('addRagdoll');
    const rig = new Rig(name, figureOf(name, object, ties));
    const rules = {
      mass: (name: string, value: unknown): number => limited(name, positive(name, value), 1e15, 1e-9),
      strength: fraction,
      bones: listOf((name, value) => rig.nodes[nodeOf(rig, name, value)]),
      ...COLLIDER_RULES,
      userData: anything,
    };
    const { mass, strength = 0, bones, ...rest } = readOptions('addRagdoll', options, rules);
    const { parts, size } = divide(name, rig, bones);
    if (!parts.every(({ node }) => ties.vacate(rig.nodes[node])))
      throw refusal(`${name} has bones that are bound already`);

    const figure = new Figure(world, rig, parts, mass, rest);
    for (const body of figure.bodies) FIGURES.set(body, figure.bodies);
    this.#ties = ties;
    this.#tie = new RagdollTie(object, figure, new Drive(figure, size, strength));
    ties.add(this.#tie, () => {
      for (const body of figure.bodies) body.remove();
    });
  }

  /** @internal */
  protected memberName(member: string): string {
    return `ragdoll.${member}`;
  }

  #read(member: string): RagdollTie {
    if (this.removed) throw new HookeanError('removed', `${this.memberName(member)}: the ragdoll has been removed`);
    return this.#tie;
  }

  #edit(member: string): RagdollTie {
    this.#tie.figure.world.context.requireIdle(this.memberName(member));
    return this.#read(member);
  }

  /** From 0, which is limp, to 1, which follows the animation. */
  get strength(): number {
    return this.#read('strength').drive.strength;
  }

  set strength(value: number) {
    this.#edit('strength').drive.strength = fraction('ragdoll.strength', value);
  }

  /** A new array. The root comes first, and each body after the one that it is joined to. */
  get bodies(): Body[] {
    return this.#read('bodies').things.filter(({ removed }) => !removed);
  }

  /** The ball joint that holds each body but the root, as its `b`. */
  get joints(): Joint[] {
    return this.#read('joints')
      .figure.sockets.map(({ joint }) => joint)
      .filter(({ removed }) => !removed);
  }

  /** kg. */
  get mass(): number {
    return this.#read('mass').things.reduce((sum, body) => sum + (body.removed ? 0 : body.mass), 0);
  }

  /** The body that moves a bone, which may be given by its name. That of a finger is the hand's. */
  bodyOf(bone: Object3D | string): Body {
    const { rig, parts, bodies } = this.#read('bodyOf').figure;
    const partOf = (node: number): number => {
      const part = parts.findIndex((part) => part.node === node);
      return node < 0 ? 0 : part < 0 ? partOf(rig.parents[node]) : part;
    };
    return bodies[partOf(nodeOf(rig, 'ragdoll.bodyOf: bone', bone))];
  }

  /** The bone that a body stands for, such as the target of a ray, if the body is one of its own. */
  boneOf(body: unknown): Object3D | undefined {
    const { rig, parts, bodies } = this.#read('boneOf').figure;
    return rig.nodes[parts[bodies.indexOf(body as Body)]?.node];
  }

  /** Puts it in the animation's pose at once, at rest, as after the model has been moved far. */
  reset(): void {
    const { figure, drive } = this.#edit('reset');
    figure.reset();
    drive.restart();
  }

  /** Whether it has left its world. */
  get removed(): boolean {
    return this.#tie.isReleased || this.#tie.things.every(({ removed }) => removed);
  }

  /** Takes its bodies out of the world, and has the bones show the animation again. A second call does nothing. */
  remove(): void {
    if (!this.#tie.isReleased) this.#ties.remove(this.#tie.object);
  }
}

refuseAssignments(Ragdoll);

function nodeOf({ nodes }: Rig, name: string, bone: unknown): number {
  const node = nodes.findIndex((node) => node === bone || node.name === bone);
  if (node < 0) throw invalid(name, bone, "it must be one of the figure's bones, or the name of one");
  return node;
}
