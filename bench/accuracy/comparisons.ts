// Cases that every engine is given alike.
import { Vec3 } from 'hookean';
import { g, highest, lowest, mean, range } from '../../test/support/motion.ts';
import { pointsOf, upright, worstStretch } from '../../test/support/sheets.ts';
import { TIME_STEP } from '../harness/conditions.ts';
import { metres, percent, plain, unit } from './format.ts';
import type { Conditions, Item, Lab, OpenLab, Triple } from './labs/lab.ts';

export interface Comparison {
  readonly name: string;
  readonly exact: string;
  /** Nothing if the engine has no such thing. */
  measure(open: OpenLab): string | undefined;
}

const BOUNCY = { gravity: 0, friction: 0, restitution: 1 };
/** m and kg. */
export const POOL_BALL = { size: 0.028575, mass: 0.170097 };
const share = unit('%', 100, 3);

function inLab<T>(open: OpenLab, conditions: Partial<Conditions>, experiment: (lab: Lab) => T): T {
  const lab = open({ gravity: g, friction: 0.5, restitution: 0, ...conditions });
  try {
    return experiment(lab);
  } finally {
    lab.free();
  }
}

function watch<T>(lab: Lab, seconds: number, read: () => T = () => undefined as T): T[] {
  return range(Math.round(seconds / TIME_STEP)).map(() => {
    lab.step();
    return read();
  });
}

const addPeg = (lab: Lab): Item => lab.add({ size: 0.001, position: [0, 0, 0] });
const addFloor = (lab: Lab): Item => lab.add({ size: [100, 2, 100], position: [0, -1, 0] });

/** The energy of 1 kg on a spring that starts 0.1 m stretched, in its tenth second, over what it starts with. */
function springEnergy(lab: Lab, stiffness: number): string {
  const bob = lab.add({ size: 0.05, position: [1.1, 0, 0], mass: 1 });
  lab.spring(addPeg(lab), bob, stiffness, 1);
  const energy = (): number => bob.velocity().lengthSquared() + stiffness * (bob.position().length() - 1) ** 2;
  let kept = 1;
  // It is stopped before anything overflows.
  for (let second = 0; second < 10 && kept < 1000; second++)
    kept = mean(watch(lab, 1, energy)) / (stiffness * 0.1 ** 2);
  return kept < 1000 ? share(kept) : 'explodes';
}

/** The direction in which the struck ball leaves, in rad. */
function cut(lab: Lab, speed: number, distance: number): number | undefined {
  lab.add({ ...POOL_BALL, position: [-distance, 0, 0], velocity: [speed, 0, 0] });
  const object = lab.add({ ...POOL_BALL, position: [0, 0, POOL_BALL.size] });
  watch(lab, distance / speed + 0.2);
  return object.velocity().length() > 1e-3 ? Math.atan2(object.velocity().z, object.velocity().x) : undefined;
}

function passesWall(lab: Lab, distance: number): boolean {
  const wall = lab.add({ size: [0.02, 2, 2], position: [0, 0, 0], mass: 100 });
  const ball = lab.add({ size: 0.05, position: [-distance, 0, 0], mass: 0.1, velocity: [500, 0, 0] });
  watch(lab, 0.2);
  return ball.position().x > wall.position().x;
}

function comparison(
  name: string,
  exact: string,
  conditions: Partial<Conditions>,
  run: (lab: Lab) => string | undefined,
): Comparison {
  return { name, exact, measure: (open) => inLab(open, conditions, run) };
}

