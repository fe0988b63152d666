import {
  Bone,
  CylinderGeometry,
  Float32BufferAttribute,
  Group,
  Matrix4,
  Raycaster,
  Skeleton,
  SkinnedMesh,
  Uint16BufferAttribute,
  Vector3,
} from 'three';
import { describe, test } from 'vitest';
import { mannequin } from '../../scenes/mannequin.ts';
import { randomSource } from '../../scenes/random.ts';
import { expect } from '../support/expect.ts';
import { expectRefusal } from '../support/state.ts';
import { LONG } from '../support/tags.ts';
import { beast, boxFigure, inCentimetres, onFloor, placeOf } from './ragdoll-support.ts';
import { catchUp, drawnVertices, meshOf, nest, run, setUp, worstGap } from './support.ts';

const namesOf = (ragdoll) => ragdoll.bodies.map((body) => ragdoll.boneOf(body).name);
const skinsOf = (root) => root.getObjectsByProperty('isSkinnedMesh', true);
const verticesIn = (root) => skinsOf(root).flatMap(drawnVertices);

function posed(root) {
  root.getObjectByName('leftArm').rotation.z = -1.2;
  root.getObjectByName('rightThigh').rotation.x = -1.5;
  root.getObjectByName('rightShin').rotation.x = 2;
  return root;
}

function detached() {
  const mesh = mannequin();
  const [hips] = mesh.skeleton.bones;
  mesh.bindMode = 'detached';
  mesh.position.set(3, 0.2, -1);
  mesh.rotation.y = 1;
  return new Group().add(mesh, hips);
}

/** Half of the triangles each, with skeletons of their own over the same bones, as a glTF loader makes them. */
function inTwoMeshes() {
  const mesh = mannequin();
  const other = new SkinnedMesh(mesh.geometry.clone(), mesh.material);
  const half = 3 * Math.floor(mesh.geometry.index.count / 6);
  mesh.geometry.setDrawRange(0, half);
  other.geometry.setDrawRange(half, Infinity);
  other.bind(mesh.skeleton.clone(), new Matrix4());
  return new Group().add(mesh, other);
}

/** Twelve bones in a row, with one ring of vertices on each joint and nothing between. */
function worm() {
  const geometry = new CylinderGeometry(0.08, 0.08, 2.4, 8, 12).translate(0, 1.2, 0);
  const { position } = geometry.attributes;
  const rings = Array.from({ length: position.count }, (_, i) => Math.round(position.getY(i) / 0.2));
  geometry.setAttribute(
    'skinIndex',
    new Uint16BufferAttribute(
      rings.flatMap((ring) => [Math.max(ring - 1, 0), Math.min(ring, 11), 0, 0]),
      4,
    ),
  );
  geometry.setAttribute(
    'skinWeight',
    new Float32BufferAttribute(
      rings.flatMap(() => [0.5, 0.5, 0, 0]),
      4,
    ),
  );
  const mesh = new SkinnedMesh(geometry);
  const bones = Array.from({ length: 12 }, () => new Bone());
  for (const [i, bone] of bones.entries()) (bones[i - 1] ?? mesh).add(bone.translateY(i ? 0.2 : 0));
  mesh.bind(new Skeleton(bones));
  return mesh.rotateZ(1);
}

const FIGURES = {
  'a posed figure': () => posed(mannequin()),
  'one in centimetres': () => posed(inCentimetres()),
  'a detached one': detached,
  'one in two meshes': inTwoMeshes,
  'a mirrored one': () => nest(posed(mannequin()), [-1.5, 1.5, 1.5]),
  'a beast': beast,
  'a worm': worm,
};

