import { Vec3 } from 'hookean';
import { Frustum, Matrix4, PerspectiveCamera, Vector3 } from 'three';
import { describe, test } from 'vitest';
import { expect } from '../support/expect.ts';
import { catchUp, crowd, nest, run, STEP, setUp } from './support.ts';

function placeOf(mesh, instance) {
  const matrix = new Matrix4();
  mesh.getMatrixAt(instance, matrix);
  mesh.updateWorldMatrix(true, false);
  return new Vector3().setFromMatrixPosition(matrix.premultiply(mesh.matrixWorld));
}

describe('instances', () => {
  test('each falls by ½gt² from its place in the world, and is not culled where it ends', () => {
    const { binding } = setUp();
    const mesh = crowd(4);
    nest(mesh, [2, 2, 2]);
    const starts = [0, 1, 2, 3].map((i) => placeOf(mesh, i));
    const bodies = binding.addBodies(mesh, (i) => ({ mass: i + 1 }));
    expect(bodies.map(({ mass }) => mass)).toEqual([1, 2, 3, 4]);
    expect(new Set(bodies.map(({ shape }) => shape)).size).toBe(1);
    run(binding, 4);
    catchUp(binding);
    for (const [i, start] of starts.entries())
      expect(placeOf(mesh, i)).toBeNear(1e-4, Vec3.from(start).add([0, -78.4, 0]));

    const camera = new PerspectiveCamera(20);
    camera.position.copy(placeOf(mesh, 0)).z += 5;
    camera.updateMatrixWorld();
    const view = new Frustum().setFromProjectionMatrix(camera.projectionMatrix.multiply(camera.matrixWorldInverse));
    expect(view.intersectsObject(mesh)).toBe(true);
    expect([binding.thingOf(mesh, 2), binding.objectOf(bodies[2])]).toEqual([bodies[2], mesh]);
  });

  test('each has its own scale, and vanishes with its body', () => {
    const { binding } = setUp();
    const mesh = crowd(2);
    mesh.setMatrixAt(1, new Matrix4().makeScale(1, 2, 3).setPosition(5, 0, 0));
    const bodies = binding.addBodies(mesh);
    const volumes = () => [0, 1].map((i) => new Matrix4().fromArray(mesh.instanceMatrix.array, 16 * i).determinant());
    expect(bodies.map(({ volume }) => Math.round(volume))).toEqual([1, 6]);
    bodies[0].remove();
    binding.sync();
    expect(volumes()).toEqual([0, 6]);
    bodies[1].remove();
    binding.sync();
    expect(volumes()).toEqual([0, 0]);
  });

  test.each([1, 3])('a kinematic one follows its matrix at its speed, with %d steps a frame', (steps) => {
    const { binding } = setUp();
    const mesh = crowd(2);
    mesh.setMatrixAt(1, new Matrix4().makeTranslation(0, 1, 0));
    const [lift, load] = binding.addBodies(mesh, (i) => ({ type: i ? 'dynamic' : 'kinematic' }));
    for (let step = steps; step <= 60; step += steps) {
      mesh.setMatrixAt(0, new Matrix4().makeTranslation(0, 0.5 * step * STEP, 0));
      binding.advance(steps * STEP);
    }
    expect(load.velocity).toBeNear(1e-2, [0, 0.5, 0]);
    run(binding, 1);
    for (const place of [lift.position, placeOf(mesh, 0)]) expect(place).toBeNear(1e-9, [0, 0.5, 0]);
    expect(placeOf(mesh, 1).y).toBeNear(2e-3, 1.5);
  });

  test('a static or kinematic body and its instance follow whichever was moved', () => {
    const { binding } = setUp();
    const mesh = crowd(2);
    const root = nest(mesh);
    const [wall, belt] = binding.addBodies(mesh, (i) =>
      i ? { type: 'kinematic', velocity: [1, 0, 0] } : { type: 'static' },
    );
    const start = belt.position;
    wall.position = [0, 0, 7];
    run(binding, 0.5);
    expect(placeOf(mesh, 0)).toBeNear(1e-5, [0, 0, 7]);
    expect(placeOf(mesh, 1)).toBeNear(1e-5, start.add([0.5 - STEP, 0, 0]));
    root.position.y += 2;
    run(binding, 0.5);
    for (const place of [wall.position, placeOf(mesh, 0)]) expect(place).toBeNear(1e-5, [0, 2, 7]);
  });

  test('a static one that is hidden by a scale of 0 stays hidden, and its body stays put', () => {
    const { binding } = setUp();
    const mesh = crowd(2);
    const [, wall] = binding.addBodies(mesh, { type: 'static' });
    mesh.setMatrixAt(1, new Matrix4().makeScale(0, 0, 0));
    run(binding, 0.1);
    expect([wall.position.x, mesh.instanceMatrix.array[16]]).toEqual([3, 0]);
  });

  test.each([0, 1, 2])('raising a count of %d gives new bodies their options, and they fall by ½gt²', (first) => {
    const { world, binding } = setUp();
    const mesh = crowd(4);
    mesh.count = first;
    binding.addBodies(mesh, (i) => ({ mass: i + 1 }));
    run(binding, 0.5);
    mesh.count = 4;
    run(binding, 1);
    catchUp(binding);
    expect(world.bodies.map(({ mass }) => mass)).toEqual([1, 2, 3, 4]);
    for (let i = 0; i < 4; i++) expect(placeOf(mesh, i)).toBeNear(1e-4, [3 * i, i < first ? -11.025 : -4.9, 0]);
    expect([binding.thingOf(mesh, 3), binding.objectOf(world.bodies[3])]).toEqual([world.bodies[3], mesh]);
    binding.remove(mesh);
    expect(world.bodies).toEqual([]);
  });

  test('lowering the count removes the last bodies, and raising it starts others where the matrices are', () => {
    const { world, binding } = setUp();
    const mesh = crowd(3);
    const bodies = binding.addBodies(mesh, { type: 'static' });
    mesh.count = 1;
    binding.sync();
    expect(bodies.map(({ removed }) => removed)).toEqual([false, true, true]);
    expect([binding.thingOf(mesh, 1), binding.objectOf(bodies[1])]).toEqual([undefined, undefined]);
    expect(mesh.boundingSphere.center).toBeNear(1e-6, [0, 0, 0]);
    mesh.count = 0;
    binding.sync();
    mesh.setMatrixAt(0, new Matrix4().makeTranslation(0, 7, 0));
    mesh.count = 2;
    binding.sync();
    expect(world.bodies.flatMap(({ position }) => position.toArray())).toEqual([0, 7, 0, 3, 0, 0]);
  });

  test('a mesh with room to spare outlasts its bodies, but can be bound again', () => {
    const { world, binding } = setUp();
    const mesh = crowd(3);
    mesh.count = 1;
    binding.addBodies(mesh)[0].remove();
    run(binding, 0.1);
    mesh.count = 2;
    binding.sync();
    expect(world.bodies.map(({ position }) => position.x)).toEqual([3]);
    world.bodies[0].remove();
    for (const i of [0, 1]) mesh.setMatrixAt(i, new Matrix4());
    expect(binding.addBodies(mesh)).toHaveLength(2);
  });

  test('a count past the room in the mesh is refused, and adds no body', () => {
    const { world, binding } = setUp();
    const mesh = crowd(3);
    mesh.count = 1;
    binding.addBodies(mesh);
    mesh.count = 4;
    expect(() => binding.advance(STEP)).toThrow('room for 3');
    expect(world.bodies).toHaveLength(1);
    mesh.count = 3;
    binding.advance(STEP);
    expect(world.bodies).toHaveLength(3);
  });

  test('a fault in the last instance leaves no body behind', () => {
    const { world, binding } = setUp();
    const mesh = crowd(3);
    expect(() => binding.addBodies(mesh, (i) => ({ mass: 2 - i }))).toThrow('mass is 0');
    expect(world.bodies).toEqual([]);
    expect(binding.addBodies(mesh)).toHaveLength(3);
  });
});
