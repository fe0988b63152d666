import { Vec3, type World } from 'hookean';
import type { World as PlanarWorld } from 'hookean/2d';
import { type Comparison, type Theory, trace } from './theory.ts';

const DEGREES = 180 / Math.PI;

/** What is left of a displacement that is let go from rest. `rate` is √(k/m), and `decay` is c/2m. */
function dampedShare(rate: number, decay: number, time: number): number {
  const beat = Math.sqrt(Math.abs(rate ** 2 - decay ** 2));
  if (beat < 1e-6) return Math.exp(-decay * time) * (1 + decay * time);
  if (decay < rate) return Math.exp(-decay * time) * (Math.cos(beat * time) + (decay / beat) * Math.sin(beat * time));
  const mode = (sign: number): number => (1 + (sign * decay) / beat) * Math.exp((sign * beat - decay) * time);
  return (mode(1) + mode(-1)) / 2;
}

/**
 * A pendulum let go from rest at any angle: sin(θ/2) = k·sn(K + ωt), with k = sin(θ₀/2). K and sn both come from the
 * arithmetic-geometric mean of 1 and √(1 − k²).
 */
function swing(release: number, rate: number): { period: number; angleAt(time: number): number } {
  const k = Math.sin(release / 2);
  const ratios: number[] = [];
  let [a, b] = [1, Math.cos(release / 2)];
  while (a - b > 1e-14) {
    ratios.push((a - b) / (a + b));
    [a, b] = [(a + b) / 2, Math.sqrt(a * b)];
  }
  const angleAt = (time: number): number => {
    const last = 2 ** ratios.length * (Math.PI / 2 + a * rate * time);
    const amplitude = ratios.reduceRight((phase, ratio) => (phase + Math.asin(ratio * Math.sin(phase))) / 2, last);
    return 2 * Math.asin(k * Math.sin(amplitude));
  };
  return { period: (2 * Math.PI) / (a * rate), angleAt };
}

interface Placed {
  readonly position: { x: number; y: number };
}

function pendulum(pivot: Placed, bob: Placed, g: number): Required<Theory> {
  const { x, y } = pivot.position;
  const angle = (): number => Math.atan2(bob.position.x - x, y - bob.position.y);
  const [release, length] = [angle(), Math.hypot(bob.position.x - x, bob.position.y - y)];
  const rate = Math.sqrt(g / length);
  const { period, angleAt } = swing(release, rate);
  const at = (turn: number): Vec3 => new Vec3(x + length * Math.sin(turn), y - length * Math.cos(turn), 0);
  const formulas: Comparison['formulas'] = {
    exact: (time) => DEGREES * angleAt(time),
    'small angles': (time) => DEGREES * release * Math.cos(rate * time),
  };
  return {
    statement: `The pendulum’s period is ${period.toFixed(3)} s; for small angles, 2π√(L/g) = ${((2 * Math.PI) / rate).toFixed(3)} s.`,
    curves: [trace(2 * release, (turn) => at(turn - release))],
    places: (time) => [at(angleAt(time))],
    comparisons: [{ title: 'Pendulum’s angle', unit: '°', measure: () => DEGREES * angle(), formulas }],
  };
}

export function pendulumTheory({ particles: [pivot, bob], gravity }: PlanarWorld): Theory {
  return pendulum(pivot, bob, gravity.length());
}

/** The double pendulum is chaotic, and has no formula. */
export function springsTheory({ particles: [, weight, pivot, bob], springs: [spring], gravity }: World): Theory {
  const { position: start, mass } = weight;
  const rate = Math.sqrt(spring.stiffness / mass);
  const decay = spring.damping / (2 * mass);
  const stretchAt = (time: number): number => (gravity.length() / rate ** 2) * (1 - dampedShare(rate, decay, time));
  const swinging = pendulum(pivot, bob, gravity.length());
  const measure = (): number => spring.length - spring.restLength;
  return {
    statement: `With no damping, the spring’s period is 2π√(m/k) = ${((2 * Math.PI) / rate).toFixed(3)} s. ${swinging.statement} It has L = ${bob.position.distanceTo(pivot.position).toFixed(2)} m, and g = ${gravity.length()} m/s².`,
    curves: swinging.curves,
    places: (time) => [start.subtract([0, stretchAt(time), 0]), ...swinging.places(time)],
    comparisons: [
      { title: 'Spring’s stretch', unit: 'm', measure, formulas: { exact: stretchAt } },
      ...swinging.comparisons,
    ],
  };
}
