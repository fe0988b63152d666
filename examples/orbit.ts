// npx tsx examples/orbit.ts
import { gravitation, World } from 'hookean';
import { printComparisons } from './table.ts';

const G = 6.6743e-11;
const perihelion = 1.47098e11;
const speed = 30_287;

const world = new World({ gravity: [0, 0, 0], timeStep: 3600 });
world.addForce(gravitation({ G }));
const sun = world.addParticle({ mass: 1.98841e30 });
const earth = world.addParticle({ mass: 5.972e24, position: [perihelion, 0, 0], velocity: [0, speed, 0] });

let aphelion = 0;
let year = 0;
while (year === 0) {
  const before = earth.position.subtract(sun.position);
  world.step();
  const after = earth.position.subtract(sun.position);
  aphelion = Math.max(aphelion, after.length());
  if (before.y < 0 && after.y >= 0) year = world.time - after.y / earth.velocity.y;
}

// The vis-viva equation gives the semi-major axis, and Kepler's third law the period.
const mu = G * (sun.mass + earth.mass);
const axis = 1 / (2 / perihelion - speed ** 2 / mu);

printComparisons('The Earth around the Sun, in steps of an hour', [
  ['year', 'days', year / 86_400, (2 * Math.PI * Math.sqrt(axis ** 3 / mu)) / 86_400],
  ['greatest distance', 'million km', aphelion / 1e9, (2 * axis - perihelion) / 1e9],
]);
