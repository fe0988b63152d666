import { describe, test } from 'vitest';
import { campaign } from '../support/campaign.ts';
import { expect } from '../support/expect.ts';
import { g, highest, range, run, trace } from '../support/motion.ts';
import { LONG } from '../support/tags.ts';
import { frontOf, pressAndLetGo, SPACES } from '../support/walls.ts';

/** Each is `size` across, about the origin. */
const THINGS = {
  '3D': {
    rope: (world, size) => world.addRope({ from: [-size / 2, 0, 0], to: [size / 2, 0, 0] }),
    cloth: (world, size) =>
      world.addCloth({
        grid: { origin: [-size / 2, 0, -size / 2], u: [size, 0, 0], v: [0, 0, size], columns: 7, rows: 7 },
      }),
    'soft body': (world, size, options) =>
      world.addSoftBody({ box: { size, cells: 3 }, material: { young: 2e5 * size }, ...options }),
  },
  '2D': {
    rope: (world, size) => world.addRope({ from: [-size / 2, 0], to: [size / 2, 0] }),
    'soft body': (world, size, options) =>
      world.addSoftBody({ shape: { type: 'box', size: [size, size] }, cells: 25, ...options }),
  },
};

function tie(thing, holder, count, near) {
  const distance = (i) => thing.vertex(i).distanceTo(near);
  const nearest = range(thing.vertexCount).sort((a, b) => distance(a) - distance(b));
  for (const i of nearest.slice(0, count)) thing.attach(i, holder);
}

