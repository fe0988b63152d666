import type { Particle, Vec3, World } from 'hookean';
import { AU, DAY, G, SOLAR_MASS } from '../orbits.ts';
import { rootOf, type Theory, trace } from './theory.ts';

interface Ellipse {
  /** The semi-major axis, in m. */
  axis: number;
  /** s. */
  period: number;
  outline: Vec3[];
  at(time: number): Vec3;
}

/** For a planet that starts at its closest to a sun at the origin, and feels nothing else. */
function ellipseOf({ position, velocity, mass }: Particle, sun: Particle): Ellipse {
  const strength = G * (sun.mass + mass);
  const axis = 1 / (2 / position.length() - velocity.length() ** 2 / strength);
  const eccentricity = 1 - position.length() / axis;
  const rate = Math.sqrt(strength / axis ** 3);
  const [major, minor] = [position.withLength(axis), velocity.withLength(axis * Math.sqrt(1 - eccentricity ** 2))];
  const point = (anomaly: number): Vec3 =>
    major.multiply(Math.cos(anomaly) - eccentricity).addScaled(minor, Math.sin(anomaly));
  const at = (time: number): Vec3 => {
    const mean = (rate * time) % (2 * Math.PI);
    // Kepler's equation.
    return point(rootOf((anomaly) => anomaly - eccentricity * Math.sin(anomaly) - mean, 0, 2 * Math.PI));
  };
  return { axis, period: (2 * Math.PI) / rate, outline: trace(2 * Math.PI, point), at };
}

export function orbitsTheory({ particles: [sun, ...planets] }: World): Theory {
  const ellipses = planets.map((planet) => ellipseOf(planet, sun));
  const [comet, path] = [planets[planets.length - 1], ellipses[planets.length - 1]];
  return {
    statement: `Each orbit is an ellipse with T² = 4π²a³/GM, where GM is ${((G * SOLAR_MASS) / 1e20).toFixed(4)} × 10²⁰ m³/s² for each sun. The comet has a = ${(path.axis / AU).toFixed(1)} AU = ${(path.axis / 1e11).toFixed(4)} × 10¹¹ m, so it is back after ${Math.round(path.period / DAY)} days.`,
    curves: ellipses.map(({ outline }) => outline),
    places: (time) => ellipses.map(({ at }) => at(time)),
    comparisons: [
      {
        title: 'Comet’s distance',
        unit: 'AU',
        measure: () => comet.position.distanceTo(sun.position) / AU,
        formulas: { exact: (time) => path.at(time).length() / AU },
      },
    ],
  };
}
