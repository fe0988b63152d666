import { World } from 'hookean';
import { Binding } from 'hookean/three';
import { test } from 'vitest';
import { GALLERY } from '../../playground/gallery/index.ts';
import { integrators } from '../../scenes/integrators.ts';
import { campaign } from '../support/campaign.ts';
import { expect } from '../support/expect.ts';
import { build } from './support.ts';

const SCENES = [...GALLERY.values()].map(({ scene }) => scene).filter((scene) => scene.build && scene !== integrators);

campaign(SCENES, 7)('$title starts at both ends of every range, and its defaults lie inside them', (scene) => {
  for (const [key, { options, min, max }] of Object.entries(scene.parameters)) {
    const value = scene.defaults[key];
    expect(options ? options.includes(value) : value >= min && value <= max, key).toBe(true);
    for (const extreme of options ?? [min, max]) {
      const world = build(scene, { [key]: extreme });
      scene.play?.(world instanceof World ? new Binding(world) : world, { ...scene.defaults, [key]: extreme });
      world.step();
      expect(Number.isFinite(world.energy().total), `${key} = ${extreme}`).toBe(true);
    }
  }
});

test.each(SCENES)('$title hands the host’s threads to its world', (scene) => {
  expect(() => scene.build(scene.defaults, { threads: 'no threads' })).toThrow(/threads/);
});
