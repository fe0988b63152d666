import { wind } from 'hookean';
import {
  Bone,
  BoxGeometry,
  BufferAttribute,
  BufferGeometry,
  DoubleSide,
  FrontSide,
  Group,
  InterleavedBuffer,
  InterleavedBufferAttribute,
  Layers,
  Matrix3,
  MeshBasicMaterial,
  PlaneGeometry,
  Raycaster,
  Skeleton,
  SkinnedMesh,
  SphereGeometry,
  Vector3,
} from 'three';
import { describe, test } from 'vitest';
import { expect } from '../support/expect.ts';
import { catchUp, drawnVertices, meshOf, nest, run, STEP, setUp, verticesOf, worstGap } from './support.ts';

const sheet = () => new PlaneGeometry(1, 1, 4, 4);
const held = (thing) => verticesOf(thing).filter((_, i) => thing.isHeld(i));

/** Signed 16-bit coordinates that stand for −1 to 1, in a buffer shared with a fourth, unused value. */
function quantised() {
  const plain = sheet();
  const { position } = plain.attributes;
  const values = Int16Array.from({ length: 4 * position.count }, (_, i) =>
    i % 4 === 0 ? 999 : Math.round(32767 * position.getComponent(i >> 2, (i % 4) - 1)),
  );
  const attribute = new InterleavedBufferAttribute(new InterleavedBuffer(values, 4), 3, 1, true);
  return new BufferGeometry().setAttribute('position', attribute).setIndex(plain.index);
}

function morphed() {
  const geometry = sheet().scale(0.5, 0.5, 1);
  geometry.morphAttributes.position = [sheet().attributes.position];
  return geometry;
}

function skinned() {
  const geometry = sheet();
  const weights = Float32Array.from({ length: 100 }, (_, i) => (i % 4 ? 0 : 1));
  geometry.setAttribute('skinIndex', new BufferAttribute(new Uint16Array(100), 4));
  geometry.setAttribute('skinWeight', new BufferAttribute(weights, 4));
  const [mesh, bone] = [new SkinnedMesh(geometry, new MeshBasicMaterial()), new Bone()];
  mesh.add(bone).bind(new Skeleton([bone]));
  return [mesh, bone];
}

function drawnNormals(mesh) {
  const matrix = new Matrix3().getNormalMatrix(mesh.matrixWorld);
  const { normal } = mesh.geometry.attributes;
  return drawnVertices(mesh).map((_, i) => new Vector3().fromBufferAttribute(normal, i).applyNormalMatrix(matrix));
}

/** The area that each material draws. */
function areas({ geometry: { groups, index, attributes } }) {
  return groups.map(({ start, count }) => {
    let area = 0;
    for (let at = start; at < start + count; at += 3) {
      const [a, b, c] = [0, 1, 2].map((k) =>
        new Vector3().fromBufferAttribute(attributes.position, index.getX(at + k)),
      );
      area += b.sub(a).cross(c.sub(a)).length() / 2;
    }
    return area;
  });
}

