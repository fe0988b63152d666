import { DebugView, pick } from 'hookean/three';
import { Group, MeshBasicMaterial, MeshPhysicalMaterial, Ray, Raycaster, Vector3 } from 'three';
import { test } from 'vitest';
import { expect } from '../support/expect.ts';
import { drawnVertices, nest, run, STEP, setUp, worstGap } from './support.ts';

const BOUNDS = { min: [0, 0, 0], max: [1, 1, 1] };
const DOWN = new Vector3(0, -1, 0);
const slab = (depth) => ({ shape: { type: 'box', size: [1, depth, 1] }, position: [0.5, depth / 2, 0.5] });

function pond(options = {}) {
  const { world, binding } = setUp();
  const water = world.addLiquid({ bounds: BOUNDS, cellSize: 0.125, ...options });
  water.fill(slab(0.25));
  return { world, binding, water };
}

function cornersOf(mesh) {
  const { index, drawRange } = mesh.geometry;
  const vertices = drawnVertices(mesh);
  return Array.from(index.array.subarray(0, drawRange.count), (vertex) => vertices[vertex]);
}

const surfaceOf = ({ mesh }) =>
  Array.from(mesh.indices, (vertex) => new Vector3().fromArray(mesh.positions, 3 * vertex));
const hitOn = (mesh) => new Raycaster(new Vector3(0.51, 2, 0.52), DOWN).intersectObject(mesh)[0];

function fallAsleep(world, water) {
  for (let i = 0; i < 600 && !water.sleeping; i++) world.step();
  expect(water.sleeping).toBe(true);
}

test('a liquid is drawn as its surface, under any parent', () => {
  const { binding, water } = pond();
  water.fill({ shape: { type: 'sphere', radius: 0.2 }, position: [0.5, 0.7, 0.5] });
  const mesh = binding.draw(water);
  expect(worstGap(cornersOf(mesh), surfaceOf(water))).toBe(0);
  nest(mesh);
  run(binding, 0.4);
  expect(worstGap(cornersOf(mesh), surfaceOf(water))).toBeLessThan(1e-5);
  expect([binding.objectOf(water), binding.thingOf(mesh)]).toEqual([mesh, water]);
});

test.each([1, -1])('with a parent whose scale is %d along x, its top faces up and lies at its depth', (x) => {
  const { binding, water } = pond();
  const mesh = binding.draw(water);
  new Group().add(mesh).scale.set(x, 1, 1);
  binding.advance(STEP);
  const { index, attributes } = mesh.geometry;
  const { point, face, faceIndex } = hitOn(mesh);
  expect(point.y).toBeCloseTo(0.25, 1);
  // A renderer takes a triangle's front from its winding in the object's own frame.
  expect([face.normal.y, attributes.normal.getY(index.getX(3 * faceIndex))]).toEqual([
    expect.closeTo(1, 2),
    expect.closeTo(1, 2),
  ]);
});

test('its buffers grow in a few steps, free what they outgrow, and keep no old triangles', () => {
  const { world, binding } = setUp({ gravity: [0, 0, 0] });
  const water = world.addLiquid({ bounds: BOUNDS, cellSize: 1 / 32 });
  const empty = world.snapshot();
  const mesh = binding.draw(water);
  expect([mesh.geometry.drawRange.count, hitOn(mesh)]).toEqual([0, undefined]);
  const [used, freed] = [new Set(), new Set()];
  for (let i = 0; i < 27; i++) {
    used.add(mesh.geometry);
    mesh.geometry.addEventListener('dispose', ({ target }) => freed.add(target));
    const position = [i % 3, Math.floor(i / 3) % 3, Math.floor(i / 9)].map((place) => 0.2 + 0.3 * place);
    water.fill({ shape: { type: 'sphere', radius: 0.1 }, position });
    binding.sync();
  }
  expect(worstGap(cornersOf(mesh), surfaceOf(water))).toBe(0);
  expect(mesh.geometry.attributes.normal.array.some(Number.isNaN)).toBe(false);
  expect(used.size).toBeGreaterThan(1);
  expect(used.size).toBeLessThan(5);
  expect([...used].filter((geometry) => !freed.has(geometry) && geometry !== mesh.geometry)).toEqual([]);
  world.restore(empty);
  binding.sync();
  expect([mesh.geometry.drawRange.count, mesh.geometry.index.array.some(Boolean)]).toEqual([0, false]);
});

