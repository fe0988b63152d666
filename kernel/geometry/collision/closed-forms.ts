// The commonest ways in which curved pieces touch. GJK converges slowly on those, so they are tried first.
import {
  anyAxis,
  cross,
  dot,
  length,
  lengthSquared,
  minus,
  negated,
  scaled,
  splat,
  Vec3,
  withSignsOf,
  withW,
  wOf,
  xOf,
  yOf,
} from '../../core/math/simd';
import { Convex } from '../shapes/convex';
import { ConvexKind } from '../shapes/shape';
import { SupportPlane } from './support-plane';

/** A face is tried if the cosine between it and the last normal is over this. */
const LIKELY: f32 = 0.99;

/** The separating plane from `b` to `a` if they lie side on side or against a flat face, and otherwise a separation of −∞. */
export function closedFormSeparation(a: Convex, b: Convex, guess: Vec3): SupportPlane {
  const ofB = faceSeparation(a, b, guess);
  if (isFinite(wOf(ofB))) return ofB;
  const ofA = faceSeparation(b, a, negated(guess));
  if (isFinite(wOf(ofA))) return withW(negated(ofA), wOf(ofA));
  return hasSide(a) && hasSide(b) ? sideSeparation(a, b) : none();
}

function none(): SupportPlane {
  return f32x4(0, 0, 0, -Infinity);
}

function hasSide(convex: Convex): bool {
  return convex.kind === ConvexKind.Cylinder || convex.kind === ConvexKind.Capsule;
}

/** Along a face of a box or a cap of a cylinder, if the other piece's lowest point is over it. */
function faceSeparation(other: Convex, faced: Convex, guess: Vec3): SupportPlane {
  const isBox = faced.kind === ConvexKind.Box;
  if (!isBox && faced.kind !== ConvexKind.Cylinder) return none();
  const local = faced.inward(guess);
  const isAlong = v128.and(
    f32x4.gt(f32x4.abs(local), splat(LIKELY)),
    isBox ? i32x4(-1, -1, -1, 0) : i32x4(0, -1, 0, 0),
  );
  if (!v128.any_true(isAlong)) return none();
  const axis = v128.and(withSignsOf(local, splat(1)), isAlong);
  const normal = faced.outward(axis);
  const lowest = faced.inward(minus(other.support(negated(normal)), faced.origin));
  const sideways = v128.andnot(lowest, isAlong);
  const isOver = isBox ? !anyAxis(f32x4.gt(f32x4.abs(sideways), faced.core)) : length(sideways) <= xOf(faced.core);
  const gap = dot(axis, lowest) - dot(f32x4.abs(axis), faced.core) - other.radius - faced.radius;
  return isOver ? withW(normal, gap) : none();
}

/** Along the common perpendicular of two axes, if that meets both. */
function sideSeparation(a: Convex, b: Convex): SupportPlane {
  const mutual = cross(a.y, b.y);
  const square = lengthSquared(mutual);
  if (square < 1e-3) return none();
  const line = minus(a.origin, b.origin);
  const isOnA = abs(dot(cross(line, b.y), mutual)) <= yOf(a.core) * square;
  if (!isOnA || abs(dot(cross(line, a.y), mutual)) > yOf(b.core) * square) return none();
  const normal = scaled(mutual, copysign<f32>(<f32>1 / sqrt(square), dot(mutual, line)));
  return withW(normal, dot(normal, line) - xOf(a.core) - a.radius - xOf(b.core) - b.radius);
}
