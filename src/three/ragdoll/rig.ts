import { Matrix4, type Object3D, Quaternion, type SkinnedMesh, Vector3 } from 'three';
import { refusal } from '../../input/error.ts';
import type { Taken } from '../drawn.ts';
import { refreshMatrices, requireInvertible } from '../pieces.ts';
import { areAlike, frameOf } from '../rigid/frame.ts';

const matrix = /* @__PURE__ */ new Matrix4();
const fromDrawn = /* @__PURE__ */ new Matrix4();

function ancestorsOf(object: Object3D): Object3D[] {
  return object.parent ? [...ancestorsOf(object.parent), object.parent] : [];
}

function topBoneOf(bone: Object3D): Object3D {
  return bone.parent && 'isBone' in bone.parent ? topBoneOf(bone.parent) : bone;
}

/** From where a mesh's bones are to where it is drawn. They differ only if it is detached. */
function drawingOf(mesh: SkinnedMesh, target: Matrix4 = new Matrix4()): Matrix4 {
  mesh.updateWorldMatrix(true, false);
  if (mesh.bindMode === 'attached') return target.identity();
  return target.copy(mesh.bindMatrix).invert().premultiply(mesh.matrixWorld);
}

/** The skinned meshes in an object, and any others in the scene that are drawn on the same bones. */
export function figureOf(name: string, object: Object3D, taken: Taken): SkinnedMesh[] {
  const within = (root: Object3D): SkinnedMesh[] => {
    const isFree = 'isSkinnedMesh' in root && !taken.has(root);
    return [
      ...(isFree ? [root as SkinnedMesh] : []),
      ...root.children.filter(({ visible }) => visible).flatMap(within),
    ];
  };
  const given = 'isSkinnedMesh' in object ? [object as SkinnedMesh] : within(object);
  if (given.length === 0) throw refusal(`${name} has no SkinnedMesh that is not simulated already`);
  const isBound = ({ skeleton, geometry: { attributes } }: SkinnedMesh): boolean =>
    Boolean(skeleton?.bones.length && skeleton.bones.every(Boolean) && attributes.skinIndex && attributes.skinWeight);
  if (!given.every(isBound)) throw refusal(`${name} needs a skeleton, and skinIndex and skinWeight attributes`);

  const tops = new Set(given[0].skeleton.bones.map(topBoneOf));
  const drawing = drawingOf(given[0]);
  const belongs = (mesh: SkinnedMesh): boolean =>
    isBound(mesh) &&
    mesh.skeleton.bones.some((bone) => tops.has(topBoneOf(bone))) &&
    areAlike(drawing, drawingOf(mesh), 1e-5);
  if (!given.every(belongs)) throw refusal(`${name} holds more than one figure; give one of their meshes`);
  return [...new Set([...given, ...within(ancestorsOf(object)[0] ?? object).filter(belongs)])];
}

/**
 * A figure's bones, which hold two poses at once. The animation stays in their `position`, `quaternion` and `scale`, and
 * the simulation goes to their `matrix`. An AnimationMixer writes only the values that have changed, so nothing else
 * could tell the two apart.
 */
export class Rig {
  readonly meshes: readonly SkinnedMesh[];
  /** The bones and whatever lies between them, parents first. */
  readonly nodes: readonly Object3D[];
  /** The number of each one's parent, or −1. */
  readonly parents: readonly number[];
  /** Where the animation has each, in the world as it is drawn. `read` brings them up to date. */
  readonly animated: readonly Matrix4[];
  readonly #drawing: Matrix4 = new Matrix4();
  /** The animation's matrices in their parents' frames. */
  readonly #locals: readonly Matrix4[];
  /** Of the nodes that show the simulation: what they were last given, and whether they had composed their own matrix. */
  readonly #loans: ({ shown: Matrix4; updatesItself: boolean } | undefined)[] = [];

