import { Vec3, type World } from 'hookean';
import { type Theory, trace } from './theory.ts';

export function projectileTheory({ particles: [ball], gravity }: World): Theory {
  const { position: start, velocity, radius } = ball;
  const landing = (2 * velocity.y) / gravity.length();
  const at = (time: number): Vec3 => start.addScaled(velocity, time).addScaled(gravity, time ** 2 / 2);
  const range = velocity.x * landing;
  return {
    statement: `x = v·cos θ·t and y = v·sin θ·t − ½·g·t². With g = ${gravity.length()} m/s², in a vacuum it lands ${range.toFixed(2)} m away, after ${landing.toFixed(2)} s.`,
    curves: [trace(landing, at)],
    places: (time) => [at(Math.min(time, landing))],
    comparisons: [
      {
        title: 'Height in a vacuum',
        unit: 'm',
        measure: () => ball.position.y - radius,
        formulas: { exact: (time) => (time <= landing ? at(time).y - radius : Number.NaN) },
      },
      {
        title: 'Distance x in a vacuum',
        unit: 'm',
        measure: () => ball.position.x,
        formulas: { exact: (time) => (time <= landing ? at(time).x : Number.NaN) },
      },
    ],
  };
}

/** s. How much of the path is drawn. */
const BOUNCING_TIME = 6.5;

export function bounceTheory({ particles: [ball], gravity }: World): Theory {
  const { position: start, velocity, radius, restitution } = ball;
  const g = gravity.length();
  const fall = Math.sqrt((2 * (start.y - radius)) / g);
  const heightAt = (time: number): number => {
    // The drop is the second half of a flight that left the floor at −fall. Each flight is e times as long as the last.
    let [since, flight] = [time + fall, 2 * fall];
    for (; since > flight && flight > 1e-6; flight *= restitution) since -= flight;
    return Math.max(0, (g / 2) * since * (flight - since));
  };
  const at = (time: number): Vec3 => new Vec3(start.x + velocity.x * time, radius + heightAt(time), start.z);
  return {
    statement: `hₙ = h·e²ⁿ, so the first bounce reaches ${((start.y - radius) * restitution ** 2).toFixed(2)} m.`,
    curves: [trace(BOUNCING_TIME, at, 900)],
    places: (time) => [at(time)],
    comparisons: [
      { title: 'Height', unit: 'm', measure: () => ball.position.y - radius, formulas: { exact: heightAt } },
    ],
  };
}
