import { GARMENT_FAULT } from '../cloth/garment.ts';
import { runProbe } from '../harness/probe.ts';
import type { Verdict } from '../harness/types.ts';
import type { ThreadTimes } from '../probes/threads.ts';

const SCENES: string[] = [
  'pile',
  'hulls',
  'terrain-mesh',
  'ragdolls',
  'tumbler',
  'galaxy',
  'cloth-128',
  'garments',
  'dam-break',
  'dam-break-2d-fine',
];
const LEAST_GAIN: number = 1.6;
const MOST_SERIAL: number = 0.1;

function timesOf(name: string, count: number): ThreadTimes {
  return runProbe<ThreadTimes>('threads', [name, `${count}`], ['--no-liftoff']);
}

function verdictsOf(name: string): Verdict[] {
  const required = `${name} is ≥ ${LEAST_GAIN}× as fast on two threads`;
  if (name === 'garments' && GARMENT_FAULT) return [{ required }];
  const { one, more, jolt } = timesOf(name, 2);
  // Karp and Flatt's measure, which counts the cost of sharing as serial; and Amdahl's law.
  const serial = (2 * more) / one - 1;
  const gainOn = (cores: number): string => `${(1 / (serial + (1 - serial) / cores)).toFixed(1)}× on ${cores}`;
  const verdicts: Verdict[] = [
    {
      required,
      outcome: { measured: `${(one / more).toFixed(2)}×, ${more.toFixed(2)} ms`, met: one / more >= LEAST_GAIN },
    },
    {
      required: `${name} has a serial share under ${100 * MOST_SERIAL}%`,
      outcome: {
        measured: `${(100 * serial).toFixed(0)}%; projected ${gainOn(4)}, ${gainOn(8)}`,
        met: serial < MOST_SERIAL,
      },
    },
  ];
  if (jolt !== undefined) {
    const outcome = { measured: `${(jolt / more).toFixed(2)}×`, met: jolt > more };
    verdicts.push({ required: `${name} is ahead of Jolt on two threads`, outcome });
  }
  return verdicts;
}

function noSlower(what: string, name: string, count: number, most: number): Verdict {
  const { one, more } = timesOf(name, count);
  return {
    required: `${what} takes under ${most}× the time on one thread`,
    outcome: { measured: `${(more / one).toFixed(2)}×`, met: more < most * one },
  };
}

export async function measure(): Promise<Verdict[]> {
  const peaks = runProbe<number[]>('dropped-worlds');
  return [
    ...SCENES.flatMap(verdictsOf),
    noSlower('a small world that is given threads', 'pixels', 2, 1.1),
    noSlower('a heap that asks for seven threads', 'tumbler', 7, 1.3),
    {
      required: '1,000 worlds on threads that are made and dropped leave memory level',
      outcome: { measured: `${peaks.join(', ')} MB`, met: peaks[4] < 1.25 * peaks[1] },
    },
  ];
}
