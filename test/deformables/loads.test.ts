import { World } from 'hookean';
import { describe } from 'vitest';
import { campaign } from '../support/campaign.ts';
import { expect } from '../support/expect.ts';
import { g, highest, range, run, trace } from '../support/motion.ts';
import { level } from '../support/sheets.ts';
import { ALONG_Z, addFloor } from '../support/solids.ts';

function addBar(world: World, radius: number, position: number[], friction: number) {
  return addFloor(world, { shape: { type: 'capsule', radius, height: 3 }, position, rotation: ALONG_Z, friction });
}

describe.each([0.005, 0.08])('swung against a peg of radius %d', (radius) => {
  campaign(
    [
      { mass: 0.5, friction: 0 },
      { mass: 5, friction: 2 },
      { mass: 50, friction: 0.5 },
      { mass: 2000, friction: 0.5 },
    ],
    4,
  )('a rope with $mass kg wraps round it and gains no energy, at friction $friction', ({ mass, friction }) => {
    const world = new World();
    addBar(world, radius, [0.1, -0.8, 0], friction);
    const rope = world.addRope({ from: [0, 0, 0], to: [-2, 0, 0], segments: 40, mass: 0.2, radius: 0.014, pins: [0] });
    const load = world.addParticle({ position: [-2, 0, 0], mass });
    rope.attach(40, load);
    let reach = 0;
    const heights = trace(world, 4, () => {
      reach = Math.max(reach, load.position.x);
      return world.energy().total / (mass * g);
    });
    expect.soft(highest(heights)).toBeAtMost(0.001);
    // The peg leaves it about 1.2 m of rope to swing on. Had the rope cut through, it would reach 2 m.
    expect.soft(reach).toBeNear(0.15, 1.2);
  });
});

campaign(
  [
    { heavy: 2, light: 1, friction: 0 },
    { heavy: 100, light: 50, friction: 0 },
    { heavy: 2, light: 1, friction: 0.1 },
    { heavy: 2, light: 1, friction: 0.25 },
  ],
  2,
)('$heavy kg and $light kg over a bar with friction $friction obey Atwood and the capstan equation', (machine) => {
  const { heavy, light, friction } = machine;
  const world = new World();
  addBar(world, 0.2, [0, 0, 0], friction);
  const rope = world.addRope({ from: [-2, 1, 0], to: [2, 1, 0], segments: 160, mass: 0.02, radius: 0.01, friction });
  const bend = 0.21;
  for (const vertex of range(161)) {
    const arc = vertex / 40 - 2;
    const hang = Math.abs(arc) - (bend * Math.PI) / 2;
    const onBar = [bend * Math.sin(arc / bend), bend * Math.cos(arc / bend), 0];
    rope.moveVertex(vertex, hang < 0 ? onBar : [Math.sign(arc) * bend, -hang, 0]);
  }
  const falling = world.addParticle({ position: rope.vertex(0), mass: heavy });
  rope.attach(0, falling);
  const rising = world.addParticle({ position: rope.vertex(160), mass: light });
  rope.attach(160, rising);
  // The weights start with a jerk and ring against each other, which cancels in their momentum along the rope.
  const speed = () => (light * rising.velocity.y - heavy * falling.velocity.y) / (light + heavy);
  run(world, 0.2);
  const before = speed();
  run(world, 0.5);
  const held = light * Math.exp(friction * Math.PI);
  expect((speed() - before) / 0.5).toBeNear(0.1, Math.max(0, (g * (heavy - held)) / (heavy + held + rope.mass)));
});

describe.each([false, true])('with a bar in the way: %s', (hasBar) => {
  campaign([1, 5, 20], 3)('a cloth swinging %d kg from its corners gains no energy', (mass) => {
    const world = new World();
    if (hasBar) addBar(world, 0.08, [-0.6, -0.4, 0], 0.5);
    const cloth = world.addCloth({ grid: level(1, 13), pins: range(13).map((row) => 13 * row) });
    for (const corner of [12, 168])
      cloth.attach(corner, world.addParticle({ position: cloth.vertex(corner), mass: mass / 2 }));
    expect(highest(trace(world, 4, () => world.energy().total / (mass * g)))).toBeAtMost(0.01);
  });
});
