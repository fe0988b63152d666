// What the levels of the games share, in space and in the plane.
import type { Body, Character, Vec3Like } from 'hookean';
import type { Body as PlanarBody, Character as PlanarCharacter, Vec2Like } from 'hookean/2d';

/** m. What falls below this has left the level. */
export const BOTTOM: number = -6;
/** s. A jump that is asked for this long before landing still happens. */
const JUMP_BUFFER = 0.12;

/** The `userData` of a level's body. */
export interface Prop {
  /** The game finds it by this, and the playground colours it by this. */
  role: string;
  /** Where a loose body comes back to. On ground, where a player who last stood there does. */
  home?: Vec3Like | Vec2Like;
}

type Level<B> = { readonly bodies: readonly B[]; readonly time: number };

export function withRole<B extends Body | PlanarBody>({ bodies }: Level<B>, role: string): B[] {
  return bodies.filter(({ userData }) => userData?.role === role);
}

/** Puts a thing at rest at `home` if it has left the level. */
export function bringBack(thing: Body | PlanarBody | Character | PlanarCharacter, home: Prop['home']): void {
  if (home && thing.position.y < BOTTOM) Object.assign(thing, { position: home, velocity: thing.velocity.multiply(0) });
}

/** From 0 to 1 and back in `period` s, with a rest at each end. */
export function shuttle(time: number, period: number): number {
  const share = Math.min(1, Math.max(0, 0.5 - 0.6 * Math.cos((2 * Math.PI * time) / period)));
  return share * share * (3 - 2 * share);
}

/** Has the player pick up the sensors whose role is `coin`. Returns a function that tells the score. */
export function collectCoins(world: Level<Body | PlanarBody>, player: object): () => string {
  const coins = withRole(world, 'coin');
  let [taken, time] = [0, 0];
  for (const coin of coins) {
    // A static body is always `b`.
    (coin as Body).on('contact', ({ a }) => {
      if (a !== player) return;
      coin.remove();
      [taken, time] = [taken + 1, world.time];
    });
  }
  return () => (taken < coins.length ? `${taken} of ${coins.length} coins` : `All coins in ${time.toFixed(1)} s`);
}

/** Returns a function for each step, which has a character jump when asked, and brings it back when it has fallen. */
export function guide(
  world: Level<unknown>,
  hero: Character | PlanarCharacter,
): (isJumpPressed: boolean, speed: number) => void {
  let home: Prop['home'] = hero.position;
  let askedAt = -Infinity;
  return (isJumpPressed, speed) => {
    const ground = hero.ground?.target;
    if (ground?.kind === 'body' && ground.type === 'static') home = ground.userData.home ?? home;
    bringBack(hero, home);
    if (isJumpPressed) askedAt = world.time;
    if (world.time - askedAt < JUMP_BUFFER && hero.jump(speed)) askedAt = -Infinity;
  };
}
