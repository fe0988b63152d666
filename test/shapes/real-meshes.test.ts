import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'vitest';
import { folder, load, VOLUMES } from '../mesh/files.ts';
import { triples } from '../mesh/support.ts';
import { expect } from '../support/expect.ts';
import { errorOf } from '../support/state.ts';
import { checkHull, solidOf } from './support.ts';

describe.runIf(folder)('real meshes', () => {
  test('a machined part has the mass, centre and moments that its CAD program gives', () => {
    const references = JSON.parse(readFileSync(join(folder, '../references.json'), 'utf8'));
    const { density, mass, center_mass: middle, inertia: moments } = references.idlerRiserMassProperties.published;
    const { volume, center, inertia } = solidOf({ type: 'mesh', positions: load('idler_riser.STL') });
    expect(volume * density).toBeWithin(0.005, mass);
    for (let axis = 0; axis < 3; axis++) {
      expect(center.toArray()[axis]).toBeWithin(0.005, middle[axis]);
      expect(inertia[axis].toArray()[axis] * density).toBeWithin(0.005, moments[axis][axis]);
    }
  });

  test('a cow with seams has its published volume', () => {
    expect(solidOf({ type: 'mesh', positions: load('spot_triangulated.obj') }).volume).toBeWithin(
      1e-6,
      VOLUMES['spot_triangulated.obj'],
    );
  });

  test('a garment is open', () => {
    const positions = load('female_elegantsuit01.obj');
    expect(errorOf(() => solidOf({ type: 'mesh', positions })).message).toContain('is an open mesh');
  });

  test.each(['idler_riser.STL', 'spot_triangulated.obj', 'female_elegantsuit01.obj'])('%s has a hull', (file) => {
    checkHull(triples(load(file)));
  });
});
