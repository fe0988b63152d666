import { DebugView, Grab, geometryOf, pick } from 'hookean/three';
import { Box3, BoxGeometry, Color, InstancedMesh, Matrix4, Object3D, Ray, Vector3 } from 'three';
import { describe, test } from 'vitest';
import { WorldView } from '../../playground/render/world-view.ts';
import { expect } from '../support/expect.ts';
import { catchUp, meshOf, run, STEP, setUp } from './support.ts';

const box = (...size) => ({ type: 'box', size });
const boundsOf = (object) => new Box3().setFromObject(object, true);
const sizeOf = (object) => boundsOf(object).getSize(new Vector3());
const WEIGHTLESS = { gravity: [0, 0, 0] };
const SENSING = {
  type: 'compound',
  parts: [{ shape: box(1, 1, 1) }, { shape: { type: 'compound', parts: [{ shape: box(4, 4, 4), sensor: true }] } }],
};

function addCar(world) {
  world.addBody({ type: 'static', shape: { type: 'plane' } });
  const chassis = world.addBody({ shape: box(1.4, 0.4, 4), mass: 1000, position: [0, 0.7, 0] });
  const wheels = [1.3, -1.3].flatMap((z) => [1, -1].map((x) => ({ position: [x, -0.4, z], radius: 0.3, width: 0.2 })));
  return world.addVehicle({ chassis, wheels });
}

/** The ends of the lines of a debug view, and their colours. */
function marksOf(view) {
  view.updateMatrixWorld();
  const { attributes, drawRange } = view.geometry;
  return Array.from({ length: drawRange.count }, (_, i) => ({
    point: new Vector3().fromBufferAttribute(attributes.position, i),
    color: new Color().fromBufferAttribute(attributes.color, i).getHex(),
  }));
}

describe('a change of the centre of mass', () => {
  const CHANGES = {
    given: (body) => Object.assign(body, { localCenterOfMass: [0.4, -0.3, 0.2] }),
    'by a shape': (body) =>
      Object.assign(body, { shape: { type: 'compound', parts: [{ shape: box(1, 1, 1), position: [2, 1, 0] }] } }),
  };

  test.each(Object.keys(CHANGES))('%s moves no picture: at once, between steps, or after a restore', (how) => {
    const { world, binding } = setUp(WEIGHTLESS);
    const mesh = meshOf(new BoxGeometry(), [1, 2, 3]);
    mesh.rotation.set(0.3, 0.5, 0.7);
    const body = binding.addBody(mesh, { velocity: [6, 0, 0] });
    const instances = new InstancedMesh(new BoxGeometry(), undefined, 1);
    binding.follow(instances, [body]);
    const expectAt = (steps) => {
      const place = [1 + 6 * steps * STEP, 2, 3];
      expect(mesh.position).toBeNear(1e-5, place);
      expect(new Vector3().setFromMatrixPosition(new Matrix4().fromArray(instances.instanceMatrix.array))).toBeNear(
        1e-5,
        place,
      );
    };
    const snapshot = world.snapshot();
    CHANGES[how](body);
    binding.advance(1.25 * STEP);
    expectAt(0.25);
    world.restore(snapshot);
    binding.sync();
    expectAt(0);
    CHANGES[how](body);
    binding.sync();
    expectAt(0);
  });

  test('from a listener, within a step, leaves the picture on its way', () => {
    const { world, binding } = setUp(WEIGHTLESS);
    world.addBody({ type: 'static', sensor: true, shape: box(1, 1, 1) });
    const body = world.addBody({ shape: box(1, 1, 1), rotation: [0.6, 0, 0, 0.8], velocity: [6, 0, 0] });
    const mesh = binding.draw(body);
    body.on('contact', () => CHANGES.given(body));
    binding.advance(1.25 * STEP);
    expect(body.localCenterOfMass).toBeNear(1e-9, [0.4, -0.3, 0.2]);
    expect(mesh.position).toBeNear(1e-5, [6 * 0.25 * STEP, 0, 0]);
  });

  test('leaves a drag with the point that it holds', () => {
    const { world, binding } = setUp(WEIGHTLESS);
    const body = world.addBody({ shape: box(1, 1, 1) });
    const grab = Grab.along(world, new Ray(new Vector3(0.2, 0.1, 5), new Vector3(0, 0, -1)));
    binding.beforeStep(() => grab.pull());
    CHANGES.given(body);
    grab.goal = [1, 1, 0.5];
    run(binding, 3);
    expect(body.toWorld([0.2, 0.1, 0.5])).toBeNear(0.01, [1, 1, 0.5]);
  });
});

