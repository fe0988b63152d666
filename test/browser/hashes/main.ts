import { sessionHashes } from '../../support/sessions.ts';

const outcome = await Promise.resolve().then(sessionHashes).catch(String);
await fetch(`/outcome?${encodeURIComponent(JSON.stringify(outcome))}`);