describe.each(Object.entries(FIGURES))('%s', (_, make) => {
  test('keeps its look, has its skin in its bodies, and lies still where there is no gravity', LONG, () => {
    const { world, binding } = setUp({ gravity: [0, 0, 0] });
    const root = make();
    const before = verticesIn(root);
    const ragdoll = binding.addRagdoll(skinsOf(root)[0], { mass: 60 });
    expect(worstGap(verticesIn(root), before)).toBeAtMost(1e-6);
    expect(ragdoll.bodies.reduce((sum, { mass }) => sum + mass, 0)).toBeWithin(1e-9, 60);
    expect(ragdoll.joints.length).toBe(ragdoll.bodies.length - 1);
    const gaps = before.filter((_, i) => i % 7 === 0).map((point) => world.closestPoint({ point }).distance);
    expect(Math.max(...gaps)).toBeAtMost(0.03);
    run(binding, 0.5);
    expect(worstGap(verticesIn(root), before)).toBeAtMost(1e-4);
  });

  test('falls limp, lies on the floor in one piece and sleeps, where a ray finds it', LONG, () => {
    const { world, binding } = onFloor();
    const root = make();
    root.position.y += 0.3;
    const meshes = skinsOf(root);
    for (const mesh of meshes) mesh.computeBoundingSphere();
    const ragdoll = binding.addRagdoll(root);
    ragdoll.bodies[0].velocity = [8, 0, 5];
    while (world.time < 6 && !ragdoll.bodies[0].sleeping) run(binding, 0.25);
    catchUp(binding);
    expect(ragdoll.bodies.every(({ sleeping }) => sleeping)).toBe(true);
    const heights = verticesIn(root).map(({ y }) => y);
    expect(Math.min(...heights)).toBeNear(0.03, 0);
    expect(Math.max(...heights)).toBeAtMost(0.9);
    for (const { anchorA, anchorB } of ragdoll.joints) expect(anchorA).toBeNear(1e-3, anchorB);
    const above = new Vector3().copy(ragdoll.bodies[0].centerOfMass).setY(5);
    expect(new Raycaster(above, new Vector3(0, -1, 0)).intersectObjects(meshes).length).toBeAtLeast(1);
  });
});

test('small and inset bones go with their parents, and those with no skin get no body', () => {
  const { binding } = setUp();
  const ragdoll = binding.addRagdoll(beast());
  const legs = [0, 1, 2, 3].flatMap((i) => [`upper${i}`, `lower${i}`]);
  expect(namesOf(ragdoll)).toEqual(['trunk', 'skull', 'tail', ...legs]);
  for (const [bone, owner] of Object.entries({
    jaw: 'skull',
    eye: 'skull',
    toe2: 'lower2',
    tip: 'tail',
    root: 'trunk',
  }))
    expect(ragdoll.boneOf(ragdoll.bodyOf(bone)).name).toBe(owner);
  expect(ragdoll.bodyOf('trunk').mass).toBeWithin(1e-5, 1000 * 0.3 * 0.2 * 0.7);
});

test('a list of bones overrules the choice', () => {
  const ragdoll = setUp().binding.addRagdoll(mannequin(), { bones: ['chest', 'neck', 'leftThigh'] });
  expect(namesOf(ragdoll)).toEqual(['hips', 'chest', 'neck', 'leftThigh']);
});

test('the bodies do not depend on the pose, the units or the division into meshes', () => {
  const [plain, ...others] = [mannequin(), posed(inCentimetres()), inTwoMeshes()].map((root) =>
    setUp().binding.addRagdoll(root),
  );
  for (const other of others) {
    expect(namesOf(other)).toEqual(namesOf(plain));
    for (const [i, { mass }] of other.bodies.entries()) expect(mass).toBeWithin(0.04, plain.bodies[i].mass);
  }
});

test.each([
  ['leftThigh', 'leftShin', 'leftFoot', [1, 0, 0]],
  ['rightArm', 'rightForearm', 'rightHand', [0, 1, 0]],
])('below %s the limb folds one way only', (upper, lower, tip, folding) => {
  const axis = new Vector3(...folding);
  const bendUnder = (torque) => {
    const { binding } = setUp({ gravity: [0, 0, 0] });
    const mesh = mannequin();
    const ragdoll = binding.addRagdoll(mesh);
    ragdoll.bodyOf(upper).type = 'static';
    binding.beforeStep(() => ragdoll.bodyOf(lower).applyTorque(torque));
    run(binding, 1);
    const [a, b, c] = [upper, lower, tip].map((name) => placeOf(mesh, name));
    return c.sub(b).angleTo(b.sub(a));
  };
  expect(bendUnder(axis.clone().multiplyScalar(5))).toBeNear(0.4, 2.1);
  expect(bendUnder(axis.clone().multiplyScalar(-5))).toBeAtMost(0.15);
  expect(bendUnder([0, 0, 5])).toBeAtMost(0.15);
});

