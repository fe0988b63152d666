import { Vec3, xyz } from './simd';

/** Well-mixed bits from two numbers, by xor-shifts and odd multipliers. */
export function hash(a: u32, b: u32): u32 {
  let bits = a * 0x9e3779b1 + b;
  bits = (bits ^ (bits >> 16)) * 0x85ebca6b;
  bits = (bits ^ (bits >> 13)) * 0xc2b2ae35;
  return bits ^ (bits >> 16);
}

/** A number from −1 to 1 that depends only on the arguments. */
export function noise(a: u32, b: u32): f64 {
  return <f64>hash(a, b) / 0x80000000 - 1;
}

/** The multiplier is 2⁶⁴ over the golden ratio. The shift brings the high bits down, for the next one to spread. */
export function mix(digest: u64, bits: u64): u64 {
  const product = (digest ^ bits) * (((<u64>0x9e3779b9) << 32) | 0x7f4a7c15);
  return product ^ (product >> 29);
}

export function mixPoint(digest: u64, point: Vec3): u64 {
  return mix(mix(digest, i64x2.extract_lane(point, 0)), i64x2.extract_lane(xyz(point), 1));
}
