import { describe, expect, test } from 'vitest';
import { engine } from '../../bench/engines/hookean.ts';
import { readPlan } from '../../bench/harness/arguments.ts';
import { GROUPS, loadScene, namesIn } from '../../bench/harness/catalog.ts';
import { scenesOf, WIDE_GROUPS } from '../../bench/wide/suite.ts';

test('the wide suite has 44 scenes, and no two scenes or costs share a name', () => {
  const names = [...scenesOf(GROUPS), ...namesIn('costs')];
  expect(scenesOf(WIDE_GROUPS)).toHaveLength(44);
  expect(new Set(names).size).toBe(names.length);
});

// The peers are installed apart, so only their files' names are checked here.
test.each(['dice', 'pixels', 'ragdolls', 'ragdolls-2d', 'sensors', 'churn', 'drape', 'ropes', 'dam-break-2d'])(
  '%s names peers that exist, and its gauge gives every figure of its rule',
  async (name) => {
    const scene = await loadScene(name);
    const [simulation, gauge] = [scene.start(engine), scene.gauge()];
    simulation.step();
    gauge.sample?.(simulation);
    const quality = gauge.read(simulation);
    expect(namesIn('engines')).toEqual(expect.arrayContaining(scene.peers));
    expect(scene.rule.map(({ figure }) => Number.isFinite(quality.get(figure)))).not.toContain(false);
    expect(scene.rule).not.toHaveLength(0);
  },
);

describe('the command line', () => {
  test('takes scenes, groups and costs together, and runs each once', () => {
    const plan = readPlan(['size', 'tiny', 'building', 'small-worlds', '--peers', 'jolt,havok', '--repeats=5']);
    expect(plan).toMatchObject({
      scenes: ['tiny', 'pixels', 'build-mesh', 'build-hulls'],
      costs: ['size'],
      peers: ['jolt', 'havok'],
      effort: { repeats: 5 },
    });
  });

  test('runs everything if nothing is named', () => {
    expect(readPlan([])).toMatchObject({ scenes: scenesOf(GROUPS), costs: namesIn('costs') });
  });

  test('names what it does not understand', () => {
    expect(() => readPlan(['tinny'])).toThrow("there is no scene, group or cost 'tinny'");
    expect(() => readPlan(['--peers', 'bullet'])).toThrow("there is no peer 'bullet'");
    expect(() => readPlan(['--repeats', '0'])).toThrow('--repeats is 0');
  });
});
