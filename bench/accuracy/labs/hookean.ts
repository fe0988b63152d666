import { attractor, type Body, World } from 'hookean';
import { TIME_STEP } from '../../harness/conditions.ts';
import { type Conditions, gridOf, type Item, type Lab } from './lab.ts';

export function open({ gravity, ...finish }: Conditions): Lab<Item & { body: Body }> {
  const world = new World({ gravity: [0, -gravity, 0], timeStep: TIME_STEP, sleep: false });
  return {
    add({ size, ...state }) {
      const shape =
        typeof size === 'number' ? { type: 'sphere' as const, radius: size } : { type: 'box' as const, size };
      const body = world.addBody({ type: state.mass ? 'dynamic' : 'static', shape, ...state, ...finish });
      return { body, position: () => body.position, velocity: () => body.velocity };
    },
    spring: (a, b, stiffness, restLength) => world.addSpring(a.body, b.body, { stiffness, restLength }),
    link: (a, b) => world.addJoint({ type: 'distance', a: a.body, b: b.body }),
    attract: ({ body }, strength) => world.addForce(attractor({ position: [0, 0, 0], strength }), { on: [body] }),
    cloth(sheet) {
      const cloth = world.addCloth({
        grid: gridOf(sheet),
        material: { density: sheet.mass },
        pins: sheet.pins,
        ...finish,
      });
      return () => cloth.positions;
    },
    jello({ cells, young, poisson, squash }) {
      const material = { density: 1000, young, poisson };
      const cube = world.addSoftBody({ box: { size: 1, cells }, position: [0, 0.5, 0], material, ...finish });
      for (let i = 0; i < cube.vertexCount; i++) cube.moveVertex(i, cube.vertex(i).multiplyComponents([1, squash, 1]));
      return () => cube.positions;
    },
    step: () => world.step(),
    free: () => {},
  };
}
