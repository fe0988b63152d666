import { nonNegative } from '../../input/options.ts';
import type { Vec2 } from '../../math/vec2.ts';
import type { Vec3 } from '../../math/vec3.ts';
import { across, fractionAlong, leg, reject, unitOr } from '../measure.ts';
import {
  type Axis,
  type Capsule,
  type Circle,
  type Ray,
  readFields,
  readRay,
  readSegment,
  readSphere,
  type Sphere,
} from '../shapes.ts';
import { Space, type Vector, type VectorFor } from '../space.ts';
import { ROUNDING, slackOf } from '../tolerances.ts';
import { type Convex, castConvex, NOWHERE, type Span } from './convex.ts';
import { type Raycast, raycastIn } from './result.ts';

/**
 * `start` is measured from the centre. The quadratic's discriminant would lose a small sphere far away, so this works
 * from the nearest approach (Haines, Günther and Akenine-Möller 2019).
 */
function throughBall(start: Vec3, direction: Vec3, radius: number): Span {
  const miss = reject(start, direction).length();
  if (miss > radius) return NOWHERE;
  const [middle, half] = [-start.dot(direction), leg(radius, miss)];
  return [middle - half, middle + half];
}

/** Everything within `radius` of a segment. A sphere is the case in which its ends meet. */
export function rounded({ origin, direction }: Axis, from: Vec3, to: Vec3, radius: number): Convex {
  const [start, spine] = [origin.subtract(from), to.subtract(from)];
  const axis = spine.normalize();
  const sideways = reject(direction, axis);
  const sine = sideways.length();
  const crossesSide = spine.length() > 0 && sine > ROUNDING;

  const span = (margin: number): Span => {
    const reach = radius + margin;
    const head = throughBall(start, direction, reach);
    if (spine.length() === 0) return head;
    const tail = throughBall(start.subtract(spine), direction, reach);
    let [enter, leave] = [Math.min(head[0], tail[0]), Math.max(head[1], tail[1])];
    const wall = crossesSide ? throughBall(reject(start, axis), sideways.normalize(), reach) : NOWHERE;
    // The capsule lies in the endless tube, so a crossing of the tube beside the spine is also its own.
    for (const distance of wall.map((crossing) => crossing / sine).filter(Number.isFinite)) {
      const height = start.dot(axis) + distance * direction.dot(axis);
      if (height < 0 || height > spine.length()) continue;
      enter = Math.min(enter, distance);
      leave = Math.max(leave, distance);
    }
    return [enter, leave];
  };

  const slack = slackOf([origin, from, to], radius);
  const graze = (): number => {
    // Seen down the ray, the spine's nearest point is the one that it passes. Seen end on, that is the nearer end.
    const seen = reject(spine, direction);
    const nearerEnd = spine.dot(direction) < 0 ? 1 : 0;
    const fraction = seen.length() > slack ? fractionAlong(reject(start, direction), seen) : nearerEnd;
    return spine.multiply(fraction).subtract(start).dot(direction);
  };

  const surface: Convex['surface'] = (distance) => {
    const reached = start.addScaled(direction, distance);
    const fraction = fractionAlong(reached, spine);
    const away = reached.addScaled(spine, -fraction);
    const normal = unitOr(away, across(direction));
    return { point: from.add(spine.multiply(fraction).addScaled(normal, radius)), normal };
  };
  return { slack, span, graze, surface };
}

function castAtSphere<V extends Vector>(space: Space<V>, ray: Ray, argument: string, sphere: Sphere): Raycast<V> {
  const line = readRay(space, ray);
  const { center, radius } = readSphere(space, argument, sphere);
  return raycastIn(space, castConvex(rounded(line, center, center, radius), line.maxDistance));
}

export function raycastSphere<const R extends Ray, const S extends Sphere>(
  ray: R,
  sphere: S,
): Raycast<VectorFor<R | S>> {
  return castAtSphere(new Space<VectorFor<R | S>>('raycastSphere'), ray, 'sphere', sphere);
}

/** In 2D. */
export function raycastCircle(ray: Ray, circle: Circle): Raycast<Vec2> {
  return castAtSphere(new Space<Vec2>('raycastCircle', 2), ray, 'circle', circle);
}

export function raycastCapsule<const R extends Ray, const S extends Capsule>(
  ray: R,
  capsule: S,
): Raycast<VectorFor<R | S>> {
  const space = new Space<VectorFor<R | S>>('raycastCapsule');
  const line = readRay(space, ray);
  const { radius } = readFields(space, 'capsule', capsule, '{ from, to, radius }');
  const [from, to] = readSegment(space, 'capsule', capsule);
  const solid = rounded(line, from, to, nonNegative(space.name('capsule.radius'), radius));
  return raycastIn(space, castConvex(solid, line.maxDistance));
}
