// Every slider's whole range gives a scene worth seeing: it is in view, it moves, it follows its formula, and what it is
// about happens before it starts over.
import { describe } from 'vitest';
import { GAMES } from '../../playground/gallery/games.ts';
import { GALLERY } from '../../playground/gallery/index.ts';
import { moving } from '../scenes/support.ts';
import { campaign } from '../support/campaign.ts';
import { expect } from '../support/expect.ts';
import { watch } from './watching.ts';

/**
 * What differs from scene to scene:
 * - `seconds`: a costly scene is watched this long at most, with all its sliders low, all of them high, and as in `also`.
 *   Any other is run to its end at each end of each slider, and at every corner of their ranges.
 * - `inView`: the least share of it that is in view at the end, if things fall in from above or fly off. Otherwise all of
 *   it always is.
 * - `isStill`: the values with which keeping still is the lesson.
 * - `tolerance`: of its formulas, if not 3%.
 * - `happens`: what must be so by the end.
 */
const SCENES = {
  projectile: { happens: ({ particles }) => particles.every(({ position }) => position.y < 0.3) },
  recoil: { happens: ({ bodies: [, light, heavy] }) => light.velocity.x < heavy.velocity.x + 1e-3 },
  cradle: { isStill: ({ lifted, angle }) => lifted * angle === 0 },
  'pendulum-2d': { isStill: ({ angle }) => angle < 5 },
  // Its formula is for the rope at rest, which theory.test.ts waits for.
  'rope-2d': { tolerance: Infinity },
  // The fastest wave swings eight times a second, and slips a little in phase.
  'standing-waves': { seconds: 1, tolerance: 0.15 },
  dominoes: {
    seconds: 30,
    also: [{ spacing: 0.02, friction: 0.6 }],
    happens: (world) => moving(world).at(-1).position.y < 0.02,
  },
  atwood: {
    seconds: 2,
    also: [{ right: 2 }],
    isStill: ({ left, right, friction }) => right <= left * Math.exp(Math.PI * friction),
    inView: 1,
    // Where friction all but holds it, the error is a share of a small fall.
    tolerance: 0.08,
  },
  'stacks-2d': { inView: 0.7 },
  galaxy: { seconds: 0.3, inView: 0.95 },
  fireworks: { seconds: 2 },
  'top-and-coin': { seconds: 12, also: [{ lean: 18 }, { circle: 0.22 }] },
  linkage: { seconds: 3 },
  flag: { seconds: 0.8 },
  'draped-cloth': { seconds: 0.6, inView: 0.9 },
  'covered-urn': { seconds: 0.6, inView: 0.9 },
  'folding-cloth': { seconds: 1.2, inView: 1 },
  'tearable-cloth': { seconds: 1, inView: 0.9 },
  hammock: { seconds: 1, inView: 1 },
  trampoline: { seconds: 2 },
  balloons: { seconds: 2, also: [{ weight: 10, windSpeed: 4 }], inView: 0.95 },
  rope: { seconds: 3 },
  jello: { seconds: 2, inView: 1 },
  clay: { seconds: 2, inView: 0.95 },
  'spring-lattice': { seconds: 0.7, inView: 1 },
  'wrecking-ball': { seconds: 3, inView: 0.8 },
  bridge: { seconds: 3, inView: 0.9 },
  ragdolls: { seconds: 1.8, inView: 0.9 },
  rockfall: { seconds: 1.5, inView: 0.9 },
  shapes: { seconds: 2, inView: 0.8 },
  floating: { seconds: 1.5 },
  pyramid: { seconds: 2.5, inView: 0.6, isStill: ({ ballSpeed }) => ballSpeed === 0 },
  pile: { seconds: 1, inView: 0.95 },
  mesh: { seconds: 0.5, inView: 0.9 },
  'soft-mesh': { seconds: 0.8, inView: 1 },
  'rigid-mesh': { seconds: 8, also: [{ size: 1 }, { restitution: 0.5 }], inView: 0.75 },
  'dam-break': { seconds: 0.5 },
  // The shortest wave is steep, which slows it by (ka)²/8 = 1.2%, so it slips in phase.
  sloshing: { seconds: 1.2, tolerance: 0.15 },
  boat: { seconds: 1.2, isStill: ({ loaded }) => loaded === 0 },
  pouring: { seconds: 1.3 },
  honey: { seconds: 0.8 },
  'tank-2d': { seconds: 0.8 },
  'bridge-2d': { seconds: 2 },
  'blobs-2d': { seconds: 1.5, inView: 1 },
};

/** They wait for a player, and test/scenes/ plays them. The lab has no camera. */
const LEFT_OUT = [...Object.keys(GAMES), 'billiards', 'billiards-2d', 'integrators'];

function casesOf({ parameters }, { seconds, also = [] }) {
  const ends = Object.entries(parameters).map(([key, { options, min, max }]) =>
    (options ?? [min, max]).map((value) => ({ [key]: value })),
  );
  const extremes = [0, -1].map((end) => Object.assign({}, ...ends.map((values) => values.at(end))));
  if (seconds) return [...extremes, ...also];
  const corners = ends.reduce((all, values) => all.flatMap((rest) => values.map((one) => ({ ...rest, ...one }))), [{}]);
  return [...ends.flat(), ...corners];
}

const NAMES = [...GALLERY.keys()].filter((name) => GALLERY.get(name).scene.build && !LEFT_OUT.includes(name));

describe.each(NAMES)('%s', (name) => {
  const exhibit = GALLERY.get(name);
  const rules = SCENES[name] ?? {};
  const { seconds, inView, isStill, tolerance = 0.03, happens } = rules;

  campaign(casesOf(exhibit.scene, rules), 7)('is worth seeing with %j', (changes) => {
    const { world, values, shares, travel, errors } = watch(exhibit, changes, seconds);
    expect(inView ? shares.at(-1) : Math.min(...shares), 'the share in view').toBeAtLeast(inView ?? 1);
    if (!isStill?.(values)) expect(travel, 'the farthest move, as a share of the picture').toBeAtLeast(0.02);
    for (const error of errors) expect(error, 'the error of a formula').toBeLessThan(tolerance);
    if (happens) expect(happens(world), 'whether it has happened').toBe(true);
  });
});
