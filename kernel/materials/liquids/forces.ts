// Gravity, attractors, drag and fields, each taken at the cells' centres.

import { hoisted, recordsOf } from '../../core/hoisting';
import { plus, scaled } from '../../core/math/simd';
import { CORE_PHASE } from '../../core/tolerances';
import { askField, fieldSamples } from '../../forces/field';
import { attract } from '../../forces/gravitation';
import { isWithin } from '../../forces/region';
import { ForceKind } from '../../state/force';
import { Liquid } from '../../state/liquid';
import { world } from '../../state/world';

/** Sets each cell's kick, and returns the greatest acceleration with gravity's, in m/s². */
export function kickCells(liquid: Liquid, time: f64, h: f64): f32 {
  const cells = recordsOf(liquid.cells);
  const count = liquid.cells.count;
  const mass = liquid.markerMass;
  const fall = hoisted(scaled(world.gravity.narrow(), <f32>h));
  let pull = <f32>world.gravity.length();
  for (let j = 0; j < count; j++) cells[j].kick = fall;
  for (let i = 0; i < liquid.forces.count; i++) {
    const force = liquid.forces[i];
    const kind = force.kind;
    if (kind !== ForceKind.Attractor && kind !== ForceKind.Drag && kind !== ForceKind.Field) continue;
    const samples = fieldSamples(count);
    for (let j = 0; j < count; j++) {
      const sample = samples[j];
      sample.velocity.widen(cells[j].mean);
      sample.mass = isWithin(force, liquid.toWorld(cells[j].center, sample.position))
        ? mass * max(cells[j].count, <i32>cells[j].isWet)
        : 0;
    }
    if (kind === ForceKind.Field) askField(force, time);
    for (let j = 0; j < count; j++) {
      const sample = samples[j];
      const cell = cells[j];
      if (sample.mass === 0) continue;
      const change = sample.force;
      if (kind === ForceKind.Field) change.scale(1 / sample.mass);
      else if (kind === ForceKind.Attractor)
        attract(force, sample.position, change.clear(), (CORE_PHASE * CORE_PHASE) / (h * h), 1);
      else {
        // Drag is for the whole liquid, shared out by mass.
        const rate = (force.linear + force.quadratic * sample.velocity.length()) / (mass * liquid.markers.count);
        change.setScaled(sample.velocity, -rate / (1 + rate * h));
      }
      if (kind !== ForceKind.Drag) pull = max(pull, <f32>change.length());
      cell.kick = plus(cell.kick, change.scale(h).narrow());
    }
  }
  return pull;
}
