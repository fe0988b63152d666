// Friction, density and the fabric are left at their defaults, which are what the peers are given.
import { type Body, type Deformable, type ShapeOptions, World, type WorldOptions } from 'hookean';
import { GRAVITY, TIME_STEP } from '../../harness/conditions.ts';
import { type Calls, type EngineWorld, type Points, QUERY_RANGE } from '../../layout/engine-world.ts';

import type { Layout, Shape } from '../../layout/types.ts';

/** What every world of the benchmark is given. */
export const sharing: Pick<WorldOptions, 'threads'> = {};

export function createWorld({ gravity = GRAVITY, sleep = false }: Partial<Layout> = {}): World {
  return new World({ gravity: [0, -gravity, 0], timeStep: TIME_STEP, sleep, ...sharing });
}

export function withFloor(): World {
  const world = createWorld();
  world.addBody({ type: 'static', shape: { type: 'plane' } });
  return world;
}

function callsOn(world: World): Calls<Body> {
  return {
    remove: (body) => body.remove(),
    readPoses: (bodies, target) => void world.readPoses(bodies, target),
    push(bodies, force): void {
      for (const body of bodies) body.applyForce(force);
    },
    raycast: (origin, direction) => world.raycast({ origin, direction, maxDistance: QUERY_RANGE })?.distance,
    shapecast: (shape, position, direction) =>
      world.shapecast({ shape, position, direction, maxDistance: QUERY_RANGE })?.distance,
    overlap: (shape, position) => world.overlap({ shape, position }).length,
  };
}

export function hookeanWorld(layout: Layout): EngineWorld<Body> {
  const world = createWorld(layout);
  const prepared = new Map<Shape, ShapeOptions>();
  let events = 0;
  for (const name of layout.events ? (['contact', 'separate'] as const) : []) {
    world.on(name, ({ a, b }) => {
      if (layout.events === 'all' || ('sensor' in a && a.sensor) || ('sensor' in b && b.sensor)) events++;
    });
  }
  return {
    setUp: 'defaults',
    step: () => world.step(),
    free: () => {},
    addBody(model): Body {
      const body = world.addBody({ ...model, shape: prepared.get(model.shape) ?? model.shape });
      prepared.set(model.shape, body.shape);
      return body;
    },
    pose: ({ position, rotation }) => ({ position: position.toArray(), rotation: rotation.toArray() }),
    isAsleep: (body) => body.sleeping,
    addJoint: (joint, a, b) => void world.addJoint({ ...joint, a, b }),
    addParticle(model): Points {
      const particle = world.addParticle(model);
      return () => particle.position.toArray();
    },
    addCloth: (cloth) => verticesOf(world.addCloth(cloth)),
    addRope: (rope) => verticesOf(world.addRope({ ...rope, pins: [0] })),
    addSoftBody: (cube) => verticesOf(world.addSoftBody(cube)),
    countEvents: () => events,
    toBytes: () => world.toBytes(),
    calls: callsOn(world),
  };
}

function verticesOf(thing: Deformable): Points {
  return () => thing.positions;
}
