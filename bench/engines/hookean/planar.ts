import { type Body, type ShapeOptions, World } from 'hookean/2d';
import { GRAVITY, TIME_STEP } from '../../harness/conditions.ts';
import { type EngineWorld, unsupported } from '../../layout/engine-world.ts';
import { aboutZ, angleOf } from '../../layout/frames.ts';
import { triples } from '../../layout/lists.ts';
import type { Layout, Shape, Triple } from '../../layout/types.ts';
import { sharing } from './world.ts';

function flat([x, y]: Triple): [number, number] {
  return [x, y];
}

function flatShape(shape: Shape): ShapeOptions {
  switch (shape.type) {
    case 'box':
      return { type: 'box', size: flat(shape.size) };
    case 'sphere':
      return { type: 'circle', radius: shape.radius };
    case 'capsule':
      return shape;
    case 'hull':
      return { type: 'polygon', points: triples(shape.points).map(flat) };
    case 'compound':
      return {
        type: 'compound',
        parts: shape.parts.map((part) => ({
          shape: flatShape(part.shape),
          position: flat(part.position),
          angle: angleOf(part),
        })),
      };
    default:
      return unsupported(`${shape.type} in 2D`);
  }
}

export function createPlanarWorld({ gravity = GRAVITY, sleep = false }: Partial<Layout> = {}): World {
  return new World({ gravity: [0, -gravity], timeStep: TIME_STEP, sleep, ...sharing });
}

export function planarWorld(layout: Layout): EngineWorld<Body> {
  const world = createPlanarWorld(layout);
  const prepared = new Map<Shape, ShapeOptions>();
  return {
    setUp: 'defaults',
    step: () => world.step(),
    free: () => {},
    addBody(model): Body {
      const { type, shape, position, angularVelocity, group, mask } = model;
      const body = world.addBody({
        type,
        shape: prepared.get(shape) ?? flatShape(shape),
        position: flat(position),
        angle: angleOf(model),
        angularVelocity: angularVelocity?.[2],
        group,
        mask,
      });
      prepared.set(shape, body.shape);
      return body;
    },
    pose: ({ position: { x, y }, angle }) => ({ position: [x, y, 0], rotation: aboutZ(angle) }),
    addJoint(joint, a, b): void {
      const limits = joint.type === 'hinge' ? joint.limits : undefined;
      world.addJoint({ type: 'hinge', a, b, anchor: flat(joint.anchor), limits });
    },
  };
}
