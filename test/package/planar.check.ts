import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { exampleOf, project, run, typeErrors } from './project.ts';

test('the 2D manual’s example prints what it says', () => {
  const { source, printed } = exampleOf('2d.md');
  expect(run(project({ 'main.js': source }), 'node', 'main.js')).toBe(printed);
});

test('3D runs with the 2D entry deleted', () => {
  const folder = project({ 'main.js': `import { World } from 'hookean'; console.log(new World().gravity.y);` });

  rmSync(join(folder, 'node_modules/hookean/dist/2d.js'));
  expect(run(folder, 'node', 'main.js')).toBe('-9.8');
});

test('2D and 3D share what has no dimension, and a concave polygon has its area', () => {
  const source = `import * as space from 'hookean';
    import * as plane from 'hookean/2d';
    const corner = new plane.World().addBody({ shape: { type: 'polygon', points: [0, 0, 2, 0, 2, 1, 1, 1, 1, 2, 0, 2] } });
    console.log(Object.keys(plane).filter((name) => plane[name] === space[name]).join(), corner.area);`;
  expect(run(project({ 'main.js': source }), 'node', 'main.js')).toBe(
    'Character,Deformable,Emitter,FLUIDS,Force,ForceLaw,HookeanError,Joint,Liquid,LiquidSource,Particle,Rod,Rope,Snapshot,Spring,Thing,Vec2,buoyancy,drag,gravitation 3',
  );
});

test('the types are those of the plane', () => {
  const source = `import { draw, type Vec2, World, wind } from 'hookean/2d';
    declare const context: CanvasRenderingContext2D;
    declare const sketched: { x: number; y: number; z: number };
    const world = new World({ gravity: [0, 980] });
    const body = world.addBody({ shape: { type: 'circle', radius: 1 }, position: sketched, angle: 1, friction: 0.2 });
    body.position = [1, 2];
    body.friction = 0.1;
    const blob = world.addSoftBody({ shape: { type: 'box', size: [1, 1] } });
    blob.attach(blob.nearestVertex(sketched), body);
    blob.remove();
    const vectors: Vec2[] = [body.position, world.addForce(wind()).velocity, world.addEmitter().position];
    const numbers: number[] = [body.angle, body.angularVelocity, body.inertia, world.time, world.angularMomentum()];
    world.on('contact', ({ point }) => vectors.push(point));
    draw(context, world, { color: (thing) => (thing === body ? 'red' : undefined) });
    // @ts-expect-error There are no spheres.
    world.addBody({ shape: { type: 'sphere', radius: 1 } });
    // @ts-expect-error It has an angle.
    body.rotation;
    // @ts-expect-error What is behind a handle is not the user's.
    body.context;`;
  expect(typeErrors(source)).toBe('');
});
