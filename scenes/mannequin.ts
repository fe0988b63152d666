// A skinned figure and a clip for it, made in code. A model from a glTF file has the same parts.
import {
  AnimationClip,
  Bone,
  type BufferGeometry,
  CapsuleGeometry,
  Color,
  Euler,
  Float32BufferAttribute,
  MeshStandardMaterial,
  Quaternion,
  QuaternionKeyframeTrack,
  Skeleton,
  SkinnedMesh,
  Uint16BufferAttribute,
  Vector3,
  type Vector3Tuple,
  VectorKeyframeTrack,
} from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';

const [SHIRT, TROUSERS, SKIN, DARK] = ['#f2503f', '#4a5f8c', '#d9b48a', '#2a2f3b'];
/** m. Over this distance from its joint, a bone shares its skin with its parent. */
const BLEND = 0.04;

/** A bone, and the capsule of skin on it. Points are in m, with the figure standing on the origin and facing +z. */
type Limb = [
  name: string,
  parent: string,
  joint: Vector3Tuple,
  from: Vector3Tuple,
  to: Vector3Tuple,
  radius: number,
  color: string,
];

// biome-ignore format: a table
const LIMBS: Limb[] = [
  ['hips', '', [0, 0.98, 0], [-0.05, 0.97, 0], [0.05, 0.97, 0], 0.115, TROUSERS],
  ['waist', 'hips', [0, 1.06, 0], [-0.03, 1.13, 0], [0.03, 1.13, 0], 0.115, SHIRT],
  ['chest', 'waist', [0, 1.21, 0], [-0.05, 1.33, 0], [0.05, 1.33, 0], 0.135, SHIRT],
  ['neck', 'chest', [0, 1.46, 0], [0, 1.48, 0], [0, 1.51, 0], 0.045, SKIN],
  ['head', 'neck', [0, 1.53, 0], [0, 1.63, 0.01], [0, 1.67, 0.01], 0.1, SKIN],
  ['visor', 'head', [0, 1.66, 0.08], [-0.035, 1.66, 0.085], [0.035, 1.66, 0.085], 0.028, DARK],
  ...([['left', 1], ['right', -1]] as const).flatMap(([side, x]): Limb[] => [
    [`${side}Arm`, 'chest', [0.19 * x, 1.4, 0], [0.2 * x, 1.4, 0], [0.45 * x, 1.4, 0], 0.052, SHIRT],
    [`${side}Forearm`, `${side}Arm`, [0.47 * x, 1.4, 0], [0.48 * x, 1.4, 0], [0.7 * x, 1.4, 0], 0.042, SKIN],
    [`${side}Hand`, `${side}Forearm`, [0.73 * x, 1.4, 0], [0.76 * x, 1.4, 0], [0.84 * x, 1.4, 0], 0.04, SKIN],
    [`${side}Thigh`, 'hips', [0.095 * x, 0.92, 0], [0.095 * x, 0.88, 0], [0.095 * x, 0.53, 0], 0.078, TROUSERS],
    [`${side}Shin`, `${side}Thigh`, [0.095 * x, 0.5, 0], [0.095 * x, 0.48, 0], [0.095 * x, 0.13, 0], 0.058, TROUSERS],
    [`${side}Foot`, `${side}Shin`, [0.095 * x, 0.09, 0], [0.095 * x, 0.048, -0.02], [0.095 * x, 0.048, 0.13], 0.048, DARK],
  ]),
];

const numberOf = (bone: string): number => LIMBS.findIndex(([name]) => name === bone);

function skinOf([name, parent, joint, from, to, radius, color]: Limb): BufferGeometry {
  const span = new Vector3(...to).sub(new Vector3(...from));
  const geometry = new CapsuleGeometry(radius, span.length(), 6, 16)
    .translate(0, span.length() / 2, 0)
    .applyQuaternion(new Quaternion().setFromUnitVectors(new Vector3(0, 1, 0), span.normalize()))
    .translate(...from);
  const { position } = geometry.attributes;
  const points = Array.from({ length: position.count }, (_, i) => new Vector3().fromBufferAttribute(position, i));
  const shares = points.map(
    (point) => 0.5 * Math.max(0, 1 - point.distanceTo(new Vector3(...joint)) / (radius + BLEND)),
  );
  return geometry
    .setAttribute(
      'color',
      new Float32BufferAttribute(
        points.flatMap(() => new Color(color).toArray()),
        3,
      ),
    )
    .setAttribute(
      'skinIndex',
      new Uint16BufferAttribute(
        points.flatMap(() => [numberOf(name), numberOf(parent || name), 0, 0]),
        4,
      ),
    )
    .setAttribute(
      'skinWeight',
      new Float32BufferAttribute(
        shares.flatMap((share) => [1 - share, share, 0, 0]),
        4,
      ),
    );
}