  constructor(name: string, meshes: readonly SkinnedMesh[]) {
    const bones = new Set<Object3D>(meshes.flatMap(({ skeleton }) => skeleton.bones));
    const lines = [...bones].flatMap((bone) => {
      const line = [...ancestorsOf(bone), bone];
      return line.slice(line.findIndex((node) => bones.has(node)));
    });
    const nodes = [...new Set(lines)];
    this.meshes = meshes;
    this.nodes = nodes;
    this.parents = nodes.map(({ parent }) => nodes.indexOf(parent as Object3D));
    this.animated = nodes.map(() => new Matrix4());
    this.#locals = nodes.map(() => new Matrix4());
    for (const mesh of meshes) refreshMatrices(mesh);
    this.read();
    requireInvertible(name, this.animated[0]);
    const broken = nodes.find((_, i) => !this.animated[i].elements.every(Number.isFinite));
    if (broken) throw refusal(`${name} has a bone, '${broken.name}', whose transform is not finite`);
  }

  read(): void {
    drawingOf(this.meshes[0], this.#drawing);
    for (let i = 0; i < this.nodes.length; i++) {
      const node = this.nodes[i];
      const loan = this.#loans[i];
      if (loan?.updatesItself ?? node.matrixAutoUpdate)
        this.#locals[i].compose(node.position, node.quaternion, node.scale);
      else if (!loan?.shown.equals(node.matrix)) this.#locals[i].copy(node.matrix);
      this.#place(this.animated, i, this.#locals[i]);
    }
  }

  #place(places: readonly Matrix4[], i: number, local: Matrix4): void {
    const { parent } = this.nodes[i];
    if (this.parents[i] >= 0) places[i].copy(places[this.parents[i]]);
    else {
      parent?.updateWorldMatrix(true, false);
      places[i].multiplyMatrices(this.#drawing, parent?.matrixWorld ?? matrix.identity());
    }
    places[i].multiply(local);
  }

  /** Where each node would be if the bones were turned back to the pose in which the skin was bound. */
  bindPose(): Matrix4[] {
    const places = this.nodes.map(() => new Matrix4());
    for (const [i, node] of this.nodes.entries()) {
      const [position, rotation, scale] = [new Vector3(), new Quaternion(), new Vector3()];
      const local = this.#locals[i].clone();
      for (const { skeleton } of this.meshes) {
        const [own, above] = [node, node.parent].map(
          (bone) => skeleton.boneInverses[(skeleton.bones as unknown[]).indexOf(bone)],
        );
        if (!own || !above || local.determinant() === 0) continue;
        local.decompose(position, rotation, scale);
        local.compose(position, frameOf(own.clone().invert().premultiply(above)).rotation, scale);
        break;
      }
      this.#place(places, i, local);
    }
    return places;
  }

  /** Has the nodes that have a place be drawn there. The others move with their parents. Call `read` first. */
  show(places: readonly (Matrix4 | undefined)[]): void {
    fromDrawn.copy(this.#drawing).invert();
    for (let i = 0; i < this.nodes.length; i++) {
      const node = this.nodes[i];
      const place = places[i];
      const above = node.parent?.matrixWorld ?? matrix.identity();
      if (place) {
        const loan = this.#loans[i] ?? { shown: new Matrix4(), updatesItself: node.matrixAutoUpdate };
        this.#loans[i] = loan;
        node.matrixAutoUpdate = false;
        node.matrix.copy(loan.shown.copy(above).invert().multiply(fromDrawn).multiply(place));
      } else if (node.matrixAutoUpdate) node.updateMatrix();
      node.matrixWorld.multiplyMatrices(above, node.matrix);
    }
    this.#refresh();
  }

  /** For whatever hangs from the bones. */
  #refresh(): void {
    for (let i = 0; i < this.nodes.length; i++) if (this.parents[i] < 0) this.nodes[i].updateMatrixWorld(true);
  }

  /** The bones show the animation again. */
  release(): void {
    this.read();
    for (const [i, loan] of this.#loans.entries()) {
      if (!loan) continue;
      this.nodes[i].matrix.copy(this.#locals[i]);
      this.nodes[i].matrixAutoUpdate = loan.updatesItself;
    }
    this.#refresh();
  }
}
