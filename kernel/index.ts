// What the TypeScript layer may call. Records pass as their addresses.
import { Body } from './collision/body';
import { Tree } from './collision/tree';
import { Patch } from './deformables/contact/patches';
import { Support } from './deformables/contact/supports';
import { Deformable } from './deformables/deformable';
import { FieldSample } from './forces/field';
import { Force } from './forces/force';
import { List, Pool } from './memory/collections';
import { create } from './memory/heap';
import { Link } from './particles/link';
import { Particle } from './particles/particle';
import { createParticleSystem } from './particles/system';
import { Event, World, world } from './world';

export { addBody, removeBody } from './collision/body';
export {
  addDeformable,
  deformableBlueprint,
  finishDeformable,
  removeDeformable,
  setBundle,
  setEdge,
  setHinge,
  setOutput,
  setPanel,
  setThreadBend,
  setThreadEdge,
  setThreadVertex,
  setTriangle,
  setVertex,
  setVertexVelocity,
} from './deformables/build';
export { locateCenter, locateVertex, writeNormals, writePositions } from './deformables/output';
export { moveVertex, pinVertex, unpinVertex } from './deformables/pins';
export { addForce, clearTargets, ForceKind, removeForce, targetDeformable, targetParticle } from './forces/force';
export { addLink, removeLink } from './particles/link';
export { addParticle, removeParticle } from './particles/particle';
export { step, undoStep } from './step';
export { measureEnergy, measureMotion } from './totals';
export { EventKind, Integrator } from './world';

export function createWorld(): World {
  world.particles = create<List<Particle>>();
  world.links = create<List<Link>>();
  world.forces = create<List<Force>>();
  world.bodies = create<List<Body>>();
  world.bodyTree = Tree.create();
  world.deformables = create<List<Deformable>>();
  world.attached = create<List<Deformable>>();
  world.events = create<Pool<Event>>();
  world.samples = create<Pool<FieldSample>>();
  world.supports = create<Pool<Support>>();
  world.patches = create<Pool<Patch>>();
  createParticleSystem();
  return world;
}

export function eventAt(index: i32): Event {
  return world.events[index];
}
