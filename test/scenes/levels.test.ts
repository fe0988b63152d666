import { Vec2, Vec3 } from 'hookean';
import { Binding } from 'hookean/three';
import { describe, test } from 'vitest';
import { course, RAMPS, RISER, STAIRS_X, TERRACE, TUNNEL } from '../../scenes/course.ts';
import { BOTTOM, withRole } from '../../scenes/level.ts';
import { CLIFF, LIFT_X, platformer } from '../../scenes/planar/platformer.ts';
import { FIELD, onTrack, rally, START } from '../../scenes/rally.ts';
import { expect } from '../support/expect.ts';
import { LONG } from '../support/tags.ts';

/** Runs a game as the playground does, with a camera that looks along −z. */
function begin(scene, changes = {}) {
  const values = { ...scene.defaults, ...changes };
  const world = scene.build(values);
  const host = scene === platformer ? world : new Binding(world);
  const game = scene.play(host, values);
  let down = [];
  /** `script` gives the stick and the buttons for each step, or nothing to stop. Returns whether it has stopped. */
  const play = (seconds, script = () => ({})) => {
    for (let i = 0; i < 60 * seconds; i++) {
      const input = script(i / 60);
      if (!input) return true;
      const { stick: [x, y] = [0, 0], held = [] } = input;
      const stick = new Vec2(x, y).limit(1);
      const pressed = new Set(held.filter((name) => !down.includes(name)));
      down = held;
      game.beforeStep({ stick, move: new Vec3(stick.x, 0, -stick.y), held: new Set(held), pressed });
      host.advance(1 / 60);
      scene.direct?.(world);
    }
    return false;
  };
  const waitFor = (isSo) =>
    expect(
      play(20, () => !isSo() && {}),
      String(isSo),
    ).toBe(true);
  return { world, game, values, play, waitFor, hero: world.characters[0] };
}

describe('the obstacle course', () => {
  function enter(changes) {
    const run = begin(course, changes);
    const { hero, play } = run;
    const head = (x, z, held = [], seconds = 6) =>
      play(seconds, () => {
        const way = new Vec2(x - hero.position.x, hero.position.z - z);
        return way.length() > 0.2 && { stick: way.multiply(3).toArray(), held };
      });
    const go = (x, z, held) => expect(head(x, z, held), `${hero.position} on the way to ${x}, ${z}`).toBe(true);
    return { ...run, head, go };
  }

  test('every coin can be had', () => {
    const { world, game, hero, play, go, head, waitFor } = enter();
    go(TUNNEL.x, 2.5);
    go(TUNNEL.x, -2.5, ['crouch']);
    // It pushes a crate towards the pillar, and climbs by it.
    const crate = withRole(world, 'crate')[2];
    go(1, -2.4);
    head(3.6, -2.4, [], 3);
    go(crate.position.x, crate.position.z, ['jump']);
    waitFor(() => hero.ground?.target === crate);
    go(5.6, -2.4, ['jump']);
    waitFor(() => hero.ground);
    go(3, -4);
    go(STAIRS_X, -4);
    go(STAIRS_X, -9);
    go(4.5, -9);
    go(0, -12.5);
    const [ferry] = withRole(world, 'ferry');
    waitFor(() => ferry.position.z < -20);
    waitFor(() => ferry.position.z > -14.6);
    go(0, -14.5);
    // It jumps straight up from the moving ferry, and comes down on it.
    waitFor(() => hero.position.z < -16.5);
    play(0.1, () => ({ held: ['jump'] }));
    waitFor(() => ferry.position.z < -20.4);
    for (const [x, z] of [
      [0, -23],
      [-2.7, -25.5],
      [2.7, -25.5],
      [0, -28],
      [0, -31],
      [0, -40],
    ])
      go(x, z);

    expect(game.status()).toMatch(/^All coins in/);
  });

  test.each([32, 46, 60])('with a limit of %d°, it climbs just the ramps that are less steep', (slope) => {
    const { hero, head } = enter({ slope });
    for (const ramp of RAMPS) {
      hero.position = [ramp.x, 0, -4];
      expect(head(ramp.x, -9, [], 2.5), ramp.role).toBe(ramp.slope < slope);
    }
  });

  test('the stairs stop it until the slider passes their risers', () => {
    const { hero, head, values } = enter({ step: RISER - 0.05 });
    hero.position = [STAIRS_X, 0, -4];
    expect(head(STAIRS_X, -9, [], 2)).toBe(false);
    values.step = RISER + 0.05;
    expect(head(STAIRS_X, -9, [], 2)).toBe(true);
    expect(hero.position.y).toBeNear(0.01, TERRACE);
  });

  test('the tunnel takes a crouch, which lasts to its end', () => {
    const { hero, head, go, play } = enter();
    go(TUNNEL.x, 2.5);
    expect(head(TUNNEL.x, 0, [], 1.5)).toBe(false);
    go(TUNNEL.x, 0, ['crouch']);
    play(0.3);
    expect(hero.height).toBeAtMost(TUNNEL.y);
    go(TUNNEL.x, -2.5);
    expect(hero.height).toBe(1.8);
  });

  test('the turntable carries it round, and the seesaw tips under it', () => {
    const { world, hero, play } = enter();
    const center = new Vec3(0, TERRACE, -25.5);
    hero.position = center.add([0, 0, 2]);
    play(0.5);
    const arm = hero.position.subtract(center);
    play(2);
    expect(hero.position).toBeNear(0.03, center.add(arm.rotate(Vec3.Y, 2 * 0.6)));
    hero.position = [0, TERRACE, -36];
    play(3);
    expect(Math.abs(world.joints[0].angle)).toBeNear(0.01, 0.22);
  });

  test('a fall brings it back to the last island, and a crate to the yard', () => {
    const { world, hero, play, waitFor } = enter();
    const [crate] = withRole(world, 'crate');
    crate.position = [20, 0, 0];
    hero.position = [6, TERRACE, -11];
    play(5, () => hero.position.y > 0 && { stick: [1, 0] });
    waitFor(() => hero.ground);
    play(2);
    expect(hero.position).toBeNear(0.01, [0, TERRACE, -10.5]);
    expect(crate.position).toBeNear(0.05, [2.4, 0.45, 0.6]);
  });
});