export const COMPARISONS: Comparison[] = [
  comparison('Error of a projectile after 2 s', '0', {}, (lab) => {
    const part = 20 * Math.SQRT1_2;
    const ball = lab.add({ size: 0.1, position: [0, 0, 0], mass: 1, velocity: [part, part, 0] });
    watch(lab, 2);
    return metres(ball.position().distanceTo([2 * part, 2 * part - 2 * g, 0]));
  }),
  comparison('Energy of 1 kg on an undamped spring of 100 N/m, in its tenth second', '100%', { gravity: 0 }, (lab) =>
    springEnergy(lab, 100),
  ),
  comparison('The same at 2·10⁴ N/m', '100%', { gravity: 0 }, (lab) => springEnergy(lab, 2e4)),
  comparison('Worst error in the radius of a circular orbit of 2 s, over 100 turns', '0', { gravity: 0 }, (lab) => {
    const moon = lab.add({ size: 0.05, position: [1, 0, 0], mass: 1, velocity: [0, Math.PI, 0] });
    lab.attract(moon, Math.PI ** 2);
    return percent(highest(watch(lab, 200, () => Math.abs(moon.position().length() - 1))));
  }),
  comparison('Energy of a 1 m pendulum on a link, 10 s after its release from horizontal', '100%', {}, (lab) => {
    const bob = lab.add({ size: 0.05, position: [1, 0, 0], mass: 1 });
    lab.link(addPeg(lab), bob);
    watch(lab, 10);
    return share(bob.velocity().lengthSquared() / (2 * g) + bob.position().y + 1);
  }),
  comparison('Height of an elastic ball from 2 m, at its twentieth bounce', '2 m', { restitution: 1 }, (lab) => {
    addFloor(lab);
    const ball = lab.add({ size: 0.1, position: [0, 2.1, 0], mass: 1 });
    const heights = watch(lab, 40, () => ball.position().y - 0.1);
    const tops = heights.filter((height, i) => height > heights[i - 1] && height >= heights[i + 1]);
    return `${(tops[19] ?? 0).toFixed(2)} m`;
  }),
  {
    name: 'Speed of the last ball in a cradle of five, struck at 0.5, 2 and 5 m/s',
    exact: '100%',
    measure: (open) =>
      [0.5, 2, 5]
        .map((speed) =>
          inLab(open, BOUNCY, (lab) => {
            lab.add({ size: 0.1, position: [-0.53, 0, 0], mass: 1, velocity: [speed, 0, 0] });
            const row = range(4).map((i) => lab.add({ size: 0.1, position: [0.2 * i, 0, 0], mass: 1 }));
            watch(lab, 2);
            return share(row[3].velocity().x / speed);
          }),
        )
        .join(', '),
  },
  comparison('Recoil of 1 kg from an elastic 3 kg, at 0.5 m/s', '0.25 m/s', BOUNCY, (lab) => {
    const light = lab.add({ size: 0.1, position: [-0.53, 0, 0], mass: 1, velocity: [0.5, 0, 0] });
    lab.add({ size: 0.1, position: [0, 0, 0], mass: 3 });
    watch(lab, 2);
    return `${plain(-light.velocity().x, 3)} m/s`;
  }),
  comparison('Share of its 2 m/s that a sliding pool ball keeps once it rolls', '0.714', { friction: 0.2 }, (lab) => {
    addFloor(lab);
    const ball = lab.add({ ...POOL_BALL, position: [0, POOL_BALL.size, 0], velocity: [2, 0, 0] });
    watch(lab, 1);
    return plain(ball.velocity().x / 2, 3);
  }),
  {
    name: 'Direction of the struck ball in 20 half-ball hits, at 2 and 5 m/s from ten distances',
    exact: '30°',
    measure(open) {
      const shots = [2, 5].flatMap((speed) =>
        range(10).map((i) => inLab(open, BOUNCY, (lab) => cut(lab, speed, 0.3 + 0.0087 * i))),
      );
      const angles = shots.filter((angle) => angle !== undefined).map((angle) => (180 * angle) / Math.PI);
      const spread = [...new Set([lowest(angles), highest(angles)].map((angle) => `${plain(angle, 3)}°`))].join(' to ');
      return angles.length < shots.length ? `${spread}; ${shots.length - angles.length} miss` : spread;
    },
  },
  {
    name: 'Of ten balls at 500 m/s, those that pass through a loose wall of 2 cm',
    exact: '0',
    measure: (open) =>
      String(range(10).filter((i) => inLab(open, { gravity: 0 }, (lab) => passesWall(lab, 10 + 0.77 * i))).length),
  },
  comparison('Worst stretch of a chain of 20 links of 10 g with 100 kg hung on it, over 5 s', '0', {}, (lab) => {
    let end = addPeg(lab);
    for (const link of range(20)) {
      const next = lab.add({ size: 0.01, position: [0, -0.05 * (link + 1), 0], mass: link < 19 ? 0.01 : 100 });
      lab.link(end, next);
      end = next;
    }
    return percent(highest(watch(lab, 5, () => end.position().length() - 1)));
  }),
  comparison(
    'Worst edge of a 150 g square metre of cloth, 32 a side, hung by two corners, on average over its fifth second',
    'up to 10% for cotton',
    {},
    (lab) => {
      const cloth = lab.cloth({ down: [0, -1, 0], side: 32, mass: 0.15, pins: [0, 31] });
      watch(lab, 4);
      return percent(mean(watch(lab, 1, () => worstStretch(upright(1, 1, 32, 32), cloth()))));
    },
  ),
  comparison('A 5 kg ball dropped 20 cm into a 200 g hammock', 'caught', {}, (lab) => {
    lab.cloth({ down: [0, 0, 1], side: 20, mass: 0.2, pins: [0, 19, 380, 399] });
    const position: Triple = [0.53, 0.3, 0.52];
    const ball = lab.add({ size: 0.1, position, mass: 5 });
    watch(lab, 4);
    return ball.position().y > -3 ? `caught, ${metres(-ball.position().y)} down` : 'falls through';
  }),
  comparison(
    'Highest that the centre of a 1 m soft cube gets when it is crushed to 2 cm and let go',
    'about 0.5 m if it does not leap',
    {},
    (lab) => {
      addFloor(lab);
      const cube = lab.jello?.({ cells: 5, young: 1e5, poisson: 0.4, squash: 0.02 });
      const height = (points: Vec3[]): number => mean(points.map((point) => point.dot(Vec3.Y)));
      return cube && `${plain(highest(watch(lab, 4, () => height(pointsOf(cube())))))} m`;
    },
  ),
];
