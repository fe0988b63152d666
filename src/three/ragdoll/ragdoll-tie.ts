import { Matrix4, type Object3D, Sphere } from 'three';
import type { Keeper, Recall } from '../../kernel/context.ts';
import type { Body } from '../../rigid/body.ts';
import { Pose } from '../rigid/pose.ts';
import type { Tie } from '../tie.ts';
import type { Drive } from './drive.ts';
import type { Figure } from './figure.ts';

/** Skin that is shared between bones strays outside their hulls. */
const SLACK = 1.25;

const matrix = /* @__PURE__ */ new Matrix4();
const ball = /* @__PURE__ */ new Sphere();
const bounds = /* @__PURE__ */ new Sphere();

/** Bones that go where a ragdoll's bodies do. */
export class RagdollTie implements Tie, Keeper {
  readonly object: Object3D;
  readonly things: readonly Body[];
  readonly meshes: readonly Object3D[];
  readonly figure: Figure;
  readonly drive: Drive;
  isReleased: boolean = false;
  readonly #poses: readonly Pose[];
  /** By their numbers in the rig. */
  readonly #places: (Matrix4 | undefined)[] = [];
  /** The topmost bones that have no skin, which go with the root. */
  readonly #tops: readonly number[];

  constructor(object: Object3D, figure: Figure, drive: Drive) {
    const { rig, parts, bodies, world } = figure;
    this.object = object;
    this.things = bodies;
    this.meshes = [...rig.meshes, ...parts.map(({ node }) => rig.nodes[node])];
    this.figure = figure;
    this.drive = drive;
    this.#poses = bodies.map((body) => new Pose(body));
    for (const { node } of parts) this.#places[node] = new Matrix4();
    this.#tops = [...rig.nodes.keys()].filter((node) => rig.parents[node] < 0 && !this.#places[node]);
    for (const node of this.#tops) this.#places[node] = new Matrix4();
    world.context.keepers.push(this);
  }

  beforeStep(stepsLeft: number, alpha: number): void {
    this.drive.beforeStep(stepsLeft, alpha);
    for (let i = 0; i < this.#poses.length && stepsLeft === 1; i++) this.#poses[i].remember();
  }

  show(alpha: number): void {
    const { rig, parts, bodies } = this.figure;
    const places = this.#places;
    rig.read();
    bounds.makeEmpty();
    for (let i = 0; i < parts.length; i++) {
      const { node, rest, reach } = parts[i];
      // A bone whose body has been removed stays as it was on its parent.
      if (bodies[i].removed) {
        places[node] = undefined;
        continue;
      }
      const place = places[node] ?? new Matrix4();
      this.#poses[i].update();
      places[node] = this.#poses[i].at(alpha, place).multiply(rest);
      ball.center.setFromMatrixPosition(place);
      ball.radius = SLACK * reach;
      bounds.union(ball);
    }
    const root = parts[0].node;
    matrix.copy(rig.animated[root]).invert();
    for (let i = 0; i < this.#tops.length && places[root] && Math.abs(matrix.determinant()) > 0; i++)
      places[this.#tops[i]]?.multiplyMatrices(places[root], matrix).multiply(rig.animated[this.#tops[i]]);
    rig.show(places);

    // three.js finds a skinned mesh's bounds once, so it would cull a figure that has left them, and rays would miss it.
    for (let i = 0; i < rig.meshes.length; i++) {
      const mesh = rig.meshes[i];
      mesh.updateWorldMatrix(true, false);
      matrix.copy(mesh.matrixWorld).invert();
      if (mesh.bindMode === 'attached') mesh.bindMatrixInverse.copy(matrix);
      mesh.boundingSphere = (mesh.boundingSphere ?? new Sphere()).copy(bounds).applyMatrix4(matrix);
      mesh.boundingBox = null as never;
    }
  }

  remember(recalls: Recall[]): void {
    this.figure.remember(recalls);
    this.drive.remember(recalls);
  }

  release(): void {
    const { rig, world } = this.figure;
    const { keepers } = world.context;
    keepers.splice(keepers.indexOf(this), 1);
    rig.release();
    for (const mesh of rig.meshes) Object.assign(mesh, { boundingSphere: null, boundingBox: null });
    this.isReleased = true;
  }
}
