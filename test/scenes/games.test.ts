import { Vec3 } from 'hookean';
import { Binding } from 'hookean/three';
import { Vector3 } from 'three';
import { test } from 'vitest';
import { stagger } from '../../scenes/stagger.ts';
import { expect } from '../support/expect.ts';
import { LONG } from '../support/tags.ts';

function begin(changes) {
  const values = { ...stagger.defaults, ...changes };
  const physics = new Binding(stagger.build(values));
  const game = stagger.play(physics, values);
  const head = () => game.object.getObjectByName('head').getWorldPosition(new Vector3());
  /** Returns where the head has been. */
  const play = (seconds, { pressed = [], held = [] } = {}) =>
    Array.from({ length: 60 * seconds }, (_, i) => {
      game.beforeStep({
        move: Vec3.ZERO,
        facing: Vec3.Z.negate(),
        held: new Set(held),
        pressed: new Set(i ? [] : pressed),
      });
      physics.advance(1 / 60);
      return head();
    });
  return { play, head };
}

test.each(['shove', 'throw'])('after a %s the figure reels and stands straight again', LONG, (button) => {
  const { play, head } = begin({});
  expect(Math.min(...play(2.5, { pressed: [button] }).map(({ z }) => z))).toBeAtMost(-0.1);
  expect(head().y).toBeNear(0.03, 1.53);
});

test('a figure that faints gets up where it fell', LONG, () => {
  const { play, head } = begin({ shove: 300 });
  play(2, { pressed: ['shove'], held: ['faint'] });
  const fallen = head();
  expect(fallen.y).toBeAtMost(0.3);
  play(3);
  expect(head().y).toBeNear(0.03, 1.53);
  expect(head().setY(0)).toBeNear(1, fallen.setY(0));
  expect(head().setY(0).length()).toBeAtLeast(1.5);
});
