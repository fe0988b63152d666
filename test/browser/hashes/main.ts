import { startThreads } from 'hookean/threads';
import { startPool } from '../../../src/threads/start.ts';
import { onThreads } from '../../support/chaos.ts';
import { goldenHashes } from '../../support/golden.ts';

async function hashes() {
  const [usual, eager] = [await startThreads(), await startPool(2, { count: 3, eagerness: 4, isShuffled: true })];
  return [undefined, usual, eager].map((threads) => onThreads(threads, goldenHashes));
}

const outcome = await hashes().catch(String);
await fetch(`/outcome?${encodeURIComponent(JSON.stringify(outcome))}`);