test('random trees of boxes, flat ones among them, do not fight themselves', () => {
  const random = randomSource(16);
  for (let trial = 0; trial < 8; trial++) {
    const scale = 10 ** (2 * random() - 1);
    const triple = (least, most) => [0, 1, 2].map(() => scale * (least + (most - least) * random()));
    const rows = Array.from({ length: 9 }, (_, i) => {
      const size = triple(0.05, 0.5).with(i % 3, i % 4 === 3 ? 0 : 0.2 * scale);
      return [
        `${i}`,
        i ? `${Math.floor(random() * i)}` : '',
        triple(-0.3, 0.3),
        i && random() < 0.2 ? undefined : size,
        triple(-0.3, 0.3),
      ];
    });
    const { binding } = setUp({ gravity: [0, 0, 0] });
    const mesh = boxFigure(rows);
    for (const bone of mesh.skeleton.bones) bone.rotation.set(random(), random(), random());
    const before = drawnVertices(mesh);
    binding.addRagdoll(mesh, { strength: trial % 2 });
    run(binding, 0.25);
    expect(worstGap(drawnVertices(mesh), before) / scale).toBeAtMost(1e-3);
  }
});

describe('bad input is refused by name, and changes nothing', () => {
  const spoiled = (spoil) => () => {
    const mesh = beast();
    spoil(mesh);
    return mesh;
  };
  test.each([
    [() => null, {}, 'addRagdoll: object'],
    [() => meshOf(new CylinderGeometry()), {}, 'no SkinnedMesh'],
    [() => new SkinnedMesh(new CylinderGeometry()), {}, 'needs a skeleton'],
    [() => new Group().add(beast(), beast()), {}, 'more than one figure'],
    [spoiled((mesh) => mesh.scale.setScalar(0)), {}, 'scale of 0'],
    [spoiled((mesh) => mesh.getObjectByName('tail').position.setX(Number.NaN)), {}, "'tail'"],
    [spoiled(({ geometry }) => geometry.attributes.position.setX(5, Number.NaN)), {}, 'vertex, 5'],
    [spoiled(({ geometry }) => geometry.attributes.skinIndex.setX(5, 99)), {}, 'skinIndex of 99'],
    [spoiled(({ geometry }) => geometry.attributes.skinWeight.array.fill(0)), {}, 'weighted'],
    [beast, null, 'addRagdoll: options'],
    [beast, { mass: 0 }, 'addRagdoll: mass'],
    [beast, { strength: 2 }, 'addRagdoll: strength'],
    [beast, { friction: -1 }, 'addRagdoll: friction'],
    [beast, { bones: ['wing'] }, 'addRagdoll: bones[0]'],
    [beast, { strenght: 1 }, 'strenght'],
  ])('case %#', (make, options, named) => {
    const { world, binding } = setUp();
    const object = make();
    expectRefusal(() => binding.addRagdoll(object, options), 'invalid-argument', named);
    expect([world.bodies, world.joints]).toEqual([[], []]);
    object?.traverse((node) => expect(node.matrixAutoUpdate).toBe(true));
  });

  test('a second ragdoll on the same bones, a bad strength, and one that has been removed', () => {
    const { binding } = setUp();
    const root = inTwoMeshes();
    const ragdoll = binding.addRagdoll(root.children[0], { strength: 0.5 });
    expectRefusal(() => binding.addRagdoll(root.children[1]), 'invalid-argument', 'bound already');
    for (const strength of [Number.NaN, -1, '1'])
      expectRefusal(() => Object.assign(ragdoll, { strength }), 'invalid-argument', 'ragdoll.strength');
    expect(ragdoll.strength).toBe(0.5);
    ragdoll.remove();
    expectRefusal(() => ragdoll.strength, 'removed', 'ragdoll.strength');
    const next = binding.addRagdoll(root.children[0]);
    ragdoll.remove();
    expect(next.removed).toBe(false);
  });
});
