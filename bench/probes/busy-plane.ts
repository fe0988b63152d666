// A 2D world that never comes to rest, with one of everything.
import { buoyancy, type ShapeOptions, World, wind } from 'hookean/2d';

export function busyPlane(): World {
  const world = new World({ sleep: false });
  world.addBody({ type: 'static', shape: { type: 'chain', points: [-2, 3, -2, 0, 0, -0.2, 2, 0, 2, 3] } });
  world.addForce(buoyancy({ level: 0.1 }));
  world.addForce(wind({ velocity: [3, 0], turbulence: 0.3 }));

  const paddle = world.addBody({ shape: { type: 'box', size: [1, 0.1] }, position: [0, 0.5] });
  world.addJoint({ type: 'hinge', a: paddle, motor: { speed: 2, maxTorque: 5000 } });
  const shapes: ShapeOptions[] = [
    { type: 'circle', radius: 0.2 },
    { type: 'capsule', radius: 0.1, height: 0.3 },
    { type: 'polygon', points: [0, 0, 0.4, 0, 0.2, 0.15, 0.4, 0.4, 0, 0.4] },
  ];
  for (const [i, shape] of shapes.entries()) world.addBody({ shape, position: [i / 2 - 0.5, 1.5] });

  const blob = world.addSoftBody({ shape: { type: 'circle', radius: 0.3 }, position: [1.2, 1], cells: 12 });
  const rope = world.addRope({ from: [5, 3], to: [6, 3], segments: 6, pins: [0] });
  const net = world.addSpringMesh({ grid: { origin: [8, 3], u: [1, 0], v: [0, -1], columns: 3, rows: 3 }, pins: [0] });
  const sparks = world.addEmitter({ position: [-1, 2], velocity: [1, 1], spread: 1 });
  void [blob.positions, rope.positions, net.positions, sparks.positions, sparks.velocities];
  return world;
}
