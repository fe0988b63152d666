import { BoxGeometry, Group } from 'three';
import { expect, test } from 'vitest';
import { meshOf, run, setUp } from './support.ts';

test('refit gives a body the new meshes and scale of its object, and keeps its density and joints', () => {
  const { world, binding } = setUp();
  const object = new Group().add(meshOf(new BoxGeometry()));
  const body = binding.addBody(object, { density: 2 });
  const joint = world.addJoint({ type: 'fixed', b: body });
  object.add(meshOf(new BoxGeometry(), [0, 2, 0])).scale.setScalar(3);
  binding.refit(object);
  run(binding, 0.1);
  expect([body.volume, body.mass, object.scale.y]).toEqual([54, 108, 3].map((value) => expect.closeTo(value, 4)));
  expect(joint.removed).toBe(false);
});

test('refit refuses an object that has no body of its own, and a bad shape changes nothing', () => {
  const { world, binding } = setUp();
  const [follower, crate] = [meshOf(new BoxGeometry()), meshOf(new BoxGeometry())];
  binding.follow(follower, world.addBody({ shape: { type: 'sphere', radius: 1 } }));
  for (const object of [follower, crate]) expect(() => binding.refit(object)).toThrow('one that addBody was given');
  const body = binding.addBody(crate);
  expect(() => binding.refit(crate, 'ball')).toThrow("refit: shape is 'ball'");
  expect(body.shape.type).toBe('box');
});
