import { geometryOf } from 'hookean/three';
import {
  BoxGeometry,
  CapsuleGeometry,
  ConeGeometry,
  CylinderGeometry,
  Group,
  PlaneGeometry,
  SphereGeometry,
  TorusGeometry,
  Vector3,
} from 'three';
import { describe, test } from 'vitest';
import { expect } from '../support/expect.ts';
import { catchUp, crowd, drawnVertices, meshOf, nest, run, STEP, setUp, worstGap } from './support.ts';

const { PI } = Math;
/** The area of a regular polygon in a unit circle. */
const polygon = (sides) => (sides / 2) * Math.sin((2 * PI) / sides);

describe('shapes', () => {
  test.each([
    ['a box', new BoxGeometry(1, 2, 3), [2, 3, 0.5], 'box', 18],
    ['a mirrored box', new BoxGeometry(1, 2, 3), [1, -2, 1], 'box', 12],
    ['a ball', new SphereGeometry(0.5), [2, 2, 2], 'sphere', (4 / 3) * PI],
    ['a stretched cylinder', new CylinderGeometry(1, 1, 2), [2, 3, 2], 'cylinder', 24 * PI],
    ['a capsule', new CapsuleGeometry(1, 2), [1, 1, 1], 'capsule', (10 / 3) * PI],
    [
      'a cylinder laid down and moved',
      new CylinderGeometry(1, 1, 2).rotateX(1).translate(3, 0, 0),
      [1, 1, 1],
      'compound',
      2 * PI,
    ],
    ['a box whose vertices were scaled', new BoxGeometry().scale(2, 3, 4), [1, 1, 1], 'box', 24],
    ['a hexagonal prism', new CylinderGeometry(1, 1, 2, 6), [1, 1, 1], 'hull', 2 * polygon(6)],
    ['a flattened cylinder', new CylinderGeometry(1, 1, 2, 32), [2, 1, 1], 'hull', 4 * polygon(32)],
    ['a cone', new ConeGeometry(1, 3, 16), [1, 1, 1], 'hull', polygon(16)],
  ])('%s has its shape and volume', (_, geometry, scale, type, volume) => {
    const mesh = meshOf(geometry, [5, 6, 7]);
    mesh.rotation.set(0.3, 1, 2);
    mesh.scale.fromArray(scale);
    const before = drawnVertices(mesh);
    const body = setUp().binding.addBody(mesh);
    expect(body.shape.type).toBe(type);
    expect(body.volume).toBeWithin(1e-5, volume);
    expect(worstGap(drawnVertices(mesh), before)).toBeAtMost(1e-6);
  });

  test('a box whose corner was dragged is no longer a box', () => {
    const geometry = new BoxGeometry();
    const { position } = geometry.attributes;
    for (let i = 0; i < position.count; i++) if (position.getY(i) > 0) position.setXYZ(i, 0, 0.5, 0);
    expect(setUp().binding.addBody(meshOf(geometry)).volume).toBeWithin(1e-6, 1 / 3);
  });

  test('a group of primitives is a compound with their centre of mass', () => {
    const group = new Group().add(meshOf(new BoxGeometry(), [2, 0, 0]), meshOf(new BoxGeometry(1, 3, 1), [-2, 0, 0]));
    group.position.y = 4;
    const body = setUp().binding.addBody(group);
    expect(body.shape.parts.map(({ shape }) => shape.type)).toEqual(['box', 'box']);
    expect(body.centerOfMass).toBeNear(1e-6, [-1, 4, 0]);
  });

  test('a ring is a hull while dynamic, and keeps its hole when static or asked to', () => {
    const through = (options) => {
      const { world, binding } = setUp();
      binding.addBody(meshOf(new TorusGeometry(1, 0.3)), options);
      return world.raycast({ origin: [0, 0, 5], direction: [0, 0, -1] }) === null;
    };
    expect([{}, { type: 'static' }, { shape: 'mesh' }, { shape: 'box' }].map(through)).toEqual([
      false,
      true,
      true,
      false,
    ]);
  });

  test('a mirrored part of a closed mesh adds its volume', () => {
    const [left, right] = [-2, 2].map((x) => meshOf(new BoxGeometry(), [x, 0, 0]));
    left.scale.x = -1;
    expect(setUp().binding.addBody(new Group().add(left, right), { shape: 'mesh' }).volume).toBeWithin(1e-6, 2);
  });

  test('a ball rests on a turned plane, and on the instances in a static group', () => {
    const { binding } = setUp();
    const floor = meshOf(new PlaneGeometry(4, 4), [-5, 1, 0]);
    floor.rotation.x = -PI / 2;
    binding.addBody(floor, { type: 'static' });
    binding.addBody(new Group().add(crowd(3)), { type: 'static' });
    const balls = [-5, 6].map((x) => meshOf(new SphereGeometry(0.25), [x, 2, 0]));
    for (const ball of balls) binding.addBody(ball);
    run(binding, 2);
    expect(balls[0].position).toBeNear(1e-3, [-5, 1.25, 0]);
    expect(balls[1].position).toBeNear(1e-3, [6, 0.75, 0]);
  });

  test('geometryOf encloses the volume of the shape, with outward normals', () => {
    const box = { type: 'box', size: [1, 2, 3] };
    const corners = [0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1];
    for (const [shape, volume] of [
      [{ type: 'compound', parts: [-2, 2].map((x) => ({ shape: box, position: [x, 0, 0] })) }, 12],
      [{ type: 'hull', points: corners }, 1 / 6],
    ]) {
      // By the divergence theorem, the volume is a third of the flux of position through the surface.
      const { position, normal } = geometryOf(shape).attributes;
      let flux = 0;
      for (let i = 0; i < position.count; i += 3) {
        const [a, b, c] = [0, 1, 2].map((k) => new Vector3().fromBufferAttribute(position, i + k));
        flux += (a.dot(new Vector3().fromBufferAttribute(normal, i)) * b.sub(a).cross(c.sub(a)).length()) / 2;
      }
      expect(flux / 3).toBeWithin(1e-6, volume);
    }
  });
});