describe('geometry', () => {
  test.each([
    ['indexed', sheet],
    ['unindexed', () => sheet().toNonIndexed()],
    ['quantised and interleaved', quantised],
    ['morphed', morphed],
  ])('%s, a square metre weighs its density and falls by ½gt²', (_, build) => {
    const { binding } = setUp();
    const mesh = meshOf(build());
    mesh.morphTargetInfluences?.fill(1);
    nest(mesh, [-1, 1, 1]);
    const start = drawnVertices(mesh);
    const cloth = binding.addCloth(mesh, { material: { density: 0.2 } });
    expect(cloth.mass).toBeWithin(1e-3, 0.2);
    run(binding, 1);
    catchUp(binding);
    expect(
      worstGap(
        drawnVertices(mesh),
        start.map((point) => point.setY(point.y - 4.9)),
      ),
    ).toBeAtMost(1e-3);
  });

  test('only the range that is drawn is simulated', () => {
    const geometry = sheet();
    geometry.setDrawRange(24, 48);
    expect(setUp().binding.addCloth(meshOf(geometry), { material: { density: 1 } }).mass).toBeWithin(1e-6, 0.5);
  });

  test.each([[[2, 0.5, 1]], [[-1, 2, 3]]])('under parents scaled by %j, it is drawn and lit as before', (scale) => {
    const { world, binding } = setUp();
    const mesh = meshOf(sheet());
    nest(mesh, scale);
    const [points, normals] = [drawnVertices(mesh), drawnNormals(mesh)];
    const cloth = binding.addCloth(mesh, { pins: [0] });
    expect(worstGap(drawnVertices(mesh), points)).toBeAtMost(1e-5);
    expect(worstGap(drawnNormals(mesh), normals)).toBeAtMost(1e-4);
    world.addForce(wind({ velocity: [3, 0, 3] }));
    run(binding, 0.5);
    catchUp(binding);
    expect(worstGap(drawnVertices(mesh), verticesOf(cloth))).toBeAtMost(1e-5);
    const twin = meshOf(mesh.geometry.clone());
    mesh.parent.add(twin);
    twin.geometry.computeVertexNormals();
    twin.updateWorldMatrix(true, false);
    expect(worstGap(drawnNormals(mesh), drawnNormals(twin))).toBeAtMost(1e-3);
  });

  test('meshes that share a geometry move apart, and removal gives it back untouched', () => {
    const { world, binding } = setUp();
    const geometry = sheet();
    const meshes = [0, 2, 4].map((x) => meshOf(geometry, [x, 0, 0]));
    const { material } = meshes[0];
    meshes[1].material = material;
    const cloths = [binding.addCloth(meshes[0]), binding.addCloth(meshes[1], { pins: 'top' })];
    run(binding, 0.5);
    expect(drawnVertices(meshes[0])[0].y).toBeAtMost(-0.5);
    expect(drawnVertices(meshes[1])[0].y).toBeNear(1e-6, 0.5);

    let freed = 0;
    for (const mesh of meshes) mesh.geometry.addEventListener('dispose', () => freed++);
    cloths[0].remove();
    binding.sync();
    expect(material.side).toBe(DoubleSide);
    binding.dispose();
    expect([freed, material.side, world.cloths.length]).toEqual([2, FrontSide, 0]);
    for (const mesh of meshes) expect(mesh.geometry).toBe(geometry);
    expect(geometry.attributes.position.array).toEqual(sheet().attributes.position.array);
  });

  test.each([
    ['plain', () => meshOf(sheet())],
    ['skinned', () => skinned()[0]],
  ])('a %s cloth takes a new material, on both sides, and new shadows', (_, build) => {
    const { binding } = setUp();
    const mesh = build();
    const [old, material] = [mesh.material, new MeshBasicMaterial()];
    binding.addCloth(mesh);
    Object.assign(mesh, { material, castShadow: true });
    const drawn = mesh.children.at(-1) ?? mesh;
    expect([drawn.material === material, drawn.castShadow]).toEqual([true, true]);
    binding.sync();
    expect([old.side, material.side]).toEqual([FrontSide, DoubleSide]);
    binding.remove(mesh);
    expect(material.side).toBe(FrontSide);
  });

  test('a skinned cloth is drawn once in its later layers, and takes a material from a hit', () => {
    const { binding } = setUp();
    const [mesh] = skinned();
    binding.addCloth(mesh);
    const caster = new Raycaster(new Vector3(0.1, 0.05, 2), new Vector3(0, 0, -1));
    mesh.layers.set(2);
    mesh.traverse(({ layers }) => layers.toggle(3));
    expect(caster.intersectObject(mesh)).toEqual([]);
    caster.layers.set(3);
    const hits = caster.intersectObject(mesh);
    expect(hits.map(({ object }) => object.type)).toEqual(['Mesh']);
    const material = new MeshBasicMaterial();
    hits[0].object.material = material;
    for (const object of [mesh, hits[0].object]) expect(object.material).toBe(material);
    expect(mesh.clone().children.map(({ type }) => type)).toEqual(['Bone', 'Object3D']);
    binding.remove(mesh);
    expect(mesh.layers.mask).toBe(0b1100);
  });

  test('an object can be bound again as soon as its thing is removed', () => {
    const { binding } = setUp();
    const mesh = meshOf(new BoxGeometry());
    const cloth = binding.addCloth(mesh);
    run(binding, 0.2);
    cloth.remove();
    expect(binding.addBody(mesh).shape.type).toBe('box');
  });

  test('a ray of three.js finds it where it has fallen, between steps too', () => {
    const { binding } = setUp({ gravity: [0, 0, 0] });
    const mesh = meshOf(sheet());
    binding.addCloth(mesh, { velocity: [30, 0, 0] });
    run(binding, 1);
    binding.advance(1.5 * STEP);
    const [hit] = new Raycaster(new Vector3(30.3, 0.1, 5), new Vector3(0, 0, -1)).intersectObject(mesh);
    expect(hit.uv.x).toBeNear(1e-3, 0.5 + 30.3 - 30 * (1 + 0.5 * STEP));
  });

  test('a soft cube keeps its edges, and a ball is smooth across its seam', () => {
    const { binding } = setUp();
    const [cube, ball] = [
      meshOf(new BoxGeometry(1, 1, 1, 2, 2, 2)),
      meshOf(new SphereGeometry(1, 24, 16).toNonIndexed()),
    ];
    const [flat, round] = [drawnNormals(cube), drawnVertices(ball)];
    expect(binding.addSoftBody(cube, { resolution: 2 }).mass).toBeWithin(1e-3, 1050);
    binding.addSoftBody(ball, { resolution: 3 });
    expect(worstGap(drawnNormals(cube), flat)).toBeAtMost(1e-4);
    expect(worstGap(drawnNormals(ball), round)).toBeAtMost(0.07);
  });

  test('a cloth at rest is not sent to the graphics card again', () => {
    const { binding } = setUp();
    const mesh = meshOf(sheet());
    const cloth = binding.addCloth(mesh, { pins: 'top', damping: 5 });
    run(binding, 5);
    const { version } = mesh.geometry.attributes.position;
    run(binding, 1);
    expect([cloth.sleeping, mesh.geometry.attributes.position.version]).toEqual([true, version]);
  });
});

