// Prints the most MB that the process holds during each fifth of a thousand worlds on threads, as JSON.
import { World } from 'hookean';
import { startThreads } from 'hookean/threads';

const threads = await startThreads();
const peaks: number[] = [0, 0, 0, 0, 0];
for (let made = 0; made < 1000; made++) {
  const world = new World({ threads });
  world.addBody({ type: 'static', shape: { type: 'plane' } });
  for (let i = 0; i < 200; i++)
    world.addBody({ shape: { type: 'sphere', radius: 0.5 }, position: [i % 15, 0.5, Math.floor(i / 15)] });
  world.step();
  const fifth = Math.floor(made / 200);
  peaks[fifth] = Math.max(peaks[fifth], Math.round(process.memoryUsage.rss() / 1e6));
}
console.log(JSON.stringify(peaks));
