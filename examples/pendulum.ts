// npx tsx examples/pendulum.ts
import { World } from 'hookean';
import { printComparisons } from './table.ts';

const g = 9.8;
const length = 1;
const mass = 2;

const world = new World({ gravity: [0, -g, 0] });
const pivot = world.addParticle({ position: [0, length, 0], pinned: true });
const bob = world.addParticle({ position: [length, length, 0], mass });
const rod = world.addRod(pivot, bob);

const crossings: number[] = [];
let tension = 0;
while (world.time < 60) {
  const before = bob.position.x;
  world.step();
  const { x } = bob.position;
  if (before > 0 && x <= 0) crossings.push(world.time - x / bob.velocity.x);
  tension = Math.max(tension, rod.tension);
}
const period = (crossings[crossings.length - 1] - crossings[0]) / (crossings.length - 1);

// At any amplitude θ the period is 4·K(sin(θ/2))·√(L/g), where K is the complete elliptic integral of the first kind.
const K = 1.854074677;

printComparisons(`A ${mass} kg bob on a ${length} m rod, released level with its pivot`, [
  ['period', 's', period, 4 * K * Math.sqrt(length / g)],
  ['greatest tension', 'N', tension, 3 * mass * g],
  ['energy after a minute', 'J', world.energy().total, mass * g * length],
]);