describe('tears', () => {
  test.each([true, false])('a cut takes the same cells from a front and a back face; indexed: %s', (isIndexed) => {
    const { binding } = setUp({ gravity: [0, 0, 0] });
    const plain = sheet();
    const front = [...plain.index.array];
    plain.setIndex([...front, ...front.toReversed()]);
    plain.addGroup(0, front.length, 0);
    plain.addGroup(front.length, front.length, 1);
    const mesh = meshOf(isIndexed ? plain : plain.toNonIndexed());
    mesh.scale.x = -1;
    mesh.material = [new MeshBasicMaterial(), new MeshBasicMaterial()];
    const cloth = binding.addCloth(mesh);
    for (const normal of drawnNormals(mesh)) expect(Math.abs(normal.z)).toBeNear(1e-6, 1);
    cloth.cut(verticesOf(cloth).findIndex((point) => point.length() < 1e-6));
    binding.sync();
    // The four cells around the middle vertex, of sixteen, lose three quarters or all of their area.
    const [a, b] = areas(mesh);
    expect(a).toBeNear(1e-6, b);
    expect(a).toBeNear(1 / 32 + 1e-6, 1 - 7 / 32);
  });

  test.each([true, false])('cutAlong keeps both faces whole and their texture in place; indexed: %s', (isIndexed) => {
    const { world, binding } = setUp();
    const plain = sheet();
    const front = [...plain.index.array];
    plain.setIndex([...front, ...front.toReversed()]);
    plain.addGroup(0, front.length, 0);
    plain.addGroup(front.length, front.length, 1);
    const mesh = meshOf(isIndexed ? plain : plain.toNonIndexed());
    mesh.scale.x = -1;
    mesh.material = [new MeshBasicMaterial(), new MeshBasicMaterial()];
    const cloth = binding.addCloth(mesh, { pins: 'top' });
    const whole = world.snapshot();
    const count = mesh.geometry.attributes.position.count;
    cloth.cutAlong({ a: [-3, -0.5, -1], b: [3, 0.7, -1], c: [0, 0.1, 5] });
    cloth.cutAlong({ a: [0.1, -3, -1], b: [0.1, 3, -1], c: [0.1, 0, 5] });
    binding.sync();
    const { position, uv, normal } = mesh.geometry.attributes;
    for (let i = 0; i < position.count; i++) {
      expect([uv.getX(i), uv.getY(i)]).toBeNear(1e-5, [position.getX(i) + 0.5, position.getY(i) + 0.5]);
      expect(Math.abs(normal.getZ(i))).toBeNear(1e-5, 1);
    }
    expect(areas(mesh)).toBeNear(1e-5, [1, 1]);
    const drawn = binding.draw(cloth);
    run(binding, 0.5);
    expect(areas(mesh)).toBeNear(0.01, [1, 1]);
    for (const each of [mesh, drawn]) expect(Math.min(...drawnVertices(each).map(({ y }) => y))).toBeAtMost(-1.5);
    world.restore(whole);
    binding.sync();
    expect(mesh.geometry.attributes.position.count).toBe(count);
    expect(areas(mesh)).toBeNear(1e-5, [1, 1]);
    expect(Math.min(...drawnVertices(drawn).map(({ y }) => y))).toBeNear(1e-5, -0.5);
  });

  test('no triangle is drawn across a tear', () => {
    const { world, binding } = setUp();
    const mesh = meshOf(new PlaneGeometry(1, 1, 8, 8).toNonIndexed());
    mesh.geometry.addGroup(0, 6 * 64);
    const cloth = binding.addCloth(mesh, { pins: 'top', tearStrain: 0.05 });
    const low = verticesOf(cloth).findIndex(({ x, y }) => Math.abs(x) < 1e-6 && y < -0.49);
    const weight = world.addParticle({ position: cloth.vertex(low), mass: 500 });
    cloth.attach(low, weight);
    run(binding, 2);
    expect(weight.position.y).toBeAtMost(-10);
    expect(areas(mesh)[0]).toBeAtMost(1);
    expect(areas(mesh)[0]).toBeAtLeast(0.3);
  });
});