describe('the rally', () => {
  function enter(changes) {
    const run = begin(rally, changes);
    const [car] = run.world.vehicles;
    const { chassis } = car;
    /** By keys, towards a point of the track's middle some way ahead. */
    const driver = (speed) => () => {
      const aim = chassis.toLocal(onTrack(chassis.toWorld([0, 0, 4 + 0.4 * car.speed])).point);
      const steer = Math.abs(aim.x) > 0.02 * aim.z ? -Math.sign(aim.x) : 0;
      return { stick: [steer, car.speed < speed ? 1 : car.speed > speed + 2 ? -1 : 0] };
    };
    return { ...run, car, chassis, driver, uprightness: () => chassis.rotation.rotate(Vec3.Y).y };
  }

  test.each([
    [{}, 15],
    [{ drive: 'rear', springs: 1, power: 250 }, 13],
    [{ drive: 'front', springs: 3, hills: 12, power: 30 }, 13],
  ])('with %o, a lap takes both jumps, scatters the crates and gets the coins of the track', LONG, (changes, speed) => {
    const { world, chassis, car, play, driver, uprightness } = enter(changes);
    let [flight, isHalfWay] = [0, false];
    const isHome = play(45, () => {
      if (car.wheels.every(({ ground }) => !ground)) flight += 1 / 60;
      isHalfWay ||= chassis.position.x < -20;
      return !(isHalfWay && chassis.position.distanceTo(START) < 6) && driver(speed)();
    });
    expect(isHome, String(chassis.position)).toBe(true);
    expect(uprightness()).toBeAtLeast(0.95);
    // Drops from the ramps' lips take 0.5 and 0.6 s, of which the rear wheels are on each ramp for 0.2 s.
    expect(flight).toBeAtLeast(0.7);
    expect(Math.max(...withRole(world, 'crate').map(({ position }) => position.y))).toBeAtMost(3);
    expect(withRole(world, 'coin').map(({ position }) => [position.x, position.z])).toEqual([[0, 0]]);
  });

  test('it stops for the opposite key, then backs, and parks when it is left', () => {
    const { car, chassis, play } = enter();
    play(1.5, () => ({ stick: [0, 1] }));
    const [{ speed }, from] = [car, chassis.position.z];
    play(3, () => car.speed > 0 && { stick: [0, -1] });
    expect(chassis.position.z - from).toBeWithin(0.15, speed ** 2 / (2 * 0.8 * 1.1 * 9.8));
    play(0.5, () => ({ stick: [0, -1] }));
    expect(car.speed).toBeAtMost(-2);
    play(12);
    expect(chassis.sleeping).toBe(true);
  });

  test('full lock at speed makes it neither spin nor tip, until its centre of mass is raised', () => {
    const [low, high] = [0.5, 1].map((center) => {
      const { car, chassis, play, uprightness } = enter({ hills: 0, center });
      Object.assign(chassis, { position: [0, 0, -30], velocity: [0, 0, 20] });
      play(1.6, () => uprightness() > 0.5 && { stick: [1, 1] });
      return {
        aloft: car.wheels.filter(({ ground }) => !ground).length,
        slip: chassis.velocity.angleTo(chassis.rotation.rotate(Vec3.Z)),
      };
    });
    expect(low.aloft).toBe(0);
    expect(low.slip).toBeAtMost(0.2);
    // It tips once friction passes half its track over that height: 0.92, against 1.1.
    expect(high.aloft).toBeAtLeast(2);
  });

  test('the hand brake swings the tail out', () => {
    const [gripping, sliding] = [[], ['hand brake']].map((held) => {
      const { chassis, play } = enter({ hills: 0 });
      Object.assign(chassis, { position: [0, 0, -30], velocity: [0, 0, 15] });
      play(1, () => ({ stick: [1, 0], held }));
      return chassis.velocity.angleTo(chassis.rotation.rotate(Vec3.Z));
    });
    expect(gripping).toBeAtMost(0.15);
    expect(sliding).toBeAtLeast(0.5);
  });

  test('a button rights it, and from over the edge it comes back to the track', () => {
    const { chassis, play, uprightness } = enter();
    Object.assign(chassis, { position: START.add([0, 2, 8]), rotation: [0, 0, 1, 0] });
    play(2);
    expect(uprightness()).toBeAtMost(-0.9);
    play(2.5, () => ({ held: ['rescue'] }));
    expect(uprightness()).toBeAtLeast(0.99);
    chassis.position = [FIELD[0] / 2 + 5, 0, START.z];
    play(4);
    expect(chassis.position).toBeNear(0.1, START);
  });
});