/** It is 1.77 m tall, and holds its arms out. */
export function mannequin(): SkinnedMesh {
  const material = new MeshStandardMaterial({ vertexColors: true, roughness: 0.7 });
  const mesh = new SkinnedMesh(mergeGeometries(LIMBS.map(skinOf)), material);
  const bones = LIMBS.map(([name]) => Object.assign(new Bone(), { name }));
  for (const [i, [, parent, joint]] of LIMBS.entries()) {
    bones[i].position.fromArray(joint);
    (bones[numberOf(parent)] ?? mesh.add(bones[i])).attach(bones[i]);
  }
  mesh.bind(new Skeleton(bones));
  mesh.castShadow = mesh.receiveShadow = true;
  return mesh;
}

/** Two strides on the spot, in 1.1 s. `swing` is 1 for a walk, and `squat` is 1 for a full crouch. */
function gait(name: string, swing: number, squat: number): AnimationClip {
  const phases = Array.from({ length: 25 }, (_, i) => (2 * Math.PI * i) / 24);
  const track = (bone: string, angles: (phase: number) => Vector3Tuple): QuaternionKeyframeTrack =>
    new QuaternionKeyframeTrack(
      `${bone}.quaternion`,
      phases.map((phase) => (1.1 * phase) / (2 * Math.PI)),
      phases.flatMap((phase) => new Quaternion().setFromEuler(new Euler(...angles(phase))).toArray()),
    );
  const limbs = Object.entries({ left: 1, right: -1 }).flatMap(([side, x]) => {
    const reach = (phase: number): number => swing * x * Math.sin(phase);
    const lift = (phase: number): number => swing * Math.max(0, x * Math.cos(phase)) ** 2;
    return [
      track(`${side}Thigh`, (phase) => [-0.4 * reach(phase) - 0.4 * lift(phase) - 1.5 * squat, 0, 0]),
      track(`${side}Shin`, (phase) => [lift(phase) + 2.1 * squat, 0, 0]),
      track(`${side}Foot`, (phase) => [0.3 * reach(phase) - 0.4 * lift(phase) - 0.6 * squat, 0, 0]),
      track(`${side}Arm`, (phase) => [0.5 * reach(phase) - squat, 0, -1.35 * x]),
      track(`${side}Forearm`, (phase) => [0, 0.25 * Math.sin(phase) - 0.5 * x * swing ** 2, 0]),
    ];
  });
  const crouch = [
    track('waist', () => [0.75 * squat, 0, 0]),
    track('head', () => [-0.5 * squat, 0, 0]),
    new VectorKeyframeTrack('hips.position', [0], [0, 0.98 - 0.46 * squat, -0.2 * squat]),
  ];
  const chest = track('chest', (phase) => [0.04 * swing ** 3, 0.12 * Math.sin(phase), 0]);
  return new AnimationClip(name, -1, [...limbs, chest, ...(squat > 0 ? crouch : [])]);
}

/** At their own rates, these cover about 1.3, 2.6 and 1 m/s. */
export const walk = (): AnimationClip => gait('walk', 1, 0);
export const run = (): AnimationClip => gait('run', 1.7, 0);
export const sneak = (): AnimationClip => gait('sneak', 0.6, 1);

/** Standing with its arms down, and swaying a little as it breathes. */
export function idle(): AnimationClip {
  const track = (bone: string, ...poses: Vector3Tuple[]): QuaternionKeyframeTrack =>
    new QuaternionKeyframeTrack(
      `${bone}.quaternion`,
      [0, 1.5, 3],
      [...poses, poses[0]].flatMap((angles) => new Quaternion().setFromEuler(new Euler(...angles)).toArray()),
    );
  return new AnimationClip('idle', -1, [
    track('chest', [0.03, -0.08, 0], [-0.03, 0.08, 0]),
    track('head', [0, -0.3, 0], [0, 0.3, 0]),
    track('leftArm', [0, 0, -1.35], [0, 0, -1.25]),
    track('rightArm', [0, 0, 1.35], [0, 0, 1.25]),
    track('leftForearm', [0, -0.3, 0], [0, -0.5, 0]),
    track('rightForearm', [0, 0.3, 0], [0, 0.5, 0]),
  ]);
}
