import { Vec3 } from '../math/vec3.ts';

const HALVINGS = 40;

/** The x from `low` to `high` at which a rising function is zero. */
function bisect(rising: (x: number) => number, low: number, high: number): number {
  for (let i = 0; i < HALVINGS; i++) {
    const middle = (low + high) / 2;
    if (rising(middle) < 0) low = middle;
    else high = middle;
  }
  return (low + high) / 2;
}

/** Takes −1…1 to the whole line. */
function unbounded(x: number): number {
  return x / (1 - Math.abs(x));
}

/**
 * x, y, z of the joints of a chain between two points: straight if it only just reaches, otherwise as it hangs. Each
 * link then lies along its tension, whose level part is the same throughout and whose upright part grows by one
 * link's weight at each joint.
 */
export function hangChain(from: Vec3, to: Vec3, length: number, segments: number, gravity: Vec3): Float64Array {
  const span = to.subtract(from);
  const points = new Float64Array(3 * (segments + 1));
  let offsets: Vec3[] = Array(segments + 1).fill(Vec3.ZERO);
  if (length > span.length() * (1 + 1e-9) && segments > 1) {
    const up = gravity.length() > 0 ? gravity.normalize().negate() : Vec3.Y;
    const level = span.addScaled(up, -span.dot(up));
    const link = length / segments;
    const reach = (pull: number, lift: number, upright: boolean): number => {
      let sum = 0;
      for (let i = 0; i < segments; i++)
        sum += (upright ? lift + i : pull) / Math.sqrt(pull * pull + (lift + i) * (lift + i));
      return sum * link;
    };
    const liftFor = (pull: number): number =>
      segments * unbounded(bisect((x) => reach(pull, segments * unbounded(x), true) - span.dot(up), -1, 1));
    const pullOf = (x: number): number => segments * unbounded(x);
    const pull = pullOf(bisect((x) => reach(pullOf(x), liftFor(pullOf(x)), false) - level.length(), 0, 1));
    const lift = liftFor(pull);
    offsets = [Vec3.ZERO];
    for (let i = 0; i < segments; i++) {
      const direction = level
        .normalize()
        .multiply(pull)
        .addScaled(up, lift + i);
      offsets.push(offsets[i].addScaled(direction.normalize(), link));
    }
  }
  // Whatever is still missing to the far end is shared among the links.
  const missing = span.subtract(offsets[segments]);
  for (const [i, offset] of offsets.entries())
    points.set(from.add(offset.addScaled(missing, i / segments)).toArray(), 3 * i);
  return points;
}