describe('the platformer', () => {
  function enter(changes) {
    const run = begin(platformer, changes);
    const { hero, play, waitFor } = run;
    const towards = (x) => [Math.max(-1, Math.min(1, 2 * (x - hero.position.x))), 0];
    const go = (x) =>
      expect(
        play(6, () => Math.abs(x - hero.position.x) > 0.25 && { stick: towards(x) }),
        `${hero.position} to ${x}`,
      ).toBe(true);
    const leap = (x) => {
      play(1 / 60);
      play(4, (time) => (time < 0.1 || !hero.ground) && { stick: towards(x), held: ['jump'] });
      waitFor(() => hero.ground);
    };
    return { ...run, go, leap };
  }

  test('every coin can be had', () => {
    const { world, game, hero, go, leap, play, waitFor } = enter();
    const [lift] = withRole(world, 'lift');
    // The crates on the conveyor are hurdles that would need a cleverer script.
    for (const crate of withRole(world, 'crate').slice(2, 4)) crate.remove();
    go(2);
    leap(2);
    leap(2);
    leap(4.5);
    leap(8);
    go(8.5);
    play(1.5, () => ({ held: ['drop'] }));
    go(8.7);
    leap(13);
    go(18.8);
    leap(22);
    go(24.5);
    waitFor(() => lift.position.y > 1);
    waitFor(() => lift.position.y < 0);
    go(LIFT_X);
    waitFor(() => hero.position.y > CLIFF - 0.1);
    go(34.7);
    leap(35.5);
    leap(37);
    go(29);
    waitFor(() => lift.position.y < 1);
    waitFor(() => lift.position.y > CLIFF - 0.3);
    go(25.3);
    for (const x of [21.5, 17, 12.5]) {
      leap(x);
      go(x);
      go(x - 0.9);
    }
    expect(game.status()).toMatch(/^All coins in/);
  });

  test.each([5, 40])(
    'under %d m/s², a held jump reaches the slider’s height, and a tap about a quarter of it',
    (gravity) => {
      const { hero, play, waitFor } = enter({ gravity, jump: 3 });
      hero.position = [-1, 0];
      const [full, tap] = [Infinity, 0.01].map((hold) => {
        waitFor(() => hero.ground);
        play(3, (time) => (time === 0 || hero.velocity.y > 0) && { held: time < hold ? ['jump'] : [] });
        return hero.position.y;
      });
      expect(full).toBeWithin(0.01, 3);
      expect(tap).toBeNear(0.25, 3 / 4);
    },
  );

  test('it stops in the air when the keys are let go, in either order', () => {
    for (const [run, jump] of [
      [0.05, 0.1],
      [0.1, 0.05],
    ]) {
      const { hero, play } = enter();
      play(0.3, (time) => ({ stick: [time < run ? 1 : 0, 0], held: time < jump ? ['jump'] : [] }));
      expect(hero.velocity.x).toBeNear(0.01, 0);
    }
  });

  test('it jumps up through a ledge, and drops through it', () => {
    const { hero, go, leap, play } = enter();
    go(2);
    leap(2);
    play(3);
    expect(hero.position.y).toBeNear(0.01, 1.6);
    play(0.15, () => ({ held: ['drop'] }));
    play(1);
    expect(hero.position.y).toBeNear(0.01, 0);
  });

  test('the conveyor carries it at the slider’s speed into the gap, from which it and the crates come back', () => {
    const { world, hero, play, values, waitFor } = enter({ belt: 0 });
    hero.position = [12.8, 0];
    play(3);
    values.belt = -1;
    play(0.5);
    expect(hero.velocity).toBeNear(0.01, [-1, 0]);
    waitFor(() => hero.position.y < -3);
    play(10);
    expect(hero.position).toBeNear(0.01, [0, 0]);
    for (const { position } of withRole(world, 'crate')) expect(position.y).toBeAtLeast(BOTTOM);
  });
});
