// Small scenes of every kind on a floor at y = 0, in 3D or 2D. Each keeps within 15 m of its `x`, and returns what moves.
import * as spatial from 'hookean';
import * as planar from 'hookean/2d';
import { randomFrom } from '../mesh/support.ts';
import { range } from '../support/motion.ts';

export function builderFor(world, x: number) {
  const is3d = world instanceof spatial.World;
  const vector = (a, b = 0, c = 0) => (is3d ? [a, b, c] : [a, b]);
  const at = (a, b = 0, c = 0) => vector(x + a, b, c);
  const box = (a, b = a, c = a) => ({ type: 'box', size: vector(a, b, c) });
  const ball = (radius) => ({ type: is3d ? 'sphere' : 'circle', radius });
  const body = (shape, position, options = {}) => world.addBody({ shape, position, ...options });
  const particle = (position, options = {}) => world.addParticle({ position, ...options });
  const hinge = (a, b, anchor) => world.addJoint({ type: 'hinge', a, b, anchor, ...(is3d && { axis: [0, 0, 1] }) });
  const sling = (y) =>
    is3d
      ? world.addCloth({
          grid: { origin: at(-0.5, y, -0.5), u: [1, 0, 0], v: [0, 0, 1], columns: 8, rows: 8 },
          pins: [0, 7, 56, 63],
        })
      : world.addRope({ from: at(-0.5, y), to: at(0.5, y), segments: 10, pins: [0, 10] });
  const jello = (position) =>
    world.addSoftBody({ position, ...(is3d ? { box: { size: 0.3, cells: 2 } } : { shape: box(0.3), cells: 6 }) });
  const laws = is3d ? spatial : planar;
  return { world, laws, vector, at, box, ball, body, particle, hinge, sling, jello, random: randomFrom(7) };
}

