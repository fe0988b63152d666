// Scenes that time what a program does between steps.
import { MATERIAL } from '../../scenes/benchmark-bodies.ts';
import { MISPLACED, misplacement } from '../bodies/gauges.ts';
import { GRAVITY, TIME_STEP } from '../harness/conditions.ts';
import { endGauge } from '../harness/gauges.ts';
import type { Group, Scene } from '../harness/types.ts';
import type { Built } from '../layout/build.ts';
import { callsOf, unsupported } from '../layout/engine-world.ts';
import { strewn } from '../layout/lattices.ts';
import { NUMBERS_IN_POSE, readPose } from '../layout/pose-array.ts';
import { Random } from '../layout/random.ts';
import { boxesAndBalls } from '../layout/shapes.ts';
import type { BodyModel, Layout, Pose, Triple } from '../layout/types.ts';
import { addingBodies } from './building.ts';
import { overlaps, raysAtBoxes, raysAtTerrain, shapecasts } from './queries.ts';
import { settled, type Terms, wideScene } from './scene.ts';

const TERMS: Pick<Terms, 'peers' | 'speed'> = { peers: ['rapier'], speed: 1.2 };

function add(): Scene {
  const bodies = strewn(new Random(), { count: 10_000, side: 25, spacing: 2 }, boxesAndBalls);
  return addingBodies(bodies, { ...TERMS, description: 'a new world with 10,000 boxes and balls', steps: 10 });
}

/** Bodies in free fall, of which each step replaces the oldest tenth, from a stock of twice as many. */
function churn(): Scene {
  const [alive, replaced] = [1000, 100];
  const stock = strewn(new Random(), { count: 2 * alive, side: 20, spacing: 2, base: 200 }, boxesAndBalls);
  const lifetime = (alive / replaced + 1) * TIME_STEP;
  return wideScene<Built & { models: BodyModel[] }>({
    ...TERMS,
    description: '100 of 1,000 bodies removed and 100 added, and a step',
    start(engine) {
      const models = stock.slice(0, alive);
      const built = settled(engine, { bodies: models });
      const { world, bodies } = built;
      const calls = callsOf(world);
      let next = alive;
      const step = (): void => {
        for (const end = next + replaced; next < end; next++) {
          const slot = next % alive;
          calls.remove(bodies[slot]);
          models[slot] = stock[next % stock.length];
          bodies[slot] = world.addBody(models[slot]);
        }
        world.step();
      };
      return { ...built, step, models };
    },
    gauge: () => endGauge(MISPLACED, ({ poses, models }) => misplacement(poses(), models)),
    rule: [{ figure: MISPLACED, most: (GRAVITY * lifetime ** 2) / 2 }],
  });
}

function floating(): Layout {
  return { gravity: 0, bodies: strewn(new Random(), { count: 5000, side: 25, spacing: 3 }, boxesAndBalls) };
}

function poses(): Scene {
  const layout = floating();
  return wideScene<Built & { target: Float32Array }>({
    ...TERMS,
    description: 'the poses of 5,000 bodies read into an array',
    speed: 8,
    start(engine) {
      const built = settled(engine, layout);
      const calls = callsOf(built.world);
      const target = new Float32Array(NUMBERS_IN_POSE * layout.bodies.length);
      return { ...built, step: () => calls.readPoses(built.bodies, target), target };
    },
    gauge: () =>
      endGauge(MISPLACED, ({ target }) =>
        misplacement(
          layout.bodies.map((_, i) => readPose(target, i)),
          layout.bodies,
        ),
      ),
    rule: [{ figure: MISPLACED, most: 1e-4 }],
  });
}

function massOf({ shape }: BodyModel): number {
  if (shape.type === 'sphere') return MATERIAL.density * (4 / 3) * Math.PI * shape.radius ** 3;
  return shape.type === 'box'
    ? shape.size.reduce((mass, side) => mass * side, MATERIAL.density)
    : unsupported(shape.type);
}

/** The world's own steps come between the timed calls. */
function forces(): Scene {
  const layout = floating();
  const force: Triple = [0, 100, 0];
  const pushedFor = (seconds: number): Pose[] =>
    layout.bodies.map((body) => {
      const [x, y, z] = body.position;
      return { ...body, position: [x, y + (force[1] / massOf(body)) * (seconds ** 2 / 2), z] };
    });
  return wideScene<Built>({
    ...TERMS,
    description: 'a force on each of 5,000 bodies',
    steps: 100,
    start(engine): Built {
      const built = settled(engine, layout);
      const calls = callsOf(built.world);
      return { ...built, prepare: built.step, step: () => calls.push(built.bodies, force) };
    },
    gauge() {
      // The last push has no step after it.
      let pushes = -1;
      const { read } = endGauge<Built>(MISPLACED, (built) =>
        misplacement(built.poses(), pushedFor(pushes * TIME_STEP)),
      );
      return { sample: () => void pushes++, read };
    },
    // They rise about 80 cm, and a first-order integrator adds 1% to that.
    rule: [{ figure: MISPLACED, most: 0.01 }],
  });
}

export const group: Group = {
  name: 'calls',
  title: 'Calls',
  scenes: {
    'rays-boxes': () => raysAtBoxes(TERMS),
    'rays-mesh': () => raysAtTerrain(TERMS),
    shapecasts: () => shapecasts(TERMS),
    overlaps: () => overlaps(TERMS),
    add,
    churn,
    poses,
    forces,
  },
};
