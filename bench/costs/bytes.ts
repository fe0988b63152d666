import { World } from 'hookean';
import { importFrom, loadScene } from '../harness/catalog.ts';
import { median } from '../harness/statistics.ts';
import { timeOf } from '../harness/step-time.ts';
import type { Engine, Scene, Verdict } from '../harness/types.ts';
import type { Built } from '../layout/build.ts';
import { provided } from '../layout/engine-world.ts';

const SCENES: string[] =
  'tiny dice keva hulls compounds chain net ragdolls terrain-mesh terrain-heights statics sleepers events'.split(' ');
/** By then the piles have landed, and are far from rest. */
const STEPS: number = 90;

async function saverFor(name: string, scene: Scene<Built>): Promise<() => Uint8Array> {
  const { engine } = await importFrom<{ engine: Engine }>('engines', name);
  const built = scene.start(engine) as Built;
  for (let i = 0; i < STEPS; i++) built.step();
  return provided(built.world.toBytes, 'bytes');
}

export async function measure(): Promise<Verdict[]> {
  const verdicts: Verdict[] = [];
  for (const name of SCENES) {
    const scene = (await loadScene(name)) as Scene<Built>;
    const save = await saverFor('hookean', scene);
    const [ours, theirs] = [save(), (await saverFor('rapier', scene))()];
    const [size, peerSize] = [ours, theirs].map(({ length }) => (length / 1000).toFixed(1));
    const [taking, opening] = [save, () => World.fromBytes(ours)].map((call) =>
      median(Array.from({ length: 7 }, () => timeOf(call))).toFixed(1),
    );
    verdicts.push({
      required: `the bytes of ${name} are no larger than Rapier's snapshot`,
      outcome: {
        measured: `${size} kB against ${peerSize}; ${taking} ms to take and ${opening} to open`,
        met: ours.length <= theirs.length,
      },
    });
  }
  return verdicts;
}