describe.each(Object.entries(SPACES))('in %s', (space, { World, at, ball, box, walls }) => {
  /** Each is made beside the thing and meets nothing itself, and gives what pulls it along x with about six weights. */
  const HOLDERS = {
    'a particle under a force': (world, size, mass) => {
      const holder = world.addParticle({ position: at(-size / 4), mass, mask: 0, damping: 2 });
      return { holder, pull: (load) => holder.applyForce(at(6 * g * load)) };
    },
    'a particle on a rod': (world, size, mass) => {
      const holder = world.addParticle({ position: at(-size / 4), mass, mask: 0 });
      const tug = world.addParticle({ position: at(size), mass: 10 * mass, mask: 0, damping: 5 });
      world.addRod(holder, tug);
      return { holder, pull: (load) => tug.applyForce(at(6 * g * load)) };
    },
    'a body under a force': (world, size, mass) => {
      const holder = world.addBody({ shape: box(size / 2), position: at(-size / 4, size / 8), mass, mask: 0 });
      return { holder, pull: (load) => holder.applyForce(at(6 * g * load)) };
    },
    'a body on a driven slider': (world, size, mass) => {
      const holder = world.addBody({ shape: ball(size / 4), position: at(-size / 4), mass, mask: 0 });
      const slider = world.addJoint({ type: 'slider', b: holder, axis: at(1) });
      return { holder, pull: (load) => (slider.motor = { speed: 8 * Math.sqrt(size), maxForce: 6 * g * load }) };
    },
  };

  describe.each(Object.entries(THINGS[space]))('a %s', (_, addThing) => {
    campaign(
      Object.entries(HOLDERS),
      3,
      describe,
    )('attached to %s', (_, addHolder) => {
      campaign(Object.keys(walls), 7)('stays out of a %s that it is pulled into, and comes away again', (wall) => {
        for (const [size, count, ratio] of [
          [0.3, 1, 0.3],
          [0.1, 4, 20],
          [2, 9, 1],
        ]) {
          const world = new World();
          world.addBody({ type: 'static', ...walls[wall](1.5 * size, 20 * size) });
          world.addBody({ type: 'static', shape: { type: 'plane' }, position: at(0, -size) });
          const thing = addThing(world, size);
          const { holder, pull } = addHolder(world, size, ratio * thing.mass);
          tie(thing, holder, count, at(size / 2));
          const hand = { pull: () => pull((1 + ratio) * thing.mass), letGo: () => holder.remove() };
          const { deepest, last } = pressAndLetGo(world, thing, hand);
          expect(deepest / size, `${size} m`).toBeAtMost(1.5 + 1e-3);
          expect(deepest / size, `${size} m`).toBeAtLeast(1.48);
          expect(last / size, `${size} m`).toBeAtMost(0.5);
        }
      });
    });
  });

  /** A soft block that is held by every vertex, 0.1 m short of x = 0. */
  function addHeldBlock(world, kind) {
    const block = THINGS[space]['soft body'](world, 0.4);
    const options = { mass: block.mass, mask: 0 };
    const holder = kind === 'body' ? world.addBody({ shape: box(0.4), ...options }) : world.addParticle(options);
    tie(block, holder, block.vertexCount, at(0));
    return { block, holder, mass: 2 * block.mass };
  }

  describe.each(['particle', 'body'])('a block that is held all over by a %s', (kind) => {
    test('is stopped by the edge of a thin wall that comes between its vertices', () => {
      const world = new World({ gravity: at(0) });
      const { block, holder, mass } = addHeldBlock(world, kind);
      world.addBody({ type: 'static', shape: box(1, 0.01, 4), position: at(0.8, 0.003) });
      const reach = trace(world, 1, () => {
        holder.applyForce(at(6 * g * mass));
        return block.center.x;
      });
      expect(highest(reach)).toBeNear(0.004, 0.1);
    });

    test('pushes a crate along, and the two take the momentum of the push', () => {
      const world = new World({ gravity: at(0) });
      const { block, holder, mass } = addHeldBlock(world, kind);
      const crate = world.addBody({ shape: box(0.02, 2), position: at(0.31), mass: 9 * mass });
      const depths = trace(world, 1, () => {
        holder.applyForce(at(50 * mass));
        return frontOf(block) - (crate.position.x - 0.01);
      });
      expect(highest(depths)).toBeAtMost(0.002);
      expect(crate.velocity.x).toBeWithin(0.03, 5);
    });

    test('is pushed along by a kinematic wall', () => {
      const world = new World({ gravity: at(0) });
      const { block } = addHeldBlock(world, kind);
      const wall = world.addBody({ type: 'kinematic', ...walls['thin box'](0.3, 4), velocity: at(-5) });
      expect(highest(trace(world, 1, () => frontOf(block) - wall.position.x))).toBeNear(0.001, -0.002);
    });

    test('rests on a floor, and slides to a stop in v²/2μg', () => {
      const world = new World();
      const { block, holder } = addHeldBlock(world, kind);
      world.addBody({ type: 'static', shape: { type: 'plane' }, position: at(0, -0.2) });
      run(world, 0.5);
      holder.applyImpulse(at(2 * 2 * block.mass));
      run(world, 1.5);
      expect(block.center).toBeNear(0.02, at(2 ** 2 / (2 * 0.5 * g)));
      expect(block.center.y).toBeNear(0.001, 0);
    });
  });

  test('soft bodies that a crate crushes against a thin wall stay on their side of it', LONG, () => {
    for (const speed of [5, 10, 20]) {
      const world = new World({ gravity: at(0) });
      world.addBody({ type: 'static', ...walls['thin box'](0.16, 2) });
      const blocks = [0, -0.31].map((x) => THINGS[space]['soft body'](world, 0.3, { position: at(x, x / 10) }));
      const crate = world.addBody({
        shape: box(0.4),
        position: at(-0.7),
        velocity: at(speed),
        mass: 5 * blocks[0].mass,
      });
      const fronts = trace(world, 0.5, () => {
        crate.applyForce(at(20 * g * crate.mass));
        return highest(blocks.map(frontOf));
      });
      expect(highest(fronts), `${speed} m/s`).toBeAtMost(0.1601);
    }
  });

  test('a crate with a rope tied to the edge that it stands on is raised by no more than the rope is thick', () => {
    const world = new World();
    world.addBody({ type: 'static', shape: { type: 'plane' } });
    const crate = world.addBody({ shape: box(0.4), position: at(0, 0.2), mass: 10 });
    world.addRope({ from: at(0.2, 0), to: at(1.2, 0.01) }).attach(0, crate);
    run(world, 2);
    expect(crate.position).toBeNear(0.005, at(0, 0.2));
    expect(crate.velocity.length()).toBeAtMost(0.01);
  });

  test.each(['pin', 'pinned particle', 'kinematic body'])('a vertex on a %s goes where it is taken', (kind) => {
    const world = new World({ gravity: at(0) });
    world.addBody({ type: 'static', shape: { type: 'plane' }, position: at(0, -0.1) });
    const rope = world.addRope({ from: at(0), to: at(0, 1), pins: [0] });
    const holder = {
      'pinned particle': () => world.addParticle({ pinned: true }),
      'kinematic body': () => world.addBody({ type: 'kinematic', shape: ball(0.01), velocity: at(0, -0.3) }),
    }[kind]?.();
    if (holder) rope.attach(0, holder);
    for (const step of range(30)) {
      const goal = at(0, -0.005 * (step + 1));
      if (kind === 'pin') rope.moveVertex(0, goal);
      else if (kind === 'pinned particle') holder.position = goal;
      world.step();
    }
    expect(rope.vertex(0)).toBeNear(1e-6, at(0, -0.15));
  });
});
