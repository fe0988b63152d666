import { World } from 'hookean';
import { draw, World as PlanarWorld } from 'hookean/2d';
import { Binding, DebugView } from 'hookean/three';
import { Box3, BoxGeometry, CapsuleGeometry, Group, Mesh, Vector3 } from 'three';
import { test } from 'vitest';
import { expect } from '../support/expect.ts';
import type { Any } from './support.ts';

function floored(): Binding {
  const physics = new Binding(new World());
  physics.world.addBody({ type: 'static', shape: { type: 'plane' } });
  return physics;
}

test('an object gives its size and its feet, and is drawn between steps with the turn that it is given', () => {
  const physics = floored();
  const mesh = new Mesh(new CapsuleGeometry(0.2, 0.6, 4, 16));
  const parent = new Group().add(mesh);
  parent.scale.setScalar(2);
  mesh.position.set(1, 0.5, 0);
  const hero = physics.addCharacter(mesh);
  expect([hero.height, hero.radius]).toBeNear(1e-6, [2, 0.4]);
  expect(hero.position).toBeNear(1e-6, [2, 0, 0]);
  hero.walk([6, 0, 0]);
  mesh.rotation.y = 1;
  physics.advance(10.5 / 60);
  expect(mesh.getWorldPosition(new Vector3())).toBeNear(1e-5, [2.95, 1, 0]);
  expect([mesh.rotation.y, physics.thingOf(mesh), physics.objectOf(hero)]).toEqual([1, hero, mesh]);
  physics.remove(mesh);
  expect(hero.removed).toBe(true);
});

test('spread arms do not widen it, and an object with no mesh needs a height', () => {
  const physics = floored();
  const model = new Mesh(new BoxGeometry(1.7, 1.8, 0.5));
  model.rotation.y = 0.7;
  expect(physics.addCharacter(model).radius).toBeNear(1e-6, 0.25);
  expect(() => physics.addCharacter(new Group())).toThrow('addCharacter: object has no mesh');
  expect(() => physics.addCharacter(new Group(), { position: [0, 0, 0] } as Any)).toThrow(
    'position is not an option here',
  );
  expect(physics.addCharacter(new Group(), { height: 1.2 }).position).toBeNear(1e-12, [0, 0, 0]);
});

test('the debug view outlines its capsule', () => {
  const world = new World();
  world.addCharacter({ position: [1, 2, 3] });
  const view = new DebugView(world);
  view.updateMatrixWorld();
  const { attributes, drawRange } = view.geometry;
  const bounds = new Box3().setFromArray(attributes.position.array.slice(0, 3 * drawRange.count));
  expect(bounds.min).toBeNear(1e-6, [0.7, 2, 2.7]);
  expect(bounds.max).toBeNear(1e-6, [1.3, 3.8, 3.3]);
});

test('the canvas renderer draws its capsule, in a world whose y is down', () => {
  const world = new PlanarWorld({ gravity: [0, 980] });
  world.addCharacter({ position: [100, 200], height: 60 });
  const calls: Any[][] = [];
  const own = {
    canvas: { width: 400, height: 400 },
    globalAlpha: 1,
    getTransform: () => ({ a: 1, b: 0, c: 0, d: 1, e: 0, f: 0 }),
  };
  draw(new Proxy(own as Any, { get: (_, name) => own[name] ?? ((...values) => calls.push([name, ...values])) }), world);
  expect(calls).toContainEqual(['translate', 100, 170]);
  expect(calls).toContainEqual(['arc', 0, 20, 10, 0, Math.PI]);
});
