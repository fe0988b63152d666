// A piece's cells are cut into bands, each of which shares vertices only with the next and the one before. So the even bands
// can add their forces at the same time, and then the odd ones. The bands do not depend on the threads, so neither do the sums.

import { clearRecord, copyRecord, Pool } from '../../core/collections';
import { inParallel } from '../../core/parallel';
import { Piece } from '../../state/deformables/cell';
import { FiniteElements } from '../../state/deformables/elements';
import { addCellForces } from './cell';
import { PieceSummary, summary } from './piece';

/** In cells. With fewer, a band is not worth a thread. */
const LEAST_BAND = 64;

@unmanaged
class Bands {
  elements: FiniteElements;
  piece: Piece;
  size: i32;
  flows: bool;
  summaries: Pool<PieceSummary>;
}

/** Adds the forces of a piece's cells to `elements.forces`, and fills `summary`. */
export function addPieceForces(elements: FiniteElements, piece: Piece, flows: bool): void {
  const bands = scratch<Bands>();
  bands.elements = elements;
  bands.piece = piece;
  bands.size = max(elements.bandwidth, LEAST_BAND);
  bands.flows = flows;
  bands.summaries = scratch<Pool<PieceSummary>>();
  const count = (piece.cellCount - 1) / bands.size + 1;
  bands.summaries.resize(count);
  for (let parity = 0; parity < 2; parity++) inParallel(addBandForces, (count + 1 - parity) >> 1, 2, bands, 0, parity);
  clearRecord(summary);
  for (let i = 0; i < count; i++) summary.add(bands.summaries[i]);
}

function addBandForces(start: i32, end: i32, bands: Bands, _h: f64, parity: i32): f64 {
  const piece = bands.piece;
  for (let band = 2 * start + parity; band < 2 * end; band += 2) {
    // Summed in this thread's scratch, since neighbours in the array share lines of the cache.
    clearRecord(summary);
    for (let i = band * bands.size, last = min(i + bands.size, piece.cellCount); i < last; i++)
      addCellForces(bands.elements, piece, piece.firstCell + i, bands.flows);
    copyRecord(bands.summaries[band], summary);
  }
  return 0;
}
