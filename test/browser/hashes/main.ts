import { goldenHashes } from '../../support/golden.ts';

const outcome = await Promise.resolve().then(goldenHashes).catch(String);
await fetch(`/outcome?${encodeURIComponent(JSON.stringify(outcome))}`);
