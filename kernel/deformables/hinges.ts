// Bending where a mesh has no four-sided cells for threads to run straight through: the angle between two triangles,
// with the gradient of Bridson, Marino and Fedkiw (2003).
import { cross, dot, minus, plus, plusScaled, scaled, splat, Vec3, xyz } from '../math/simd';
import { Deformable } from './deformable';
import { Vertex } from './vertex';

/** The triangles (start, end, left) and (end, start, right). */
@unmanaged
export class Hinge {
  start: Vertex;
  end: Vertex;
  left: Vertex;
  right: Vertex;
  restCosine: f32;
  restSine: f32;
  /** The moment a radian, per unit mass. */
  stiffness: f32;
  /** The radians a second that a unit of impulse gave it when it was last solved. */
  mobility: f32;
}

/** The cosine and the sine of the fold, in the first two lanes. */
function foldOf(edge: Vec3, leftNormal: Vec3, rightNormal: Vec3): v128 {
  const scale = <f32>1 / (sqrt(dot(leftNormal, leftNormal)) * sqrt(dot(rightNormal, rightNormal)));
  const sine = dot(cross(rightNormal, leftNormal), edge) / sqrt(dot(edge, edge));
  return f32x4(dot(leftNormal, rightNormal) * scale, sine * scale, 0, 0);
}

/** 2·sin(θ/2) for the angle θ from rest: close to θ, and rising all the way to a full fold. */
export function bendOf(hinge: Hinge, fold: v128): f32 {
  const cosine = f32x4.extract_lane(fold, 0);
  const sine = f32x4.extract_lane(fold, 1);
  const turnCosine = cosine * hinge.restCosine + sine * hinge.restSine;
  const turnSine = sine * hinge.restCosine - cosine * hinge.restSine;
  return turnSine * sqrt<f32>(2 / max<f32>(1 + turnCosine, 1e-4));
}

/** One backward Euler step for each hinge on its own. */
export function solveHinges(body: Deformable, h: f32): void {
  const step = splat(h);
  for (let i = 0; i < body.hingeCount; i++) {
    const hinge = body.hinges[i];
    const start = hinge.start.predicted(step);
    const edge = xyz(minus(hinge.end.predicted(step), start));
    const left = xyz(minus(hinge.left.predicted(step), start));
    const right = xyz(minus(hinge.right.predicted(step), start));
    const leftNormal = cross(edge, left);
    const rightNormal = cross(right, edge);
    const edgeSquared = dot(edge, edge);
    const leftSquared = dot(leftNormal, leftNormal);
    const rightSquared = dot(rightNormal, rightNormal);
    // A triangle squashed to a line has no side to fold.
    if (!(min(leftSquared, rightSquared) > 1e-10 * edgeSquared * edgeSquared)) continue;

    const length = sqrt(edgeSquared);
    const atLeft = scaled(leftNormal, length / leftSquared);
    const atRight = scaled(rightNormal, length / rightSquared);
    const atEnd = plusScaled(scaled(atLeft, -dot(left, edge) / edgeSquared), atRight, -dot(right, edge) / edgeSquared);
    const atStart = f32x4.neg(plus(plus(atLeft, atRight), atEnd));
    const mobility =
      hinge.left.inverseInertia * dot(atLeft, atLeft) +
      hinge.right.inverseInertia * dot(atRight, atRight) +
      hinge.end.inverseInertia * dot(atEnd, atEnd) +
      hinge.start.inverseInertia * dot(atStart, atStart);
    hinge.mobility = mobility;
    const gain = h * hinge.stiffness;
    const impulse = (-gain * bendOf(hinge, foldOf(edge, leftNormal, rightNormal))) / (1 + h * gain * mobility);
    if (!isFinite(impulse)) continue;
    hinge.left.push(scaled(atLeft, impulse * hinge.left.inverseInertia));
    hinge.right.push(scaled(atRight, impulse * hinge.right.inverseInertia));
    hinge.end.push(scaled(atEnd, impulse * hinge.end.inverseInertia));
    hinge.start.push(scaled(atStart, impulse * hinge.start.inverseInertia));
  }
}

/** The fold at the vertices' present positions. */
export function presentFold(hinge: Hinge): v128 {
  const start = hinge.start.position;
  const edge = minus(hinge.end.position, start);
  return foldOf(edge, cross(edge, minus(hinge.left.position, start)), cross(minus(hinge.right.position, start), edge));
}
