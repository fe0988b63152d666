import { expect, test } from 'vitest';
import { goldenHashes } from '../support/golden.ts';

// A change to a solver changes these. `npx vitest run hashes -u` writes them anew, and the browsers are held to the same file.
test('worlds of every kind end with their golden hashes', async () => {
  await expect(`${JSON.stringify(goldenHashes(), null, 2)}\n`).toMatchFileSnapshot('hashes.json');
});
