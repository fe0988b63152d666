import { field as fieldOf, Quat, World } from 'hookean';
import { World as World2D } from 'hookean/2d';
import { SphereGeometry } from 'three';
import { describe, test } from 'vitest';
import { clay } from '../../scenes/clay.ts';
import { campaign } from '../support/campaign.ts';
import { expect } from '../support/expect.ts';
import { g, largestRise, mean, range, run, trace, weightless } from '../support/motion.ts';
import { addFloor } from '../support/solids.ts';
import { expectRefusal } from '../support/state.ts';
import { LONG } from '../support/tags.ts';
import { addCube, layerAt, meanOf } from './support.ts';

/** Draws a bar's ends apart over a second, lets go, and returns the strain that is left. */
function pull(world, bar, length: number, strain: number): number {
  const ends = [-1, 1].map((side) => range(bar.vertexCount).filter((i) => side * bar.vertex(i).x > 0.4999 * length));
  const starts = range(bar.vertexCount).map((i) => bar.vertex(i));
  for (const vertex of ends.flat()) bar.pin(vertex);
  for (let step = 1; step <= 60; step++) {
    const stretch = 1 + (strain * (1 - Math.cos((Math.PI * step) / 60))) / 2;
    for (const vertex of ends.flat()) bar.moveVertex(vertex, { ...starts[vertex], x: starts[vertex].x * stretch });
    world.step();
  }
  for (const vertex of ends.flat()) bar.unpin(vertex);
  run(world, 2);
  const [left, right] = ends.map((end) => mean(end.map((vertex) => bar.vertex(vertex).x)));
  return (right - left) / length - 1;
}

describe.each([
  [1, 0.05, 0.2, 0.3, [10, 2, 2]],
  [1, 0.05, 0.1, 0.45, [10, 2, 2]],
  [1, 0.02, 0.1, 0.3, [20, 3, 3]],
  [0.1, 0.01, 0.3, 0.4, [8, 1, 1]],
  [300, 0.1, 0.3, 0.3, [10, 2, 2]],
  [1, 0.02, -0.1, 0.3, [5, 2, 2]],
])('a %f m bar that yields at %f, pulled by %f', (length, yieldStrain, strain, poisson, cells) => {
  const material = { density: 1000, young: 1e6 * length * length, poisson, yieldStrain };
  const excess = strain - Math.sign(strain) * yieldStrain;
  const side = length / 5;

  test('keeps the excess and its volume, but springs back from less', LONG, () => {
    const world = weightless();
    const add = () => world.addSoftBody({ box: { size: [length, side, side], cells }, material });
    const bar = add();
    expect(pull(world, bar, length, strain)).toBeWithin(0.1, excess);
    expect(bar.volume()).toBeWithin(0.01, length * side * side);
    bar.remove();
    expect(pull(world, add(), length, 0.8 * yieldStrain)).toBeNear(0.02 * yieldStrain, 0);
  });

  test('and in the plane', () => {
    const world = new World2D({ gravity: [0, 0] });
    const add = () => world.addSoftBody({ shape: { type: 'box', size: [length, side] }, cells: 40, material });
    const bar = add();
    expect(pull(world, bar, length, strain)).toBeWithin(0.1, excess);
    expect(bar.area()).toBeWithin(0.01, length * side);
    bar.remove();
    expect(pull(world, add(), length, 0.8 * yieldStrain)).toBeNear(0.02 * yieldStrain, 0);
  });
});

campaign([1, 4], 2)('a cantilever %i cells thick gives way at about the fully plastic moment', (across) => {
  const [length, side, density, young] = [1, 0.1, 100, 2e7];
  // The weight's moment ρg·A·L²/2 against σ·A·h/4.
  const critical = (2 * density * g * length * length) / (side * young);
  const [held, fallen] = [1.6, 0.5].map((share) => {
    const world = new World();
    const material = { density, young, poisson: 0.3, yieldStrain: share * critical };
    const beam = world.addSoftBody({
      box: { size: [length, side, side], cells: [10, across, 1] },
      material,
      damping: 60,
    });
    for (const vertex of layerAt(beam, 'x', -0.5)) beam.pin(vertex);
    const tip = layerAt(beam, 'x', 0.5);
    run(world, 1);
    return -meanOf(beam, tip, 'y');
  });
  expect(held).toBeWithin(0.15, (1.5 * density * g) / (young * side * side));
  expect(fallen).toBeAtLeast(4 * held);
});

