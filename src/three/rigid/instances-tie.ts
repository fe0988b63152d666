import { Box3, DynamicDrawUsage, type InstancedMesh, Matrix4, Sphere, Vector3 } from 'three';
import type { Particle } from '../../particles/particle.ts';
import type { Body } from '../../rigid/body.ts';
import type { Tie } from '../tie.ts';
import { Lead } from './lead.ts';
import { Pose } from './pose.ts';

const NOTHING = /* @__PURE__ */ new Vector3();
const box = /* @__PURE__ */ new Box3();
const matrix = /* @__PURE__ */ new Matrix4();
const inverse = /* @__PURE__ */ new Matrix4();

/** An instanced mesh whose instances each go where a body or a particle does. */
export class InstancesTie implements Tie {
  readonly object: InstancedMesh;
  readonly things: readonly (Body | Particle)[];
  readonly #poses: (Pose | undefined)[];
  /** From each instance's frame to its thing's. */
  readonly #rests: readonly Matrix4[];
  readonly #leads: readonly Lead[];
  /** The mesh's world matrix when the instances were last written. */
  readonly #frame: Matrix4 = new Matrix4();

  /** If they `mayLead`, static and kinematic bodies also go where their instances are put. */
  constructor(
    object: InstancedMesh,
    things: readonly (Body | Particle)[],
    rests: readonly Matrix4[],
    mayLead: boolean = false,
  ) {
    this.object = object;
    this.things = [...things];
    this.#poses = things.map((thing) => new Pose(thing));
    this.#rests = rests;
    this.#leads = mayLead ? things.map((body, i) => new Lead(body as Body, rests[i], () => this.#placeOf(i))) : [];
    // three.js fixes a buffer's usage at its first upload, so this is only a hint for one that has had none.
    object.instanceMatrix.setUsage(DynamicDrawUsage);
  }

  /** An instance's world matrix, until the next call. */
  #placeOf(instance: number): Matrix4 {
    this.object.getMatrixAt(instance, matrix);
    return matrix.premultiply(this.object.matrixWorld);
  }

  beforeStep(stepsLeft: number): void {
    this.object.updateWorldMatrix(true, false);
    for (let i = 0; i < this.#leads.length; i++) this.#leads[i].beforeStep(stepsLeft);
    for (let i = 0; stepsLeft === 1 && i < this.#poses.length; i++) this.#poses[i]?.remember();
  }

  show(alpha: number): void {
    const { object } = this;
    object.updateWorldMatrix(true, false);
    const hasFrameMoved = !object.matrixWorld.equals(this.#frame);
    inverse.copy(this.#frame.copy(object.matrixWorld)).invert();
    let hasChanged = false;
    for (let i = 0; i < this.#poses.length; i++) {
      const pose = this.#poses[i];
      if (!pose) continue;
      if (pose.thing.removed) {
        // It shrinks to nothing where it was, and the others keep their numbers and colours.
        object.getMatrixAt(i, matrix);
        object.setMatrixAt(i, matrix.scale(NOTHING));
        this.#poses[i] = undefined;
        hasChanged = true;
        continue;
      }
      const lead: Lead | undefined = this.#leads[i];
      const hasMoved = pose.update();
      hasChanged ||= hasMoved || hasFrameMoved;
      if (lead?.holds(hasMoved) || !(hasMoved || hasFrameMoved)) continue;
      object.setMatrixAt(i, pose.at(alpha, matrix).multiply(this.#rests[i]).premultiply(inverse));
      lead?.agree(this.#placeOf(i));
    }
    if (!hasChanged) return;
    object.instanceMatrix.needsUpdate = true;
    fitSphere(object);
    if (object.boundingBox) object.computeBoundingBox();
  }
}

/** A sphere around every instance, for culling and rays. three.js's own takes longer, and makes garbage. */
function fitSphere(mesh: InstancedMesh): void {
  if (!mesh.geometry.boundingSphere) mesh.geometry.computeBoundingSphere();
  const { center, radius } = mesh.geometry.boundingSphere as Sphere;
  const reach = center.length() + radius;
  const m = mesh.instanceMatrix.array;
  for (let axis = 0; axis < 3; axis++) {
    let least = Infinity;
    let most = -Infinity;
    for (let at = axis; at < 16 * mesh.count; at += 16) {
      const half = reach * Math.sqrt(m[at] * m[at] + m[at + 4] * m[at + 4] + m[at + 8] * m[at + 8]);
      least = Math.min(least, m[at + 12] - half);
      most = Math.max(most, m[at + 12] + half);
    }
    box.min.setComponent(axis, least);
    box.max.setComponent(axis, most);
  }
  mesh.boundingSphere = box.getBoundingSphere(mesh.boundingSphere ?? new Sphere());
}