describe('shapes', () => {
  test('a drawn body and its outline take a new shape, and the old one after a restore', () => {
    const { world, binding } = setUp(WEIGHTLESS);
    const body = world.addBody({ shape: box(1, 1, 1) });
    const [mesh, view, snapshot] = [binding.draw(body), new DebugView(world), world.snapshot()];
    let freed = 0;
    mesh.geometry.addEventListener('dispose', () => freed++);
    const expectSize = (size) => {
      binding.sync();
      expect(sizeOf(mesh)).toBeNear(1e-6, size);
      expect(new Box3().setFromPoints(marksOf(view).map(({ point }) => point)).getSize(new Vector3())).toBeNear(
        1e-6,
        size,
      );
    };
    body.shape = box(2, 3, 4);
    expectSize([2, 3, 4]);
    world.restore(snapshot);
    expectSize([1, 1, 1]);
    const { geometry } = mesh;
    run(binding, 0.1);
    expect([freed, mesh.geometry === geometry]).toEqual([1, true]);
  });

  test('the playground’s view takes a new shape too, and shows characters', () => {
    const { world, binding } = setUp(WEIGHTLESS);
    const [body, gone] = [0, 1].map((y) => world.addBody({ shape: box(1, 1, 1), position: [0, 5 * y, 0] }));
    world.addCharacter({ position: [0, 0, 9] });
    const view = new WorldView(binding, {});
    gone.remove();
    body.shape = box(4, 1, 2);
    view.update(1);
    const { min, max } = new Box3().setFromObject(view.root);
    expect(min).toBeNear(1e-5, [-2, -0.5, -1]);
    expect(max).toBeNear(1e-5, [2, 1.8, 9.3]);
  });

  test('a sensor part is not drawn as a solid, stops no pointer, and has its own colour in the debug view', () => {
    const { world, binding } = setUp();
    const body = world.addBody({ shape: SENSING });
    expect(sizeOf(binding.draw(body))).toBeNear(1e-6, [1, 1, 1]);
    expect(sizeOf(meshOf(geometryOf(SENSING.parts[1].shape)))).toBeNear(1e-6, [4, 4, 4]);
    expect(pick(world, new Ray(new Vector3(0, 0, 9), new Vector3(0, 0, -1))).point).toBeNear(1e-6, [0, 0, 0.5]);
    const marks = marksOf(new DebugView(world));
    const colorsAt = (x) => [...new Set(marks.filter(({ point }) => point.x === x).map(({ color }) => color))];
    expect([colorsAt(0.5), colorsAt(2)]).toEqual([[0x2ecc71], [0x9b59b6]]);
  });
});

describe('characters and vehicles of the world', () => {
  test.each([
    [0, -9.8, 0],
    [0, 0, -9.8],
  ])('a character is drawn and followed, under a gravity of %d, %d, %d', (...gravity) => {
    const { world, binding } = setUp({ gravity });
    const up = new Vector3(...gravity).normalize().negate();
    world.addBody({ type: 'static', shape: box(20, 20, 20), position: up.clone().multiplyScalar(-10) });
    const hero = world.addCharacter();
    const [mesh, object] = [binding.draw(hero), new Object3D()];
    binding.follow(object, hero);
    expect(boundsOf(mesh).max.dot(up)).toBeNear(1e-5, 1.8);
    hero.height = 1;
    hero.walk([2, 0, 0]);
    run(binding, 1);
    catchUp(binding);
    expect(boundsOf(mesh).max.dot(up)).toBeNear(0.01, 1);
    for (const { position } of [mesh, object]) expect(position).toBeNear(0.01, [2, 0, 0]);
    expect(binding.thingOf(mesh)).toBe(hero);
  });

  test('a character hides what is behind it from a pointer, unless it is ignored', () => {
    const { world } = setUp();
    const hero = world.addCharacter({ position: [0, -1, 3] });
    const body = world.addBody({ shape: box(1, 1, 1) });
    const ray = new Ray(new Vector3(0, 0, 9), new Vector3(0, 0, -1));
    expect(pick(world, ray)).toBeUndefined();
    expect(pick(world, ray, { ignore: [hero] }).target).toBe(body);
  });

  test('a vehicle is drawn and outlined with its wheels on the ground, wherever its centre of mass is put', () => {
    const { world, binding } = setUp();
    const car = addCar(world);
    const mesh = binding.draw(car);
    car.chassis.localCenterOfMass = [0, -0.3, 0.2];
    run(binding, 3);
    for (const [i, { position }] of car.wheels.entries()) {
      const { min, max } = boundsOf(mesh.children[i]);
      expect(min).toBeNear(0.01, [position.x - 0.1, 0, position.z - 0.3]);
      expect(max).toBeNear(0.01, [position.x + 0.1, 0.6, position.z + 0.3]);
    }
    const rim = marksOf(new DebugView(world, { contacts: false })).filter(
      ({ point }) => Math.abs(point.x - 1.1) < 0.01,
    );
    const { min, max } = new Box3().setFromPoints(rim.map(({ point }) => point));
    expect([min.y, max.y, max.z - min.z]).toBeNear(0.02, [0, 0.6, 3.2]);
  });
});
