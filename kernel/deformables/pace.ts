// How finely a rope's or cloth's time is cut.
import {
  CLOTH_LOAD_ERROR,
  CLOTH_PHASE,
  COURANT,
  FASTEST_LOADED_PACE,
  FASTEST_PACE,
  LOADED_ROPE_PHASE,
  ROPE_STRAIN,
  SLOWEST_PACE,
  STIFFEST_EDGE,
} from '../tolerances';
import { world } from '../world';
import { Deformable } from './deformable';

/** Substeps a second. It does not depend on the time step, so neither does the motion. */
export function paceOf(body: Deformable): f64 {
  if (world.substeps > 0) return <f64>world.substeps / world.timeStep;
  const gravity = world.gravity.length();
  const swing = sqrt(gravity / body.size);
  const own = min(max(max(swing / CLOTH_PHASE, body.waveRate / COURANT), SLOWEST_PACE), FASTEST_PACE);
  // The bottom of a swing from the horizontal triples a weight.
  const load = attachedMass(body);
  const pull = (3 * (load + (body.isRope ? body.mass : 0)) * gravity) / body.unitMass;
  if (!body.isRope) {
    const cell = body.size / sqrt(<f64>body.vertexCount);
    return max(own, min(sqrt(pull / (CLOTH_LOAD_ERROR * cell)), FASTEST_LOADED_PACE));
  }
  const swinging = load > 0 ? min(swing / LOADED_ROPE_PHASE, FASTEST_LOADED_PACE) : 0;
  // An inextensible edge has a fixed stiffness next to mass / h², so a greater load needs a shorter substep.
  const segment = body.size / body.edgeCount;
  const holding = body.isInextensible ? sqrt(pull / (ROPE_STRAIN * segment * STIFFEST_EDGE)) : 0;
  return max(own, max(swinging, holding));
}

function attachedMass(body: Deformable): f64 {
  let mass: f64 = 0;
  for (let i = 0; i < body.pins.count && body.attachmentCount > 0; i++) {
    const particle = body.pins[i].particle;
    if (particle !== null && !particle.pinned) mass += particle.mass / particle.attachmentCount;
  }
  return mass;
}
