import { Vec3, type World } from 'hookean';
import { SEGMENTS, SPAN, type StringValues } from '../standing-waves.ts';
import { type Theory, trace } from './theory.ts';

export function standingWaveTheory({ ropes: [rope] }: World, { harmonic, tension, mass }: StringValues): Theory {
  const frequency = (harmonic / (2 * SPAN)) * Math.sqrt((tension * SPAN) / mass);
  const start = rope.vertex(0);
  const antinode = SEGMENTS / (2 * harmonic);
  const measure = (): number => rope.vertex(antinode).y - start.y;
  const amplitude = measure();
  const swing = (time: number): number => amplitude * Math.cos(2 * Math.PI * frequency * time);
  const at = (x: number, height: number): Vec3 => start.add([x, height * Math.sin((harmonic * Math.PI * x) / SPAN), 0]);
  return {
    statement: `Harmonic n rings at f = (n/2L)·√(T/μ) = ${frequency.toFixed(3)} Hz, where L = ${SPAN} m and μ is the mass over L.`,
    curves: [amplitude, -amplitude].map((height) => trace(SPAN, (x) => at(x, height))),
    places: (time) => Array.from({ length: harmonic }, (_, i) => at((SPAN * (i + 0.5)) / harmonic, swing(time))),
    comparisons: [{ title: 'Height of the first antinode', unit: 'm', measure, formulas: { exact: swing } }],
  };
}

/** It holds until the heavier weight lands. */
export function atwoodTheory(
  { particles: [light, heavy], gravity }: World,
  { friction }: { friction: number },
): Theory {
  const held = light.mass * Math.exp(friction * Math.PI);
  const acceleration = Math.max(0, (gravity.length() * (heavy.mass - held)) / (heavy.mass + held));
  const [low, high] = [light.position, heavy.position];
  const landing = Math.sqrt((2 * (high.y - heavy.radius)) / acceleration);
  const fall = (time: number): number => (time < landing ? (acceleration * time ** 2) / 2 : Number.NaN);
  return {
    statement:
      acceleration > 0
        ? `a = g·(M − m′)/(M + m′) = ${acceleration.toFixed(3)} m/s², where g = ${gravity.length()} m/s² and friction makes m′ = m·exp(μπ).`
        : `It stays at rest until M is more than m·exp(μπ) = ${held.toFixed(2)} kg. Pull a weight, or make the right one heavier.`,
    curves: [],
    places: (time) => (time < landing ? [low.addScaled(Vec3.Y, fall(time)), high.addScaled(Vec3.Y, -fall(time))] : []),
    comparisons: [
      { title: 'Distance fallen', unit: 'm', measure: () => high.y - heavy.position.y, formulas: { exact: fall } },
    ],
  };
}
