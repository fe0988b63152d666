// Emitted particles against a flat surface, four at a time. They have flown as if it were not there; this adds what its
// impulse has done since the moment at which they met it.
import { Material } from '../collision/materials';
import { dots, minus, minusTimes, over, plus, plusTimes, positive, splat, times, Vec3, Wide, zero } from '../math/simd';
import { WideVector } from '../math/wide';
import { world } from '../world';
import { flight } from './flight';

/** A surface, with each number in every lane. */
@unmanaged
export class Wall {
  @embed normal: WideVector;
  /** How far along the normal a particle's centre is when it touches. */
  level: Wide;
  friction: Wide;
  restitution: Wide;
  /** One over the step. */
  haste: Wide;

  set(normal: Vec3, level: f32, material: Material): Wall {
    this.normal.fill(normal);
    this.level = splat(level);
    // That much already stops any slip, and its products stay finite.
    this.friction = splat(<f32>min(material.friction, 1e6));
    this.restitution = splat(<f32>material.restitution);
    this.haste = splat(<f32>(1 / world.timeStep));
    return this;
  }
}

/** The greater of two that are not negative. As integers that is one instruction everywhere. */
function greater(a: Wide, b: Wide): Wide {
  return i32x4.max_s(a, b);
}

/** Those that have ended below the wall bounce, slide or stick, exactly under a constant acceleration. Returns whether any did. */
export function land(position: WideVector, velocity: WideVector, wall: Wall): bool {
  const normal = wall.normal;
  const depth = positive(minus(wall.level, normal.dot(position)));
  const isUnder = f32x4.gt(depth, zero());
  if (!v128.any_true(isUnder)) return false;
  const rising = normal.dot(velocity);
  const lifting = normal.dot(flight.drive);
  const twice = plus(depth, depth);
  const impact = f32x4.sqrt(positive(plusTimes(times(rising, rising), lifting, twice)));
  const since = f32x4.pmin(flight.span, over(twice, positive(minus(impact, rising))));
  const rebound = times(wall.restitution, impact);
  const leaving = plusTimes(rebound, lifting, since);
  // A bounce that would not last until the end of the step is the last one.
  const height = positive(times(times(plus(rebound, leaving), splat(0.5)), since));
  const push = v128.and(isUnder, positive(minus(v128.and(leaving, f32x4.gt(height, zero())), rising)));
  const lift = v128.and(isUnder, plus(depth, height));

  // Coulomb's friction tilts the impulse against the slip, and no further than would stop it.
  const x = minusTimes(velocity.x, normal.x, rising);
  const y = minusTimes(velocity.y, normal.y, rising);
  const z = minusTimes(velocity.z, normal.z, rising);
  const slip = f32x4.sqrt(plus(dots(x, y, z, x, y, z), splat(f32.MIN_NORMAL_VALUE)));
  const grip = times(wall.friction, greater(push, times(lift, wall.haste)));
  const tilt = v128.and(f32x4.gt(push, zero()), over(wall.friction, greater(slip, grip)));
  const alongX = minusTimes(normal.x, x, tilt);
  const alongY = minusTimes(normal.y, y, tilt);
  const alongZ = minusTimes(normal.z, z, tilt);
  velocity.set(
    plusTimes(velocity.x, alongX, push),
    plusTimes(velocity.y, alongY, push),
    plusTimes(velocity.z, alongZ, push),
  );
  position.set(
    plusTimes(position.x, alongX, lift),
    plusTimes(position.y, alongY, lift),
    plusTimes(position.z, alongZ, lift),
  );
  return true;
}
