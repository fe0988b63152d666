import { test } from 'vitest';
import { expect } from '../support/expect.ts';
import { run, trace } from '../support/motion.ts';
import { busyScene, stateOf } from '../support/state.ts';

test('two identical runs end bit for bit the same', () => {
  const [first, second] = [busyScene().world, busyScene().world];
  for (const world of [first, second]) run(world, 5);
  expect(stateOf(second)).toEqual(stateOf(first));
});

test('watching a world, or stepping another between its steps, does not change it', () => {
  const [alone, watched, other] = [busyScene().world, busyScene().world, busyScene().world];
  run(alone, 3);
  watched.on('contact', () => watched.energy());
  trace(watched, 3, () => [stateOf(watched), watched.momentum(), other.step()]);
  expect(stateOf(watched)).toEqual(stateOf(alone));
});

test('things that were added and removed before the first step leave no trace', () => {
  const [plain, used] = [busyScene().world, busyScene().world];
  const guest = used.addParticle({ radius: 1 });
  used.addSpring(guest, used.particles[1], { stiffness: 1e9 });
  used.addRope({ from: [0, 0, 0], to: [1, 0, 0] }).remove();
  guest.remove();
  for (const world of [plain, used]) run(world, 2);
  expect(stateOf(used)).toEqual(stateOf(plain));
});
