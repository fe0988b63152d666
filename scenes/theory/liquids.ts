import { Vec3, type World } from 'hookean';
import { BOAT_MASS, DECK_AREA, SIDE } from '../boat.ts';
import { AMPLITUDE, LENGTH, type SloshValues, WIDTH, waveNumber } from '../sloshing.ts';
import { type Theory, trace } from './theory.ts';

/** Counts the times that a signal passes zero, and gives its mean frequency in Hz. That is NaN until it has passed twice. */
function frequencyMeter(): (time: number, value: number) => number {
  const crossings: number[] = [];
  let last: { time: number; value: number } | undefined;
  return (time, value) => {
    if (last && last.value > 0 !== value > 0)
      crossings.push(time - ((time - last.time) * value) / (value - last.value));
    last = { time, value };
    const halves = crossings.length - 1;
    return halves > 0 ? halves / (2 * (crossings[halves] - crossings[0])) : Number.NaN;
  };
}

export function sloshingTheory(world: World, { depth, mode, gravity }: SloshValues): Theory {
  const [water] = world.liquids;
  const k = waveNumber(mode);
  const frequency = Math.sqrt(gravity * k * Math.tanh(k * depth)) / (2 * Math.PI);
  // Under a surface h + a·cos kx, the mean of cos kx over the water is a/2h.
  const height = (): number => {
    const { positions, count } = water;
    let sum = 0;
    for (let i = 0; i < count; i++) sum += Math.cos(k * (positions[3 * i] + LENGTH / 2));
    return (2 * depth * sum) / count;
  };
  const swing = (time: number): number => AMPLITUDE * Math.cos(2 * Math.PI * frequency * time);
  const at = (x: number, rise: number): Vec3 => new Vec3(x - LENGTH / 2, depth + rise * Math.cos(k * x), WIDTH / 2);
  const meter = frequencyMeter();
  return {
    statement: `ω² = gk·tanh(kh) gives f = ω/2π = ${frequency.toFixed(3)} Hz, where h is the depth, and k = nπ/L for n half waves in L = ${LENGTH} m.`,
    curves: [AMPLITUDE, -AMPLITUDE].map((rise) => trace(LENGTH, (x) => at(x, rise))),
    places: (time) => Array.from({ length: mode + 1 }, (_, i) => at((LENGTH * i) / mode, swing(time))),
    comparisons: [
      {
        title: 'Frequency',
        unit: 'Hz',
        measure: () => meter(world.time, height()),
        // There is nothing to set it beside before the first period.
        formulas: { exact: (time) => (time * frequency < 1 ? Number.NaN : frequency) },
      },
      { title: 'Height of the wave', unit: 'm', measure: height, formulas: { exact: swing } },
    ],
  };
}

export function boatTheory({ liquids: [water] }: World, { mass }: { mass: number }): Theory {
  const displaced = water.material.density * DECK_AREA * SIDE;
  const most = Math.floor((displaced - BOAT_MASS) / mass);
  return {
    statement: `The hull can displace ρAH = ${displaced.toFixed(0)} kg of water, and weighs ${BOAT_MASS} kg. So in a calm it carries up to ${most} of these ingots.`,
    curves: [],
    comparisons: [],
  };
}