test.each([1, 5, 20])('clay that falls %f m stays squashed, keeps its volume, gains no energy and sleeps', (height) => {
  const world = new World();
  addFloor(world);
  const velocity = [0, -Math.sqrt(2 * g * height), 0];
  const lump = addCube(world, 0.2, 4, 'clay', {
    position: [0, 0.2, 0],
    velocity,
    rotation: Quat.fromEuler(0.1, 0, 0.05),
  });
  const energies = trace(world, 4, () => world.energy().total);
  expect(largestRise(energies)).toBeAtMost(0.01 * lump.mass * g * height);
  expect(lump.volume()).toBeWithin(0.03, 0.008);
  expect(lump.center.y).toBeAtMost(0.09);
  expect(lump.sleeping).toBe(true);
});

describe('a dent', () => {
  function dented() {
    const world = new World();
    addFloor(world);
    const { attributes, index } = new SphereGeometry(0.15, 12, 8);
    const mesh = { positions: attributes.position.array, indices: index.array };
    const lump = world.addSoftBody({
      mesh,
      resolution: 5,
      material: 'clay',
      position: [0, 0.2, 0],
      velocity: [0, -5, 0],
    });
    return { world, lump };
  }
  const heightOf = ({ positions, indices }) => Math.max(...Array.from(indices, (i) => positions[3 * i + 1]));

  test('is rolled back, and runs on alike from bytes', () => {
    const { world, lump } = dented();
    const before = world.snapshot();
    run(world, 1 / 30);
    const copy = World.fromBytes(world.toBytes());
    for (const each of [world, copy]) run(each, 0.2);
    const after = lump.positions.slice();
    expect(copy.softBodies[0].positions).toEqual(after);
    world.restore(before);
    run(world, 1 / 30);
    run(world, 0.2);
    expect(lump.positions).toEqual(after);
  });

  test('is undone with a failed step', () => {
    const [failed, plain] = [dented(), dented()];
    const field = failed.world.addForce(
      fieldOf((_position, _velocity, time) => {
        if (time > 0.015) throw new Error('late');
        return [0, 0, 0];
      }),
    );
    expect(() => failed.world.step()).toThrow();
    field.remove();
    expect(failed.world.toJSON().things[1].plasticStrains).toEqual(plain.world.toJSON().things[1].plasticStrains);
  });

  test('is stored, also for another filling', LONG, () => {
    const { world, lump } = dented();
    run(world, 0.5);
    expect(heightOf(lump)).toBeAtMost(0.26);
    for (const resolution of [5, 4, 7]) {
      const file = JSON.parse(JSON.stringify(world));
      file.things[1].resolution = resolution;
      const loaded = World.fromJSON(file);
      run(loaded, 0.5);
      expect(heightOf(loaded.softBodies[0])).toBeWithin(resolution === 5 ? 0.005 : 0.05, heightOf(lump));
    }
    const file = world.toJSON();
    file.things[1].plasticStrains[0] = 50;
    expectRefusal(() => World.fromJSON(file), 'invalid-argument', 'plasticStrains');
  });
});

test('a bad yield strain is refused', () => {
  for (const yieldStrain of [0, -1, Number.NaN]) {
    expectRefusal(() => addCube(new World(), 1, 1, { yieldStrain }), 'invalid-argument', 'yieldStrain');
  }
});

test('in the scene, the clay stays squashed and the rubber does not', () => {
  const world = clay.build(clay.defaults);
  run(world, 2.5);
  const [lump, rubber] = world.softBodies;
  expect(lump.center.y).toBeAtMost(0.8 * rubber.center.y);
});
