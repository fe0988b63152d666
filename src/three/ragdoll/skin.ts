import { type Matrix4, Mesh, Vector3 } from 'three';
import { refusal } from '../../input/error.ts';
import { startsOf } from '../drawn.ts';
import type { Rig } from './rig.ts';

/** For each node of a rig in a pose, the points of the skin over which it has the most weight. */
export function skinOf(name: string, { meshes, nodes }: Rig, pose: readonly Matrix4[]): Vector3[][] {
  const clouds = nodes.map((): Vector3[] => []);
  for (const mesh of meshes) {
    const { bones, boneInverses } = mesh.skeleton;
    const { index, attributes } = mesh.geometry;
    const { skinIndex, skinWeight } = attributes;
    const numbers = bones.map((bone) => nodes.indexOf(bone));
    const matrices = numbers.map((node, bone) =>
      pose[node].clone().multiply(boneInverses[bone]).multiply(mesh.bindMatrix),
    );
    const weightOf = (vertex: number, bone: number): number => {
      let sum = 0;
      for (let k = 0; k < 4; k++)
        if (skinIndex.getComponent(vertex, k) === bone) sum += skinWeight.getComponent(vertex, k);
      return sum;
    };
    // It takes in the morph targets, and leaves out the bones.
    const plain = new Mesh(mesh.geometry, mesh.material);
    plain.morphTargetInfluences = mesh.morphTargetInfluences;
    const points: Vector3[] = [];
    const owners: number[] = [];
    /** The bone that a vertex belongs to, or −1 if it has no weights or that bone is hidden by a scale of 0. */
    const ownerOf = (vertex: number): number => {
      if (points[vertex]) return owners[vertex];
      let [owner, most] = [-1, 0];
      for (let k = 0; k < 4; k++) {
        const bone = skinIndex.getComponent(vertex, k);
        const weight = weightOf(vertex, bone);
        if (weight > most) [owner, most] = [bone, weight];
      }
      if (most > 0 && !bones[owner]) throw refusal(`${name} has a skinIndex of ${owner}, but ${bones.length} bones`);
      if (most > 0 && matrices[owner].determinant() === 0) owner = -1;

      const point = plain.getVertexPosition(vertex, new Vector3());
      if (owner >= 0) clouds[numbers[owner]].push(point.applyMatrix4(matrices[owner]));
      if (!Number.isFinite(point.lengthSq())) throw refusal(`${name} has a vertex, ${vertex}, that is not finite`);
      points[vertex] = point;
      owners[vertex] = owner;
      return owner;
    };
    const shown = startsOf(mesh, true);
    for (const start of shown.length > 0 || mesh !== meshes[0] ? shown : startsOf(mesh, false)) {
      for (let k = 0; k < 3; k++) {
        const [a, b] = [start + k, start + ((k + 1) % 3)].map((corner) => index?.getX(corner) ?? corner);
        const [ofA, ofB] = [ownerOf(a), ownerOf(b)];
        if (ofA === ofB || ofA < 0 || ofB < 0) continue;
        // A coarse limb has vertices only at its ends, so both bones also get the point at which their weights are equal.
        const [leadA, leadB] = [weightOf(a, ofA) - weightOf(a, ofB), weightOf(b, ofB) - weightOf(b, ofA)];
        const border = points[a].clone().lerp(points[b], leadA / (leadA + leadB) || 0);
        for (const bone of [ofA, ofB]) clouds[numbers[bone]].push(border);
      }
    }
  }
  return clouds;
}
