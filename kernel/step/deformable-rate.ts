// How finely a deformable's time is cut.

import { length, minus, Vec3, xOf, zero } from '../core/math/simd';
import {
  CLOTH_LOAD_ERROR,
  CLOTH_PHASE,
  CLOTH_PRESS_ERROR,
  COURANT,
  FASTEST_LOADED_RATE,
  FASTEST_RATE,
  FEATURE_WORK,
  LOAD_LEAD,
  LOAD_SURPRISE,
  LOADED_ROPE_PHASE,
  ROPE_PRESS_ERROR,
  ROPE_STRAIN,
  SLOWEST_RATE,
  STIFFEST_EDGE,
} from '../core/tolerances';
import { Deformable } from '../state/deformables/deformable';
import { pinAt } from '../state/deformables/pins';
import { spanOf } from '../state/deformables/vertex';
import { set } from '../state/solver-set';
import { demand } from '../state/substep-demand';
import { world } from '../state/world';

/** Substeps a second that the body needs. It does not depend on the time step, so neither does the motion. */
export function substepRateOf(body: Deformable): f64 {
  if (world.substeps > 0) return <f64>world.substeps / world.timeStep;
  const elements = body.elements;
  if (elements) return elements.substepRate;
  const gravity = world.gravity.length();
  const own = min(
    max(max(sqrt(gravity / body.size) / CLOTH_PHASE, body.waveRate / COURANT), SLOWEST_RATE),
    FASTEST_RATE,
  );
  // The bottom of a swing from the horizontal triples a weight.
  const pull = (3 * (attachedMass(body) + (body.isRope ? body.mass : 0)) * gravity) / body.unitMass;
  if (!body.isRope) {
    const cell = body.size / sqrt(<f64>body.vertexCount);
    return max(own, min(sqrt(pull / (CLOTH_LOAD_ERROR * cell)), FASTEST_LOADED_RATE));
  }
  // An inextensible edge has a fixed stiffness next to mass / h², so a greater load needs a shorter substep.
  const segment = body.size / body.edgeCount;
  return max(own, body.isInextensible ? sqrt(pull / (ROPE_STRAIN * segment * STIFFEST_EDGE)) : 0);
}

/** Of the rope's first edge that has not torn. */
function edgeStiffness(rope: Deformable): f32 {
  let edge = 0;
  while (edge < rope.edgeCount - 1 && rope.edgeEnds[edge] === edge) edge++;
  return xOf(rope.edgeBatches[edge].stiffness);
}

/** What is attached there may have been given a velocity that the vertex has yet to follow. */
function endVelocity(rope: Deformable, vertex: i32): Vec3 {
  const pin = pinAt(rope, vertex);
  const holder = pin ? pin.holder : null;
  return holder ? holder.velocity.narrowFrom(rope.drift) : rope.vertices[vertex].velocity;
}

/** Radians of an elastic rope's slowest vibration in a substep. Its first few harmonics then ring on as well. */
const STRING_PHASE: f64 = 0.04;

/** Of an elastic rope's fundamental in rad/s, π·√(tension / (mass · length)), at its present mean stretch. */
function stringFrequency(rope: Deformable, stiffness: f64): f64 {
  let span: f64 = 0;
  for (let i = 0; i < rope.edgeCount; i++) span += length(spanOf(rope.vertices[i], rope.vertices[i + 1], zero()));
  return span > rope.size ? Math.PI * sqrt((stiffness / rope.mass) * (1 - rope.size / span)) : 0;
}

/** Substeps a second at which a taut string, or a particle that swings, whirls or bounces on a rope, keeps its energy. */
export function swingingRate(body: Deformable): f64 {
  if (!body.isRope) return 0;
  const load = attachedMass(body);
  const stiffness = body.isInextensible ? 0 : (edgeStiffness(body) * body.unitMass) / body.edgeCount;
  const ringing = body.tearCount > 0 || body.isInextensible ? 0 : stringFrequency(body, stiffness) / STRING_PHASE;
  if (load === 0) return min(ringing, FASTEST_LOADED_RATE);
  const whirl = length(minus(endVelocity(body, body.edgeCount), endVelocity(body, 0))) / body.size;
  // A swing under gravity turns by up to twice its own rate, and should keep one substep rate throughout.
  const swing = max(sqrt(world.gravity.length() / body.size), whirl / 2);
  const bobbing = sqrt(stiffness / (load + body.mass)) / CLOTH_PHASE;
  return min(max(max(swing / LOADED_ROPE_PHASE, bobbing), ringing), FASTEST_LOADED_RATE);
}

/**
 * Substeps a second for what presses on it. Contacts come after the material, so a load moves a bare vertex for one of them.
 * That acts as a spring, and stiffening a loaded spring adds energy; so the substep rate rises well ahead of the load.
 */
export function loadedRate(body: Deformable): f64 {
  const surfaceTree = body.surfaceTree;
  const foreseen = min(
    surfaceTree.likelyLoad,
    LOAD_LEAD * (surfaceTree.load - 2 * world.gravity.length() * body.vertexCount),
  );
  const error = body.isRope ? ROPE_PRESS_ERROR : CLOTH_PRESS_ERROR;
  const rate = min(
    sqrt(max(foreseen, surfaceTree.load / LOAD_SURPRISE) / (error * surfaceTree.cell)),
    FASTEST_LOADED_RATE,
  );
  return canScaleMass(body) ? min(rate, (SCALED_SUBSTEPS * body.substepRate) / (1 - body.restitution)) : rate;
}

/** A cloth whose mass is scaled bears any load with this many times its own substeps. A lively one takes more, to keep the energy. */
const SCALED_SUBSTEPS: f64 = 1.5;

/** Added inertia would change the momentum of a cloth that nothing holds, and would fling an attached body that is put far away. */
function canScaleMass(body: Deformable): bool {
  for (let i = 0; i < body.pins.count; i++) {
    const carrier = body.pins[i].body;
    if (carrier !== null && carrier.isDynamic) return false;
  }
  return !body.isRope && !body.elements && body.surfaceTree.isAnchored && body.pins.count > 0;
}

/** It ends at a lighter load than it begins at, so that a steady one cannot switch it on and off. */
export function needsMassScaling(body: Deformable): bool {
  if (body.immersed !== null && !body.isRope && !body.elements) return true;
  return canScaleMass(body) && loadedRate(body) > body.substepRate * (body.isMassScaled ? 0.5 : 1);
}

/** A body may well stand on something else, which matters for a cloth: its substeps are dear. */
function attachedMass(body: Deformable): f64 {
  let mass: f64 = 0;
  for (let i = 0; i < body.pins.count; i++) {
    const holder = body.isRope ? body.pins[i].holder : body.pins[i].particle;
    if (holder !== null && !holder.pinned) mass += holder.mass / holder.attachmentCount;
  }
  return mass;
}

/** Substeps a second that the materials and the loads of the solver set's deformables require. */
export function demandForDeformables(): f64 {
  const bodies = set.deformables;
  let required: f64 = 0;
  let pressed: f64 = 0;
  let pairCount: f64 = 0;
  for (let i = 0; i < bodies.count; i++) {
    const body = bodies[i];
    required = max(required, body.substepRate);
    pressed = max(pressed, max(loadedRate(body), min<f64>(body.surfaceTree.travelRate, FASTEST_LOADED_RATE)));
    pairCount += body.surfaceTree.featurePairs.count;
    demand.want(body.swingingRate);
  }
  return max(required, min(pressed, FEATURE_WORK / pairCount));
}
