// npx tsx examples/flag.ts
import { World, wind } from 'hookean';
import { printComparisons } from './table.ts';

const [width, height] = [1.5, 1];
const [columns, rows] = [48, 32];

const world = new World();
const flag = world.addCloth({
  grid: { origin: [0, 0, 0], u: [width, 0, 0], v: [0, -height, 0], columns, rows },
  material: 'cotton',
  pins: Array.from({ length: rows }, (_, row) => row * columns),
});
const air = world.addForce(wind({ turbulence: 0.2 }));

printComparisons(`A cotton flag, ${width} m by ${height} m`, [
  ['mass', 'kg', flag.mass, flag.material.density * width * height],
]);

console.log('\nIts free top corner, averaged over 3 s:');
const steps = Math.round(3 / world.timeStep);
for (const speed of [12, 6, 3, 1]) {
  air.velocity = [speed, 0, 0];
  for (let i = 0; i < steps; i++) world.step();

  let [reach, droop] = [0, 0];
  for (let i = 0; i < steps; i++) {
    world.step();
    const corner = flag.vertex(columns - 1);
    reach += corner.x / steps;
    droop -= corner.y / steps;
  }
  console.log(`wind ${String(speed).padStart(2)} m/s: ${reach.toFixed(2)} m downwind, ${droop.toFixed(2)} m down`);
}
