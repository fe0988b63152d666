import { expect, test } from 'vitest';
import { sessionHashes } from '../support/sessions.ts';

// A change to a solver changes these. `npx vitest run hashes -u` writes them anew, and the browsers are held to the same file.
test('worlds of every kind end with their golden hashes', async () => {
  await expect(`${JSON.stringify(sessionHashes(), null, 2)}\n`).toMatchFileSnapshot('hashes.json');
});
