// What the TypeScript layer may call. Records pass as their addresses.

import { List, Pool } from './core/collections';
import { create } from './core/heap';
import { space } from './core/plane';
import { createShown } from './detect/queries/trees';
import { Tree } from './geometry/tree';
import { Body } from './state/body';
import { Collider } from './state/collider';
import { Deformable } from './state/deformables/deformable';
import { Emitter } from './state/emitter';
import { Force } from './state/force';
import { Joint } from './state/joint';
import { Link } from './state/link';
import { Liquid } from './state/liquid';
import { Particle } from './state/particle';
import { createParticleSystem } from './state/particle-system';
import { createRigidSystem } from './state/rigid-system';
import { Stats, stats } from './state/stats';
import { Event, World, world } from './state/world';

export { addBody, removeBody, reshapeBody, reviseBody, setBodyLocks, setBodyType } from './api/bodies';
export {
  addCharacter,
  bodyOfCharacter,
  findFootingOf,
  jump,
  removeCharacter,
  resizeCharacter,
  reviseCharacter,
} from './api/characters';
export { ruleFor } from './api/contact-rules';
export { carryVertex, takeElements } from './api/cuts';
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
  setPanelColor,
  setRow,
  setThreadBend,
  setThreadEdge,
  setThreadVertex,
  setTriangle,
  setVertex,
  setVertexVelocity,
} from './api/deformables';
export { forgetDerived } from './api/derived';
export { digestState } from './api/digest';
export { addEmitter, countEmitted, removeEmitter } from './api/emitters';
export { explode } from './api/explosion';
export { addForce, addTarget, clearTargets, removeForce } from './api/forces';
export { addJoint, axisAt, disturbJoint, removeJoint, reviseJoint, steerWheel, stirJoint } from './api/joints';
export {
  addLiquid,
  addSource,
  castRay,
  castRayThrough,
  countMarkers,
  removeLiquid,
  removeSource,
  resizeMarkers,
  reviseMarkers,
  writeMarkers,
} from './api/liquids';
export {
  addAnchor,
  addLink,
  addParticle,
  removeAnchor,
  removeLink,
  removeParticle,
  reviseLink,
  reviseParticle,
} from './api/particles';
export { holdPoint, isHeld, moveVertex, pinVertex, shiftPoint, tieVertex, unpinVertex } from './api/pins';
export { allocateBlock, releaseBlock, setBodyShape } from './api/shapes';
export {
  emittedNumber,
  finishTears,
  gripNumber,
  lifeOf,
  nextAsleep,
  partEdge,
  populate,
  putLoadedDeformableToSleep,
  putLoadedToSleep,
  staysAsleep,
  swarmOf,
  takeInAllEdits,
  vertexNumber,
} from './api/stored';
export { measureEnergy, measureMotion } from './api/totals';
export { addVehicle, removeVehicle, stirVehicle, wheelAt, wheelStateAt } from './api/vehicles';
export { addBlock, allocateRegion, freeRangeAt, releaseRegion, unlistBlocks, usedBytes } from './core/heap';
export { castShape, findOverlaps } from './detect/queries/cast';
export { findNearest } from './detect/queries/nearest';
export { beginQuery, queryAddress, reserveProbe } from './detect/queries/query';
export { showMove } from './detect/queries/trees';
export { stir } from './detect/wake';
export {
  addSensorPart,
  createHeightfield,
  createHull,
  createShape,
  finishShape,
  heightfieldBytes,
  hullBytes,
  outlineShape,
  partAt,
  setFlats,
  setHull,
  setMesh,
  shapeBytes,
  wrapMesh,
} from './geometry/shapes/build';
export { createFacetCache, removeFacetCache } from './geometry/shapes/facets';
export {
  beginHull,
  centerHull,
  findHull,
  flatPolygons,
  HullOutcome,
  hullFans,
  hullPolygons,
} from './geometry/shapes/hull/find';
export { ConvexKind } from './geometry/shapes/shape';
export { followPressure, measureVolume } from './materials/cloth/gas';
export { burst } from './materials/emitters/lives';
export { Column, writeColumn } from './materials/emitters/output';
export { pressureAt } from './materials/liquids/samples';
export { fillLiquid } from './materials/liquids/sources';
export { surfaceOf } from './materials/liquids/surface';
export {
  addElements,
  setCell,
  setCorner,
  setMode,
  setPiece,
  setSkinTriangle,
  setWeight,
} from './materials/solids/build';
export { measureSolid } from './materials/solids/energy';
export { hasSoundStrains, keepShape, plasticCellCount, plasticStrains } from './materials/solids/plasticity';
export { areJoined, cutVertex } from './solver/edges/tearing';
export { surveyJoint } from './solver/joints/rows';
export { BodyType } from './state/body';
export { locateCenter, locateVertex, writeNormals, writePositions } from './state/deformables/output';
export { pinAt } from './state/deformables/pins';
export { locatePoint } from './state/deformables/skin';
export { ForceKind } from './state/force';
export { JointKind } from './state/joint';
export { WheelField } from './state/vehicle';
export { EventKind, Integrator } from './state/world';
export { step, undoStep } from './step/step';

export function createWorld(dimensions: i32): World {
  space.isPlanar = dimensions === 2;
  world.particles = create<List<Particle>>();
  world.links = create<List<Link>>();
  world.forces = create<List<Force>>();
  world.bodies = create<List<Body>>();
  world.joints = create<List<Joint>>();
  world.commonForces = create<List<Force>>();
  world.deformables = create<List<Deformable>>();
  world.emitters = create<List<Emitter>>();
  world.liquids = create<List<Liquid>>();
  world.wetThings = create<List<Collider>>();
  world.events = create<Pool<Event>>();
  world.deformableTree = Tree.create();
  createParticleSystem();
  createRigidSystem();
  createShown();
  return world;
}

export function lastStats(): Stats {
  return stats;
}

export function eventAt(index: i32): Event {
  return world.events[index];
}

export { contactAddress, listContacts } from './api/contacts';

export { runBlock } from './core/parallel';
export * from './threads/index';