describe('pins', () => {
  test.each([
    ['top', 'y', 0.5],
    ['bottom', 'y', -0.5],
    ['left', 'x', -0.5],
    ['right', 'x', 0.5],
  ])("'%s' holds one edge of a fine sheet", (side, axis, level) => {
    const pins = held(setUp().binding.addCloth(meshOf(new PlaneGeometry(1, 1, 40, 40)), { pins: side }));
    expect(pins.map((pin) => pin[axis])).toEqual(Array(41).fill(level));
  });

  test("'top' holds each separate part, and a cap of what has no edge", () => {
    const group = new Group().add(meshOf(sheet(), [0, 5, 0]), meshOf(new SphereGeometry(1, 16, 16)));
    const heights = held(setUp().binding.addCloth(group, { pins: 'top' })).map(({ y }) => Number(y.toFixed(3)));
    const rings = [0, 1, 2, 3].map((ring) => Number(Math.cos((ring * Math.PI) / 16).toFixed(3)));
    expect([...new Set(heights)]).toEqual([5.5, ...rings]);
  });

  test('a test sees each vertex in the world, with its mesh and the bounds', () => {
    const [near, far] = [0, 3].map((z) => meshOf(sheet(), [10, 0, z]));
    const pins = ({ x }, { mesh, vertex, bounds }) => mesh === far && x === bounds.max.x && vertex < 10;
    const cloth = setUp().binding.addCloth(new Group().add(near, far), { pins });
    expect(
      worstGap(
        held(cloth),
        [0.5, 0.25].map((y) => [10.5, y, 3]),
      ),
    ).toBeAtMost(1e-6);
  });

  test.each(['addCloth', 'addSoftBody'])('%s: pins go with a parent that moves, until they are let go', (call) => {
    const { binding } = setUp();
    const mesh = meshOf(new BoxGeometry(0.3, 0.3, 0.3, 2, 2, 2));
    const pole = new Group().add(mesh);
    const thing = binding[call](mesh, { pins: 'top', ...(call === 'addSoftBody' && { resolution: 2 }) });
    const start = held(thing);
    for (let frame = 1; frame <= 30; frame++) {
      pole.position.x = frame / 30;
      binding.advance(2 * STEP);
    }
    expect(
      worstGap(
        held(thing),
        start.map((point) => point.add([1, 0, 0])),
      ),
    ).toBeAtMost(1e-4);
    for (let i = 0; i < thing.vertexCount; i++) thing.unpin(i);
    pole.position.x = 50;
    run(binding, 0.1);
    expect(Math.max(...drawnVertices(mesh).map(({ x }) => x))).toBeAtMost(2);
  });

  test.each([24, 50, 60, 75, 144])('at %d frames a second pins keep their object’s speed, and stop with it', (rate) => {
    const { world, binding } = setUp();
    const mesh = meshOf(sheet());
    const cloth = binding.addCloth(mesh, { pins: 'top' });
    for (let frame = 1; frame <= rate; frame++) {
      mesh.position.x = (3 * frame) / rate;
      binding.advance(1 / rate);
      expect(cloth.vertex(0).x).toBeNear(1e-5, 3 * world.time - 0.5);
    }
    mesh.position.x = 3.01;
    binding.advance(0.0251);
    run(binding, 0.1);
    expect(cloth.vertex(0).x).toBeNear(1e-5, 2.51);
  });

  test.each(['addCloth', 'addSoftBody'])('%s: pins follow a morph target', (call) => {
    const { binding } = setUp();
    const geometry = new BoxGeometry(0.3, 0.3, 0.3, 2, 2, 2);
    geometry.morphAttributes.position = [geometry.clone().translate(0.2, 0, 0).attributes.position];
    const mesh = meshOf(geometry);
    mesh.scale.x = 2;
    const thing = binding[call](mesh, { pins: 'top', ...(call === 'addSoftBody' && { resolution: 2 }) });
    const goals = held(thing).map((point) => point.add([0.2, 0, 0]));
    mesh.morphTargetInfluences = [0.5];
    run(binding, 0.5);
    expect(worstGap(held(thing), goals)).toBeAtMost(1e-4);
  });

  test('a skinned mesh starts as it is posed, and its pins follow the bones', () => {
    const { binding } = setUp();
    const [mesh, bone] = skinned();
    bone.position.y = 2;
    const cloth = binding.addCloth(mesh, { pins: 'top' });
    bone.position.z = 0.1;
    run(binding, 0.1);
    catchUp(binding);
    expect(cloth.vertex(0)).toBeNear(1e-6, [-0.5, 2.5, 0.1]);
    expect(mesh.layers.test(new Layers())).toBe(false);
    expect(worstGap(drawnVertices(mesh.children[1]), verticesOf(cloth))).toBeAtMost(1e-5);
    binding.remove(mesh);
    expect([mesh.layers.test(new Layers()), mesh.children]).toEqual([true, [bone]]);
  });
});