describe('motion', () => {
  test.each([[[1, 1, 1]], [[2, 0.5, 1]], [[-1, 2, 1]]])('under parents scaled by %j, a body turns rigidly', (scale) => {
    const { binding } = setUp({ gravity: [0, 0, 0] });
    const mesh = meshOf(new BoxGeometry(1, 2, 3).translate(1, 0, 0));
    const root = nest(mesh, scale);
    const before = drawnVertices(mesh);
    const body = binding.addBody(mesh, { velocity: [1, 0, 0], angularVelocity: [1, 2, 3] });
    const local = before.map((point) => body.toLocal(point));
    root.position.x += 4;
    run(binding, 0.5);
    catchUp(binding);
    expect(
      worstGap(
        drawnVertices(mesh),
        local.map((point) => body.toWorld(point)),
      ),
    ).toBeAtMost(1e-5);
    binding.remove(mesh);
    expect([body.removed, mesh.matrixAutoUpdate]).toEqual([true, true]);
  });

  test.each([30, 60, 144, 47.3])('at %d frames a second it glides, one step behind the clock', (rate) => {
    const { binding } = setUp({ gravity: [0, 0, 0] });
    const mesh = meshOf(new SphereGeometry());
    binding.addBody(mesh, { velocity: [2, 0, 0], angularVelocity: [0, 0, 1] });
    for (let frame = 1; frame <= 40; frame++) {
      binding.advance(1 / rate);
      const shown = Math.max(0, frame / rate - STEP);
      expect(mesh.position.x).toBeNear(1e-9, 2 * shown);
      expect(mesh.rotation.z).toBeNear(1e-4, shown);
    }
  });

  test('a body that is put somewhere is not seen on its way', () => {
    const { binding } = setUp();
    const mesh = meshOf(new SphereGeometry());
    const body = binding.addBody(mesh);
    binding.advance(1.3 * STEP);
    body.position = [100, 0, 0];
    binding.advance(0.2 * STEP);
    expect(mesh.position).toBeNear(1e-9, [100, 0, 0]);
  });

  test('a child that is bound before its parent moves by itself', () => {
    const { binding } = setUp({ gravity: [0, 0, 0] });
    const [parent, child] = [meshOf(new BoxGeometry()), meshOf(new BoxGeometry(), [0, 3, 0])];
    parent.add(child);
    binding.addBody(child);
    expect(binding.addBody(parent, { velocity: [5, 0, 0] }).volume).toBeWithin(1e-6, 1);
    run(binding, 1);
    parent.updateMatrixWorld();
    expect(child.getWorldPosition(new Vector3())).toBeNear(1e-6, [0, 3, 0]);
  });

  test.each([1, 3])('a kinematic body follows its object at its speed, with %d steps a frame', (steps) => {
    const { binding } = setUp();
    const [lift, crate] = [meshOf(new BoxGeometry(4, 1, 4)), meshOf(new BoxGeometry(), [0, 1, 0])];
    binding.addBody(lift, { type: 'kinematic' });
    const load = binding.addBody(crate);
    for (let step = steps; step <= 60; step += steps) {
      lift.position.y = 0.5 * step * STEP;
      binding.advance(steps * STEP);
    }
    expect(load.velocity).toBeNear(1e-2, [0, 0.5, 0]);
    run(binding, 1);
    expect(lift.position.y).toBeNear(1e-9, 0.5);
    expect(crate.position.y).toBeNear(2e-3, 1.5);
  });

  test.each([24, 50, 60, 75, 144])(
    'an animated body reads its speed at %d frames a second, and is thrown with it',
    (rate) => {
      const { binding } = setUp({ gravity: [0, 0, 0] });
      const [thrown, stopped] = [0, 5].map((y) => meshOf(new BoxGeometry(), [0, y, 0]));
      const [ball, lift] = [thrown, stopped].map((object) => binding.addBody(object, { type: 'kinematic' }));
      for (let frame = 1; frame <= rate; frame++) {
        thrown.position.x = stopped.position.x = (3 * frame) / rate;
        thrown.rotation.z = (2 * frame) / rate;
        binding.advance(1 / rate);
        if (binding.world.time > 0) expect([ball.velocity.x, ball.angularVelocity.z]).toBeNear(1e-5, [3, 2]);
      }
      ball.type = 'dynamic';
      stopped.position.x = 3.01;
      binding.advance(0.0251);
      for (let frame = 0; frame < rate; frame++) binding.advance(1 / rate);
      expect([lift.position.x, stopped.position.x, lift.velocity.x]).toBeNear(1e-9, [3.01, 3.01, 0]);
      expect(ball.velocity).toBeNear(1e-5, [3, 0, 0]);
    },
  );

  test('a static or kinematic body and its object follow whichever was moved', () => {
    const { binding } = setUp();
    const [wall, belt] = [meshOf(new BoxGeometry()), meshOf(new BoxGeometry(), [0, 5, 0])];
    const fixed = binding.addBody(wall, { type: 'static' });
    binding.addBody(belt, { type: 'kinematic', velocity: [1, 0, 0] });
    wall.position.x = 3;
    run(binding, 0.5);
    expect(fixed.position).toBeNear(1e-9, [3, 0, 0]);
    fixed.position = [0, 0, 7];
    run(binding, 0.5);
    expect(wall.position).toBeNear(1e-9, [0, 0, 7]);
    expect(belt.position.x).toBeNear(1e-6, 1 - STEP);
  });

  test('a force that is applied before each step gives F·t/m', () => {
    const { binding } = setUp({ gravity: [0, 0, 0] });
    const body = binding.addBody(meshOf(new BoxGeometry()), { mass: 2 });
    const stop = binding.beforeStep(() => body.applyForce([6, 0, 0]));
    for (let frame = 0; frame < 20; frame++) binding.advance(3 * STEP);
    stop();
    run(binding, 0.5);
    expect(body.velocity).toBeNear(1e-5, [3, 0, 0]);
  });

  test('an object that follows a particle keeps its own turn and scale', () => {
    const { world, binding } = setUp();
    const mesh = meshOf(new BoxGeometry());
    nest(mesh);
    binding.follow(mesh, world.addParticle({ velocity: [1, 0, 0] }));
    mesh.rotation.y = 1;
    run(binding, 1);
    catchUp(binding);
    expect(mesh.getWorldPosition(new Vector3())).toBeNear(1e-6, [1, -4.9, 0]);
    expect([mesh.rotation.y, mesh.scale.x]).toEqual([1, 1]);
  });
});
