import {
  AnimationMixer,
  Bone,
  BoxGeometry,
  Float32BufferAttribute,
  Group,
  Matrix4,
  MeshBasicMaterial,
  Skeleton,
  SkinnedMesh,
  Uint16BufferAttribute,
  Vector3,
} from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { mannequin, walk } from '../../scenes/mannequin.ts';
import { STEP, setUp } from './support.ts';

export const placeOf = (root, name) => root.getObjectByName(name).getWorldPosition(new Vector3());

export function onFloor(options = {}) {
  const made = setUp(options);
  made.world.addBody({ type: 'static', shape: { type: 'plane' } });
  return made;
}

/** Each row is a bone's name, its parent's, its joint, and the size and centre of a box of skin if it has any. */
export function boxFigure(rows) {
  const bones = rows.map(([name]) => Object.assign(new Bone(), { name }));
  const boxes = rows.flatMap(([, , , size, center], i) => {
    if (!size) return [];
    const box = new BoxGeometry(...size).translate(...center);
    const each = (values) => Array.from({ length: 24 }, () => values).flat();
    box.setAttribute('skinIndex', new Uint16BufferAttribute(each([i, 0, 0, 0]), 4));
    return [box.setAttribute('skinWeight', new Float32BufferAttribute(each([1, 0, 0, 0]), 4))];
  });
  const mesh = new SkinnedMesh(mergeGeometries(boxes), new MeshBasicMaterial());
  for (const [i, [, parent, joint]] of rows.entries()) {
    bones[i].position.fromArray(joint);
    (bones.find(({ name }) => name === parent) ?? mesh.add(bones[i])).attach(bones[i]);
  }
  mesh.bind(new Skeleton(bones));
  return mesh;
}

/** Four legs and a tail, on a root and hips with no skin. It has a jaw, an eye, toes and a bone with no skin at the tail's tip. */
export function beast() {
  const legs = [
    [-0.12, -0.3],
    [0.12, -0.3],
    [-0.12, 0.3],
    [0.12, 0.3],
  ].flatMap(([x, z], i) => [
    [`upper${i}`, z < 0 ? 'hips' : 'trunk', [x, 0.5, z], [0.07, 0.25, 0.07], [x, 0.375, z]],
    [`lower${i}`, `upper${i}`, [x, 0.25, z], [0.06, 0.25, 0.06], [x, 0.125, z]],
    [`toe${i}`, `lower${i}`, [x, 0.01, z + 0.03], [0.02, 0.02, 0.03], [x, 0.01, z + 0.045]],
  ]);
  return boxFigure([
    ['root', '', [0, 0, 0]],
    ['hips', 'root', [0, 0.6, -0.3]],
    ['trunk', 'hips', [0, 0.6, -0.25], [0.3, 0.2, 0.7], [0, 0.6, 0]],
    ['skull', 'trunk', [0, 0.65, 0.35], [0.2, 0.2, 0.3], [0, 0.7, 0.5]],
    ['jaw', 'skull', [0, 0.63, 0.4], [0.16, 0.05, 0.22], [0, 0.63, 0.53]],
    ['eye', 'skull', [0.1, 0.75, 0.6], [0.02, 0.02, 0.02], [0.11, 0.75, 0.6]],
    ['tail', 'hips', [0, 0.65, -0.35], [0.04, 0.04, 0.3], [0, 0.65, -0.5]],
    ['tip', 'tail', [0, 0.65, -0.65]],
    ...legs,
  ]);
}

/** The mannequin as Mixamo would give it: in centimetres with z up, under an armature that scales and turns it back. */
export function inCentimetres() {
  const mesh = mannequin();
  const [hips] = mesh.skeleton.bones;
  const armature = new Group();
  armature.scale.setScalar(0.01);
  armature.rotation.x = Math.PI / 2;
  armature.updateMatrix();
  const toFile = armature.matrix.clone().invert();
  mesh.geometry.applyMatrix4(toFile);
  for (const bone of mesh.skeleton.bones) bone.position.multiplyScalar(100);
  hips.position.applyAxisAngle(new Vector3(1, 0, 0), -Math.PI / 2);
  hips.rotation.x = -Math.PI / 2;
  armature.add(mesh, hips).updateMatrixWorld(true);
  // As a glTF file has it, the inverses start from the geometry's own frame.
  const inverses = mesh.skeleton.bones.map((bone) => bone.matrixWorld.clone().invert().multiply(armature.matrixWorld));
  mesh.bind(new Skeleton(mesh.skeleton.bones, inverses), new Matrix4());
  return new Group().add(armature);
}

/** A figure that plays a clip as a ragdoll, beside a twin that only plays it. */
export function performing({ make = mannequin, clip = walk, scale = 1, gravity = [0, -9.8, 0], ...options } = {}) {
  const { world, binding } = onFloor({ gravity });
  const [model, twin] = [make(), make()];
  const mixers = [model, twin].map((root) => {
    root.scale.multiplyScalar(scale);
    const mixer = new AnimationMixer(root);
    mixer.clipAction(clip()).play();
    return mixer.update(0);
  });
  const ragdoll = binding.addRagdoll(model, { mass: 70 * scale ** 3, ...options });
  /** How far the worst body is from its twin's bone, as a share of the scale. */
  const error = () =>
    Math.max(...ragdoll.bodies.map((body) => body.position.distanceTo(placeOf(twin, ragdoll.boneOf(body).name)))) /
    scale;
  /** Returns the highest reading. */
  const play = (seconds, read = error, frame = STEP) => {
    let most = -Infinity;
    for (let i = 0; i < Math.round(seconds / frame); i++) {
      for (const mixer of mixers) mixer.update(frame);
      binding.advance(frame);
      most = Math.max(most, read());
    }
    return most;
  };
  return { world, binding, model, twin, mixers, ragdoll, error, play };
}
