// Things inside the linear system, as in Batty, Bertails and Bridson 2007. Their velocities are eliminated, so each adds a term
// of low rank to the matrix.

import { Span } from '../../core/collections';
import { dot, plusScaled, zero } from '../../core/math/simd';
import { Cell, Liquid } from '../../state/liquid';
import { Coupling, couplings, pushAlong, respond } from './couplings';
import { Row, solve } from './multigrid';

@unmanaged
class System {
  /** Its first coupling. */
  first: i32;
  cellMass: f32;
  /** A thing that gives way relieves a pressure, and so stiffens that system. It softens that of viscosity. */
  sign: f32;
}

const system = scratch<System>();

/** The coupling's own lane of a field in its cell's row. */
function entryOf(coupling: Coupling, field: usize): Span<f32> {
  return changetype<Span<f32>>(changetype<Cell>(coupling.cell).row + field + 4 * <usize>coupling.lane);
}

/** Adds to each row what the things' motion gives it, when the trial values push them. */
function coupleThings(): void {
  const first = system.first;
  for (let i = first; i < couplings.count; i++) {
    const record = couplings[i].record;
    record.trial = record.trialSpin = zero();
    record.isAnswered = false;
  }
  for (let i = first; i < couplings.count; i++) {
    const coupling = couplings[i];
    if (!coupling.cell) continue;
    const record = coupling.record;
    const impulse = system.cellMass * coupling.area * entryOf(coupling, offsetof<Row>('direction'))[0];
    record.trial = plusScaled(record.trial, coupling.direction, impulse);
    record.trialSpin = plusScaled(record.trialSpin, coupling.moment, impulse);
  }
  for (let i = first; i < couplings.count; i++) {
    const coupling = couplings[i];
    if (!coupling.cell) continue;
    const record = coupling.record;
    if (!record.isAnswered) {
      const force = record.trial;
      record.trial = respond(record, 0, force, record.trialSpin);
      record.trialSpin = respond(record, 6, force, record.trialSpin);
      record.isAnswered = true;
    }
    const speed = dot(coupling.direction, record.trial) + dot(coupling.moment, record.trialSpin);
    const value = entryOf(coupling, offsetof<Row>('value'));
    value[0] += system.sign * coupling.area * speed;
  }
}

/** Solves the rows with the couplings from `first` on that have a cell, and pushes their things. */
export function solveWithThings(liquid: Liquid, first: i32, tolerance: v128, isViscous: bool): void {
  system.first = first;
  system.cellMass = <f32>liquid.cellMass;
  system.sign = isViscous ? -1 : 1;
  for (let i = first; i < couplings.count; i++) {
    const coupling = couplings[i];
    if (!coupling.cell) continue;
    const residual = entryOf(coupling, offsetof<Row>('residual'));
    residual[0] -= system.sign * coupling.area * coupling.rate;
  }
  solve(liquid, tolerance, coupleThings, isViscous);
  for (let i = first; i < couplings.count; i++) {
    const coupling = couplings[i];
    if (coupling.cell)
      pushAlong(coupling, system.cellMass * coupling.area * entryOf(coupling, offsetof<Row>('solution'))[0]);
  }
}
