import type { Figure, Results, Verdict } from './types.ts';

/** Hookean must step at least `factor` times as fast as `peer`. */
export function fasterThan(results: Results, peer: string, factor: number, aim: number): Verdict {
  const required = `speed ≥ ${factor}× ${peer} (aim ${aim}×)`;
  const ours = results.hookean;
  const theirs = results[peer];
  if (!ours || !theirs) return { required };
  const ratio = theirs.milliseconds / ours.milliseconds;
  return { required, outcome: { measured: `${ratio.toFixed(2)}×`, met: ratio >= factor } };
}

/** Reports the ratio of speeds where none is required. */
export function speedBeside(results: Results, peer: string): Verdict {
  return { ...fasterThan(results, peer, 0, 0), required: `speed beside ${peer} (no figure is required)` };
}

/** Hookean's `figure` must not exceed `limit`. */
export function atMost(results: Results, figure: Figure, limit: number): Verdict {
  const required = `${figure.name} ≤ ${figure.format(limit)}`;
  const ours = results.hookean?.quality.get(figure);
  if (ours === undefined) return { required };
  return { required, outcome: { measured: figure.format(ours), met: ours <= limit } };
}

/** Hookean's `figure` must not exceed that of `peer` in the same run. */
export function noMoreThan(results: Results, figure: Figure, peer: string): Verdict {
  const required = `${figure.name} ≤ ${peer}'s`;
  const theirs = results[peer]?.quality.get(figure);
  if (theirs === undefined) return { required };
  return { ...atMost(results, figure, theirs), required: `${required} ${figure.format(theirs)}` };
}
