import type initJolt from 'jolt-physics/wasm';
import { GRAVITY } from '../../harness/conditions.ts';

/** Either of Jolt's builds, once it has loaded. */
export type Module = typeof initJolt;

/** Each layer has a tree of its own, so that of the fixed bodies is never rebuilt. */
export const FIXED: number = 0;
export const MOVING: number = 1;
const LAYERS: number = 2;

/** Jolt drops the contacts that do not fit, and its default is 10,240. */
const MOST_CONTACTS: number = 20_000;
const MOST_BODIES: number = 32_768;

/** What every system is given. Workers need the multithreaded build. */
export const joltSharing: { workers: number } = { workers: 0 };

export function createSystem(Jolt: Module, gravity: number = GRAVITY): initJolt.JoltInterface {
  const pairs = new Jolt.ObjectLayerPairFilterTable(LAYERS);
  const layers = new Jolt.BroadPhaseLayerInterfaceTable(LAYERS, LAYERS);
  for (const layer of [FIXED, MOVING]) {
    pairs.EnableCollision(layer, MOVING);
    const tree = new Jolt.BroadPhaseLayer(layer);
    layers.MapObjectToBroadPhaseLayer(layer, tree);
    Jolt.destroy(tree);
  }

  const settings = new Jolt.JoltSettings();
  settings.mMaxWorkerThreads = joltSharing.workers;
  settings.mMaxBodies = MOST_BODIES;
  settings.mMaxContactConstraints = MOST_CONTACTS;
  settings.mObjectLayerPairFilter = pairs;
  settings.mBroadPhaseLayerInterface = layers;
  settings.mObjectVsBroadPhaseLayerFilter = new Jolt.ObjectVsBroadPhaseLayerFilterTable(layers, LAYERS, pairs, LAYERS);
  const world = new Jolt.JoltInterface(settings);
  const down = new Jolt.Vec3(0, -gravity, 0);
  world.GetPhysicsSystem().SetGravity(down);
  for (const temporary of [settings, down]) Jolt.destroy(temporary);
  return world;
}
