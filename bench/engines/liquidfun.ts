/// <reference types="liquidfun-wasm" />
// The few definitions that go into a world are not freed, since the process is short.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { MATERIAL } from '../../scenes/benchmark-bodies.ts';
import { GRAVITY, TIME_STEP } from '../harness/conditions.ts';
import type { Engine } from '../harness/types.ts';
import {
  type Block,
  BOX_DENSITY,
  BOX_SIDE,
  type DamBreak,
  type Flow,
  WATER_DENSITY,
  wallsOf,
} from '../liquids/dam-break.ts';

/** What Box2D's manual recommends for bodies. */
const VELOCITY_ITERATIONS: number = 8;
const POSITION_ITERATIONS: number = 3;
/** LiquidFun's particles rest this many diameters apart. */
const STRIDE: number = 0.75;

// Its own loader would `fetch` a path, which Node refuses.
const require = createRequire(import.meta.url);
const BUILD: string = 'liquidfun-wasm/dist/umd/Box2D.simd';
const b2: typeof Box2D & EmscriptenModule = await require(`${BUILD}.js`)({
  wasmBinary: readFileSync(require.resolve(`${BUILD}.wasm`)),
});

function addBox(world: Box2D.b2World, { size, position: [x, y] }: Block, density: number): void {
  const definition = new b2.b2BodyDef();
  definition.type = density > 0 ? b2.b2_dynamicBody : b2.b2_staticBody;
  definition.position.Set(x, y);
  const shape = new b2.b2PolygonShape();
  shape.SetAsBox(size[0] / 2, size[1] / 2);
  world.CreateBody(definition).CreateFixture(shape, density).SetFriction(MATERIAL.friction);
}

/** One by one, so that they start where Hookean's do. */
function fill(water: Box2D.b2ParticleSystem, { column: [width, height], spacing }: DamBreak): void {
  const particle = new b2.b2ParticleDef();
  for (let y = spacing / 2; y < height; y += spacing) {
    for (let x = spacing / 2; x < width; x += spacing) {
      particle.position.Set(x, y);
      water.CreateParticle(particle);
    }
  }
}

function planarDamBreak(model: DamBreak): Flow {
  const world = new b2.b2World(new b2.b2Vec2(0, -GRAVITY));
  world.SetAllowSleeping(false);
  for (const wall of wallsOf(model)) addBox(world, wall, 0);
  for (const position of model.boxes) addBox(world, { size: [BOX_SIDE, BOX_SIDE], position }, BOX_DENSITY);
  const settings = new b2.b2ParticleSystemDef();
  settings.radius = model.spacing / STRIDE / 2;
  settings.density = WATER_DENSITY;
  const water = world.CreateParticleSystem(settings);
  fill(water, model);
  const iterations = world.CalculateReasonableParticleIterations(TIME_STEP);
  const view = (buffer: Box2D.b2Vec2): Float32Array =>
    new Float32Array(b2.HEAPF32.buffer, b2.getPointer(buffer), 2 * water.GetParticleCount());
  return {
    model,
    setUp: `SIMD, the ${iterations} particle iterations that it recommends`,
    step: () => world.Step(TIME_STEP, VELOCITY_ITERATIONS, POSITION_ITERATIONS, iterations),
    positions: () => view(water.GetPositionBuffer()),
    velocities: () => view(water.GetVelocityBuffer()),
    free: () => b2.destroy(world),
  };
}

export const engine: Engine = { title: 'LiquidFun', planarDamBreak };
