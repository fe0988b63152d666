// Attractors, drag and fields, each taken at the cells' centres. Gravity is added at the faces.

import { plus, plusTimes } from '../../core/math/simd';
import { CORE_PHASE } from '../../core/tolerances';
import { askField, fieldSamples } from '../../forces/field';
import { attract } from '../../forces/gravitation';
import { isWithin } from '../../forces/region';
import { ForceKind } from '../../state/force';
import { Liquid } from '../../state/liquid';
import { world } from '../../state/world';

/** Sets each cell's kick, and returns the greatest acceleration with gravity's, in m/s². */
export function kickCells(liquid: Liquid, time: f64, h: f64): f32 {
  const cells = liquid.cells;
  const mass = liquid.markerMass;
  let pull = <f32>world.gravity.length();
  for (let i = 0; i < liquid.forces.count; i++) {
    const force = liquid.forces[i];
    const kind = force.kind;
    if (kind !== ForceKind.Attractor && kind !== ForceKind.Drag && kind !== ForceKind.Field) continue;
    const samples = fieldSamples(cells.count);
    for (let j = 0; j < cells.count; j++) {
      const sample = samples[j];
      sample.velocity.widen(cells[j].mean);
      sample.mass = isWithin(force, liquid.toWorld(cells[j].center, sample.position)) ? mass * cells[j].count : 0;
    }
    if (kind === ForceKind.Field) askField(force, time);
    for (let j = 0; j < cells.count; j++) {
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
      const kick = change.scale(h).narrow();
      cell.kick = plus(cell.kick, kick);
      cell.sums.low = plusTimes(cell.sums.low, cell.weights.low, kick);
      cell.sums.high = plusTimes(cell.sums.high, cell.weights.high, kick);
    }
  }
  return pull;
}