export const SCENES = {
  'tumbling boxes': ({ body, box, at, random }) =>
    range(12).map((i) => body(box(0.4), at(random(), 0.4 + 0.5 * i, random()), { restitution: i % 3 ? 0 : 0.4 })),
  'lone balls': ({ body, ball, at, vector }) =>
    range(5).map((i) => body(ball(0.3), at(2 * i, 0.3 + 0.1 * i), { velocity: vector(1), rollingFriction: 0.02 * i })),
  'a weight on a stack': ({ body, box, at }) => [
    ...range(5).map((i) => body(box(0.5), at(0, 0.25 + 0.5 * i), { mass: 1 })),
    body(box(0.5), at(0.02, 3), { mass: 50 }),
  ],
  'a stack that sleeps until it is struck': ({ body, box, ball, at, vector }) => [
    ...range(3).map((i) => body(box(0.2), at(0, 0.1 + 0.2 * i))),
    body(ball(0.1), at(-3, 0.1), { velocity: vector(5) }),
  ],
  dice: ({ body, box, at, vector, random }) =>
    range(6).map((i) => body(box(0.016), at(0.02 * random(), 0.02 + 0.03 * i), { velocity: vector(random() / 4) })),
  'a cradle': ({ body, ball, at, vector }) =>
    range(5).map((i) =>
      body(ball(0.05), at(i ? 0.1 * i : -0.2, 0.05), { restitution: 1, friction: 0, velocity: vector(i ? 0 : 3) }),
    ),
  'a chain': ({ body, box, hinge, at }) => {
    const links = range(5).map((i) => body(box(0.3, 0.05, 0.05), at(0.3 * i + 0.15, 1)));
    hinge(links[0], undefined, at(0, 1));
    for (const i of range(4)) hinge(links[i], links[i + 1], at(0.3 * (i + 1), 1));
    return links;
  },
  'a character that pushes a crate off a step': ({ world, body, box, at, vector }) => {
    const hero = world.addCharacter({ position: at(0) });
    body(box(2, 0.2, 2), at(1.5, 0.1), { type: 'static' });
    hero.walk(vector(1.5));
    return [hero, body(box(0.5), at(1.5, 0.45), { mass: 20 })];
  },
  'a lift': ({ body, box, particle, at, vector }) => [
    body(box(2, 0.2, 2), at(0, 1), { type: 'kinematic', velocity: vector(0.3, 0.2) }),
    body(box(0.3), at(0, 1.3)),
    particle(at(0.6, 1.2), { radius: 0.05 }),
  ],
  'bouncing particles': ({ particle, at, vector, random }) =>
    range(40).map(() =>
      particle(at(random(), 0.2 + random(), 0.3 * random()), {
        radius: 0.04,
        restitution: 0.7,
        velocity: vector(6 * random() - 3),
      }),
    ),
  'thrown points': ({ particle, at, vector }) =>
    range(4).map((i) => particle(at(i, 1), { velocity: vector(1, 3 * i), damping: 0.2 * i })),
  'beads on a tray': ({ body, box, particle, at }) => [
    body(box(1, 0.1, 1), at(0, 0.1)),
    ...range(6).map((i) => particle(at(0.1 * i - 0.3, 0.3), { radius: 0.03, mass: 0.1 })),
  ],
  'a stiff spring': ({ world, particle, at }) => {
    const bob = particle(at(0.2, 2), { mass: 0.1 });
    world.addSpring(particle(at(0, 3), { pinned: true }), bob, { stiffness: 1e5 });
    return [bob];
  },
  'springs that break': ({ world, particle, at }) => {
    const bobs = range(4).map((i) => particle(at(0.3 * i, 2), { pinned: i === 0 }));
    for (const i of range(3)) world.addSpring(bobs[i], bobs[i + 1], { stiffness: 300, breakForce: 40 });
    return bobs;
  },
  'a truss': ({ world, particle, body, box, at }) => {
    const joints = range(6).map((i) => particle(at(0.3 * (i >> 1), 2 + 0.3 * (i & 1)), { pinned: i === 0 }));
    for (const i of range(5)) for (const other of joints.slice(i + 1, i + 3)) world.addRod(joints[i], other);
    const crate = body(box(0.2), at(1, 2));
    world.addSpring(joints[5], crate);
    return [...joints, crate];
  },
  'a bead in a sling': ({ sling, particle, at }) => [sling(1), particle(at(0.05, 1.2), { radius: 0.05, mass: 0.05 })],
  'a crate in a sling': ({ sling, body, box, at }) => [sling(1), body(box(0.2), at(0.05, 1.3), { mass: 0.5 })],
  'a ball on a rope': ({ world, body, ball, at }) => {
    const rope = world.addRope({ from: at(0, 2), to: at(1, 2), segments: 8, pins: [0] });
    const bob = body(ball(0.1), at(1.1, 2));
    rope.attach(8, bob);
    return [rope, bob];
  },
  'jello on jello': ({ jello, at }) => [jello(at(0, 0.2)), jello(at(0.05, 0.6))],
  orbits: ({ world, laws, particle, body, ball, at, vector }) => {
    const stars = range(3).map((i) => particle(at(i, 9 + (i & 1)), { mass: 10, velocity: vector(0, i) }));
    const moon = body(ball(0.1), at(1, 6), { velocity: vector(4) });
    world.addForce(laws.gravitation({ G: 1, softening: 0.1 }), { on: stars });
    world.addForce(laws.attractor({ position: at(0, 6), strength: 30 }), { on: [moon] });
    return [...stars, moon];
  },
  corks: ({ world, laws, particle, body, box, at }) => {
    const corks = [body(box(0.2), at(0, 0.5), { density: 300 }), particle(at(1, 0.5), { radius: 0.05, mass: 0.2 })];
    world.addForce(laws.buoyancy({ level: 1 }), { on: corks });
    return corks;
  },
  'a float in a splash': ({ world, body, box, at }) => {
    const water = world.addLiquid({ bounds: { min: at(0, 0, 0), max: at(0.8, 0.8, 0.3) }, cellSize: 0.1 });
    water.fill({ shape: box(0.4, 0.5, 0.3), position: at(0.2, 0.25, 0.15) });
    return [water, body(box(0.2), at(0.55, 0.2, 0.15), { density: 300 })];
  },
};

export const NAMES = Object.keys(SCENES);

export function addScene(world, name: string, x: number) {
  return SCENES[name](builderFor(world, x));
}
