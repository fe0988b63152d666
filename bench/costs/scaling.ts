import { GARMENT_FAULT } from '../cloth/garment.ts';
import { runProbe } from '../harness/probe.ts';
import type { Verdict } from '../harness/types.ts';
import type { Scaling } from '../probes/scaling.ts';
import type { Subject } from '../probes/subjects.ts';

/** Each subject, what ten times as much of it is, and how many times as long that may take. */
const SUBJECTS: [Subject, string, number][] = [
  ['cloths', 'ten cloths', 13],
  ['garments', 'ten garments', 13],
  ['foldingCloths', 'ten folding cloths', 13],
  ['jellos', 'ten jellos', 13],
  ['pyramids', 'ten pyramids', 13],
  ['piles', 'ten piles', 13],
  ['planarPyramids', 'ten 2D pyramids', 13],
  ['liquid', '500,000 particles of one liquid', 13],
  ['sparks', '2,000,000 sparks', 13],
  ['galaxy', '100,000 stars in one galaxy', 15],
];

function atMostTimes(scene: string, limit: number, what: string, unit: string, [one, ten]: number[]): Verdict {
  const measured = `${(ten / one).toFixed(1)}×, ${ten.toFixed(1)} ${unit} against ${one.toFixed(2)}`;
  return {
    required: `${scene} take ≤ ${limit}× the ${what} of a tenth as many`,
    outcome: { measured, met: ten <= limit * one },
  };
}

export async function measure(): Promise<Verdict[]> {
  return SUBJECTS.flatMap(([subject, scene, limit]) => {
    if (subject === 'garments' && GARMENT_FAULT) return [{ required: `${scene}: ${GARMENT_FAULT}` }];
    const { milliseconds, megabytes } = runProbe<Scaling>('scaling', [subject]);
    return [atMostTimes(scene, limit, 'time', 'ms', milliseconds), atMostTimes(scene, 11, 'memory', 'MB', megabytes)];
  });
}
