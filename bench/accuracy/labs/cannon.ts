import * as Cannon from 'cannon-es';
import { Vec3 } from 'hookean';
import { gridPositions, gridQuads, quadEdges } from '../../../scenes/quads.ts';
import { TIME_STEP } from '../../harness/conditions.ts';
import { type Conditions, gridOf, type Item, type Lab, pullOn } from './lab.ts';

const vec = ({ x, y, z }: Cannon.Vec3): Vec3 => new Vec3(x, y, z);

export function open({ gravity, ...finish }: Conditions): Lab<Item & { body: Cannon.Body }> {
  const world = new Cannon.World({ gravity: new Cannon.Vec3(0, -gravity, 0) });
  Object.assign(world.defaultContactMaterial, finish);
  const forces: (() => void)[] = [];
  const place = (shape: Cannon.Shape, mass: number, at: ArrayLike<number>, velocity = [0, 0, 0]): Cannon.Body => {
    const state = { position: new Cannon.Vec3(at[0], at[1], at[2]), velocity: new Cannon.Vec3(...velocity) };
    const body = new Cannon.Body({ shape, mass, ...state, linearDamping: 0, angularDamping: 0 });
    world.addBody(body);
    return body;
  };
  return {
    add({ size, position, mass = 0, velocity }) {
      const shape =
        typeof size === 'number' ? new Cannon.Sphere(size) : new Cannon.Box(new Cannon.Vec3(...size).scale(0.5));
      const body = place(shape, mass, position, velocity && [...velocity]);
      return {
        body,
        position: () => vec(body.position),
        velocity: () => vec(body.velocity),
      };
    },
    spring(a, b, stiffness, restLength) {
      const spring = new Cannon.Spring(a.body, b.body, { stiffness, restLength });
      // The constructor would take 0 for its default of 1.
      spring.damping = 0;
      forces.push(() => spring.applyForce());
    },
    link: (a, b) => world.addConstraint(new Cannon.DistanceConstraint(a.body, b.body)),
    attract(item, strength) {
      forces.push(() => item.body.applyForce(new Cannon.Vec3(...pullOn(item, item.body.mass, strength).toArray())));
    },
    // It has no cloth of its own, so this is particles on distance constraints.
    cloth(sheet) {
      const { side, mass, pins } = sheet;
      const grid = gridOf(sheet);
      const [points, edges] = [gridPositions(grid), quadEdges(gridQuads(grid))];
      const knots = Array.from({ length: side ** 2 }, (_, i) => {
        const knot = place(new Cannon.Particle(), pins.includes(i) ? 0 : mass / side ** 2, points.subarray(3 * i));
        return Object.assign(knot, { collisionFilterGroup: 2, collisionFilterMask: 1 });
      });
      for (let i = 0; i < edges.length; i += 2) {
        world.addConstraint(new Cannon.DistanceConstraint(knots[edges[i]], knots[edges[i + 1]]));
      }
      return () => knots.flatMap(({ position }) => position.toArray());
    },
    step() {
      for (const apply of forces) apply();
      world.step(TIME_STEP);
    },
    free: () => {},
  };
}
