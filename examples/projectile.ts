// npx tsx examples/projectile.ts
import { World } from 'hookean';
import { printComparisons } from './table.ts';

const g = 9.8;
const speed = 20;
const angle = Math.PI / 4;

const world = new World({ gravity: [0, -g, 0] });
const ball = world.addParticle({ velocity: [speed * Math.cos(angle), speed * Math.sin(angle), 0] });

let height = 0;
do {
  world.step();
  height = Math.max(height, ball.position.y);
} while (ball.position.y > 0);

// The last step ends below the ground, so go back to where it crossed.
const overshoot = ball.position.y / ball.velocity.y;

printComparisons(`A ball thrown at ${speed} m/s and 45°, in a vacuum`, [
  ['range', 'm', ball.position.x - overshoot * ball.velocity.x, (speed ** 2 * Math.sin(2 * angle)) / g],
  ['greatest height', 'm', height, (speed * Math.sin(angle)) ** 2 / (2 * g)],
  ['time of flight', 's', world.time - overshoot, (2 * speed * Math.sin(angle)) / g],
]);
