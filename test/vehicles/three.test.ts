import { BoxGeometry, CylinderGeometry, Group, Quaternion, Vector3 } from 'three';
import { test } from 'vitest';
import { expect } from '../support/expect.ts';
import { g } from '../support/motion.ts';
import { expectRefusal } from '../support/state.ts';
import { catchUp, drawnVertices, meshOf, run, STEP, setUp, worstGap } from '../three/support.ts';

const NAMES = ['front left', 'front right', 'rear left', 'rear right'];

/** In centimetres, scaled to metres and turned, with wheels whose origins are not their middles. */
function garage() {
  const { world, binding } = setUp();
  world.addBody({ type: 'static', shape: { type: 'plane' } });
  const wheels = NAMES.map((name, i) => {
    const mesh = meshOf(new CylinderGeometry(35, 35, 20, 32).translate(0, 15, 0), [
      (i % 2 ? -80 : 80) + 15,
      35,
      i < 2 ? 130 : -130,
    ]);
    mesh.rotation.z = Math.PI / 2;
    return Object.assign(mesh, { name: name.replace(' ', '_') });
  });
  const model = new Group().add(meshOf(new BoxGeometry(150, 50, 400), [0, 60, 0]), ...wheels);
  model.scale.setScalar(0.01);
  model.rotation.y = 0.7;
  model.position.set(3, 0, -2);
  return { world, binding, model, wheels };
}

function middleOf(mesh): Vector3 {
  mesh.geometry.computeBoundingBox();
  return mesh.localToWorld(mesh.geometry.boundingBox.getCenter(new Vector3()));
}

test('a model gives its wheels’ sizes and places, leaves them out of its chassis, and stands as it is drawn', () => {
  const { binding, model, wheels } = garage();
  const drawn = wheels.flatMap(drawnVertices);
  const car = binding.addVehicle(model, { wheels: NAMES });
  expect(worstGap(wheels.flatMap(drawnVertices), drawn)).toBeAtMost(1e-6);
  expect(car.chassis.volume).toBeWithin(1e-6, 1.5 * 0.5 * 4);
  expect(car.wheels.map(({ steers, driven }) => [steers, driven])).toEqual(
    [true, true, false, false].map((steers) => [steers, true]),
  );
  expect([car.wheels[0].radius, car.wheels[0].width, 0]).toBeNear(1e-6, [0.35, 0.2, 0]);
  run(binding, 3);
  expect(worstGap(wheels.flatMap(drawnVertices), drawn)).toBeAtMost(0.001);
  expect(car.wheels[0].load).toBeWithin(0.002, (150 * 3 * g) / 4);
  expect([binding.thingOf(wheels[0]), binding.objectOf(car)]).toEqual([car.chassis, model]);
});

test('the meshes spin, steer and bounce with the wheels', () => {
  const { binding, model, wheels } = garage();
  const rests = wheels.map((mesh) => mesh.quaternion.clone());
  const given = wheels.map((object, i) => ({ object, driven: i > 1, suspension: { frequency: 2 } }));
  const car = binding.addVehicle(model, { wheels: given, mass: 1000, torque: 700, steering: 0.3 });
  run(binding, 2);
  catchUp(binding);
  for (const [i, { position, rotation }] of car.wheels.entries()) {
    expect(middleOf(wheels[i])).toBeNear(1e-5, position);
    expect(
      wheels[i].getWorldQuaternion(new Quaternion()).angleTo(new Quaternion().copy(rotation).multiply(rests[i])),
    ).toBeAtMost(1e-4);
  }
  expect(car.wheels[1].compression - car.wheels[0].compression).toBeAtLeast(0.002);
});

test('between steps a wheel turns on evenly, even at over half a turn a step', () => {
  const { binding, model, wheels } = garage();
  const velocity = new Vector3(0, 0, 80).applyEuler(model.rotation);
  binding.addVehicle(model, { wheels, velocity });
  run(binding, 0.5);
  for (let frame = 0; frame < 20; frame++) {
    const before = wheels[0].quaternion.clone();
    binding.advance(STEP / 7);
    expect(
      wheels[0].quaternion
        .clone()
        .multiply(before.invert())
        .angleTo(new Quaternion().setFromAxisAngle(new Vector3(1, 0, 0), (80 / 0.35) * (STEP / 7))),
    ).toBeAtMost(0.005);
  }
});

test('bad input leaves the world as it was, and removal takes the chassis too', () => {
  const { world, binding, model, wheels } = garage();
  const before = JSON.stringify(world);
  for (const [options, named] of [
    [{}, 'wheels'],
    [{ wheels: [] }, 'wheels'],
    [{ wheels: ['spare'] }, 'wheels[0]'],
    [{ wheels: [wheels[0], null] }, 'wheels[1]'],
    [{ wheels: [wheels[0], wheels[0]] }, 'wheels[1]'],
    [{ wheels: [model] }, 'wheels[0]'],
    [{ wheels: [{ object: wheels[0], radius: -1 }] }, 'wheels[0].radius'],
    [{ wheels, mass: 0 }, 'mass'],
    [{ wheels, type: 'static' }, 'type'],
  ])
    expectRefusal(() => binding.addVehicle(model, options), 'invalid-argument', named);
  expect(JSON.stringify(world)).toBe(before);
  const car = binding.addVehicle(model, { wheels });
  expectRefusal(() => binding.addBody(wheels[0]), 'invalid-argument', 'bound already');
  car.remove();
  run(binding, 0.1);
  binding.remove(model);
  expect([world.vehicles.length, world.bodies.length]).toEqual([0, 1]);
});