test('a sleeping liquid is neither meshed nor uploaded, until it wakes', () => {
  const { world, binding, water } = pond();
  const mesh = binding.draw(water);
  fallAsleep(world, water);
  binding.sync();
  const { version } = mesh.geometry.attributes.position;
  const surface = water.mesh;
  run(binding, 0.2);

  expect([water.mesh === surface, mesh.geometry.attributes.position.version]).toEqual([true, version]);
  water.fill({ ...slab(0.25), position: [0.5, 0.375, 0.5] });
  binding.sync();
  expect(hitOn(mesh).point.y).toBeCloseTo(0.5, 1);
});

test('it is right from one sleep to another, by steps that were not drawn or by a restore', () => {
  const { world, binding, water } = pond();
  fallAsleep(world, water);
  const shallow = world.snapshot();
  const mesh = binding.draw(water);
  water.fill({ ...slab(0.25), position: [0.5, 0.375, 0.5] });
  fallAsleep(world, water);
  binding.sync();
  expect(hitOn(mesh).point.y).toBeCloseTo(0.5, 1);
  world.restore(shallow);
  binding.sync();
  expect(hitOn(mesh).point.y).toBeCloseTo(0.25, 1);
});

test.each(['its own', 'yours'])(
  'it leaves with its liquid and frees its geometry, and a material unless it is yours: %s',
  (whose) => {
    const { world, binding, water } = pond();
    const material = whose === 'yours' ? new MeshBasicMaterial() : undefined;
    const mesh = binding.draw(water, material);
    const scene = new Group().add(mesh);
    fallAsleep(world, water);
    binding.sync();
    const freed = [];
    for (const part of [mesh.geometry, mesh.material]) part.addEventListener('dispose', () => freed.push(part));
    water.remove();
    binding.advance(STEP);
    expect([scene.children, freed]).toEqual([[], material ? [mesh.geometry] : [mesh.geometry, mesh.material]]);
    expect(() => binding.draw(water)).toThrow('draw: thing has been removed');
  },
);

test('water is blue and honey is amber, and neither hides or shades what is in it', () => {
  const [water, honey] = ['water', 'honey'].map((material) => {
    const { binding, water } = pond({ material });
    return binding.draw(water);
  });
  const hueOf = ({ material }) => Math.round(12 * material.color.getHSL({}, 'srgb').h) * 30;
  expect([hueOf(water), hueOf(honey)]).toEqual([210, 30]);
  for (const { material, castShadow } of [water, honey])
    expect([material.transparent, castShadow]).toEqual([true, false]);
});

test('a material of yours casts a shadow, unless light passes through it', () => {
  const { binding, water } = pond();
  const casts = (transmission) => binding.draw(water, new MeshPhysicalMaterial({ transmission })).castShadow;
  expect([casts(0), casts(1)]).toEqual([true, false]);
});

test('a pointer reaches through a liquid', () => {
  const { world, water } = pond();
  const ray = new Ray(new Vector3(0.5, 2, 0.5), DOWN);
  expect(world.raycast(ray).target).toBe(water);
  expect(pick(world, ray)).toBeUndefined();
  const stone = world.addBody({ shape: { type: 'sphere', radius: 0.05 }, position: [0.5, 0.05, 0.5] });
  expect(pick(world, ray).target).toBe(stone);
  const speck = world.addParticle({ position: [0.5, 0.15, 0.5] });
  expect(pick(world, ray, { ignore: [water] }).target).toBe(speck);
});

test('the debug view shows the bounds, and each edge of the surface once', () => {
  const { world, water } = pond({ bounds: { min: [0, 0, 0], max: [1, 3, 1] } });
  const view = new DebugView(world);
  view.updateMatrixWorld();
  // A box has 12 edges, and a closed surface has three for every two triangles.
  expect(view.geometry.drawRange.count).toBe(2 * (12 + water.mesh.indices.length / 2));
  view.geometry.computeBoundingBox();
  expect(view.geometry.boundingBox.max.toArray()).toEqual([1, 3, 1].map((side) => expect.closeTo(side, 5)));
});
