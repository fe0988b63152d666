// An edit has the same effect on a sleeper as it has in a world where nothing sleeps.
import { describe, test } from 'vitest';
import { emptyWorld, JELLY, pointsOf, SPACES } from '../hard-use/kinds.ts';
import { campaign } from '../support/campaign.ts';
import { expect } from '../support/expect.ts';
import { g, highest, run } from '../support/motion.ts';
import { level } from '../support/sheets.ts';
import { LIMITED } from '../support/tags.ts';

describe.each(SPACES)('in $name', (space) => {
  const { at, engine, dimensions, box } = space;
  const soft = (size) =>
    dimensions === 3 ? { box: { size: at(...size), cells: 2 } } : { shape: box(...size), cells: 6 };

  /** Each lies on y = `y`. */
  const SLEEPERS = {
    box: (world, y, options) => world.addBody({ shape: box(0.3), mass: 1, position: at(0, y + 0.15), ...options }),
    rope: (world, y, options) =>
      world.addRope({ from: at(-0.2, y + 0.01), to: at(0.2, y + 0.01), radius: 0.01, segments: 4, ...options }),
    'soft body': (world, y, options) =>
      world.addSoftBody({ ...soft([0.3, 0.2, 0.3]), position: at(0, y + 0.1), material: JELLY, ...options }),
    ...(dimensions === 3 && {
      cloth: (world, y, options) =>
        world.addCloth({ grid: level(0.4, 4, [0, y + 0.005, 0]), thickness: 0.005, ...options }),
    }),
  };

  /** Each has its top at y = 0.2. */
  const SUPPORTS = {
    'static box': (world, options) =>
      world.addBody({ type: 'static', shape: box(3, 0.2, 3), position: at(0, 0.1), ...options }),
    'kinematic box': (world, options) => SUPPORTS['static box'](world, { type: 'kinematic', ...options }),
    'dynamic box': (world, options) => SUPPORTS['static box'](world, { type: 'dynamic', mass: 20, ...options }),
    'soft slab': (world, options) =>
      world.addSoftBody({
        ...soft([1.5, 0.2, 1.5]),
        position: at(0, 0.1),
        material: { ...JELLY, young: 3e4 },
        ...options,
      }),
  };

  const set = (which, values) => (scene) => Object.assign(scene[which], values);
  const EDITS = {
    'a contact rule takes its friction away': ({ world }) => world.setContact('top', 'under', { friction: 0 }),
    'it gets a surface that has such a rule': set('top', { surface: 'ice' }),
    'its support does': set('under', { surface: 'ice' }),
    'it loses its friction': set('top', { friction: 0 }),
    'its support loses its friction': set('under', { friction: 0 }),
    'its mask changes': set('top', { mask: 4 }),
    'its support’s group changes': set('under', { group: 2 }),
    'its support is removed': ({ under }) => under.remove(),
    'its support becomes a sensor': ({ under }) => under.kind === 'body' && Object.assign(under, { sensor: true }),
    'its support is put elsewhere': ({ under }) =>
      under.kind === 'body' && Object.assign(under, { position: at(9, 0.1) }),
    'its support is set moving': ({ under }) =>
      under.type === 'static' || under.kind !== 'body' || Object.assign(under, { velocity: at(0, 0.5) }),
    'its support is lifted by a vertex': ({ under }) => {
      for (let i = 0; i < (under.vertexCount ?? 0); i++) {
        under.pin(i);
        under.moveVertex(i, under.vertex(i).add(at(0, -0.05)));
      }
    },
    'gravity turns': set('world', { gravity: at(0, 1) }),
    'an attractor is added': ({ world, top }) =>
      world.addForce(engine.attractor({ position: at(0, 10), strength: 1200 }), { on: [top] }),
    'a field is added': ({ world, top }) =>
      world.addForce(
        engine.field((_p, _v, _t, mass) => at(0, 12 * mass)),
        { on: [top] },
      ),
    'the water rises': ({ water }) => Object.assign(water, { level: 0.5, density: 150 }),
    'the air starts to move': ({ air }) => Object.assign(air, { velocity: at(0, 40) }),
    'something explodes': ({ world }) =>
      world.explode({ position: at(0, -1), impulse: 1e3, radius: 3, maxSpeed: 4, mask: 8 }),
    'a spring lifts it': ({ world, top }) => {
      const end =
        top.kind === 'body' ? top : world.addParticle({ position: top.vertex(0), mass: top.mass / 2, mask: 0 });
      top.attach?.(0, end);
      world.addSpring(end, world.addParticle({ position: end.position.add(at(0, 2)), pinned: true }), {
        stiffness: 15 * top.mass,
        restLength: 0,
        damping: 5 * top.mass,
      });
    },
    'a kinematic body is sent through it': ({ world }) =>
      world.addBody({
        type: 'kinematic',
        shape: box(0.2, 0.4, 1),
        position: at(-0.4, 0.401),
        velocity: at(1),
        group: 16,
        mask: 8,
      }),
  };

  /** The furthest that any of its points moves after an edit. */
  function travel(scene, edit): number {
    const before = pointsOf(scene.top, space);
    edit(scene);
    run(scene.world, 0.45);
    return highest(pointsOf(scene.top, space).map((point, i) => point.distanceTo(before[i])));
  }

  /** Builds a scene at rest, and has each edit start from there, with `sleep` on and with it off. */
  function expectWoken(build, edits): void {
    const scenes = [true, false].map((sleep) => {
      const scene = build();
      run(scene.world, 6);
      expect(scene.top.sleeping).toBe(true);
      if (!sleep) scene.world.sleep = false;
      scene.world.step();
      return { ...scene, snapshot: scene.world.snapshot() };
    });
    const missed = Object.entries(edits).flatMap(([name, edit]) => {
      const [asleep, awake] = scenes.map((scene) => {
        scene.world.restore(scene.snapshot);
        return travel(scene, edit);
      });
      return Math.abs(asleep - awake) <= 0.003 + 0.25 * awake ? [] : [`${name}: ${asleep} for ${awake}`];
    });
    expect(missed.join('; ')).toBe('');
  }

  function slope(options = {}) {
    const world = emptyWorld(space, { gravity: at(1, -g), ...options });
    world.addBody({ type: 'static', shape: { type: 'plane' }, group: 4 });
    return world;
  }

  describe.each(Object.keys(SLEEPERS))('a sleeping %s', (sleeper) => {
    campaign(Object.keys(SUPPORTS), 4)('on a %s is moved by every edit as if it were awake', (support) => {
      expectWoken(() => {
        const world = slope();
        for (const surface of ['top', 'under']) world.setContact('ice', surface, { friction: 0 });
        return {
          world,
          under: SUPPORTS[support](world, { surface: 'under' }),
          top: SLEEPERS[sleeper](world, 0.2, { surface: 'top', group: 8, mask: ~2, damping: 1 }),
          water: world.addForce(engine.buoyancy({ level: -1 })),
          air: world.addForce(engine.wind()),
        };
      }, EDITS);
    });

    test('slides as far as its slope says once a contact rule takes its friction away', () => {
      const world = slope();
      world.bodies[0].surface = 'ground';
      const thing = SLEEPERS[sleeper](world, 0, { surface: 'thing' });
      const place = () => (thing.center ?? thing.position).x;
      run(world, 5);
      const start = place();
      expect(thing.sleeping).toBe(true);
      world.setContact('ground', 'thing', { friction: 0 });
      run(world, 2);
      expect(place() - start).toBeWithin(0.02, 2);
    });
  });

  test('a body that sleeps on a joint is moved by every edit as if it were awake', () => {
    const build = () => {
      const world = emptyWorld(space);
      const under = world.addBody({ type: 'static', shape: box(0.1) });
      const top = world.addBody({ shape: box(1, 0.1, 0.1), position: at(0.5), mass: 1 });
      const axis = dimensions === 3 ? { axis: [0, 0, 1] } : {};
      const joint = world.addJoint({
        type: 'hinge',
        a: under,
        b: top,
        anchor: at(),
        ...axis,
        limits: [-1, 0],
        motor: { speed: 0, maxTorque: 6 },
      });
      return { world, under, top, joint };
    };
    expectWoken(build, {
      'its brake is taken off': set('joint', { motor: null }),
      'its motor starts': set('joint', { motor: { speed: -1 } }),
      'its limits move': set('joint', { limits: [-1, -0.5] }),
      'it gets too weak for the force': set('joint', { breakForce: 1 }),
      'it gets too weak for the torque': set('joint', { breakTorque: 1 }),
      'it is removed': ({ joint }) => joint.remove(),
      'the body gets heavier': set('top', { mass: 2 }),
      'the body gets denser': set('top', { density: 1e4 }),
      'the frame is moved': set('under', { position: at(0, 1) }),
      'the frame is let go': set('under', { type: 'dynamic' }),
      'the frame is removed': ({ under }) => under.remove(),
      'a rope with a load is tied to it': ({ world, top }) =>
        world.addRope({ from: at(1), to: at(1, -1), mass: 3, segments: 2, mask: 0 }).attach(0, top),
    });
  });

  test.each(['static', 'kinematic', 'dynamic'])(
    'a rope that sleeps on a %s body is moved by every edit as if it were awake',
    LIMITED,
    (type) => {
      const build = () => {
        const world = emptyWorld(space);
        const under = world.addBody({ type, shape: box(0.1), mass: 1, mask: 0 });
        const joint = type === 'dynamic' ? world.addJoint({ type: 'fixed', a: under }) : {};
        const top = world.addRope({ from: at(), to: at(0, -1), segments: 4, stiffness: 100, damping: 5, pins: [4] });
        top.attach(0, under);
        return { world, under, top, joint };
      };
      expectWoken(build, {
        'it is let go': ({ top }) => top.unpin(0),
        'it is cut': ({ top }) => top.cut(0),
        'it gets too weak': set('top', { breakForce: 0.01 }),
        'it gets too brittle': set('top', { tearStrain: 1e-4 }),
        'its pin is moved': ({ top }) => top.moveVertex(4, at(0.1, -0.9)),
        'the body is moved': set('under', { position: at(0.1, -0.1) }),
        'the body is let go': ({ under, joint }) =>
          joint.remove ? joint.remove() : Object.assign(under, { type: 'dynamic' }),
        'the body is removed': ({ under }) => under.remove(),
      });
    },
  );
});
