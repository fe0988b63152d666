export function combinedFriction(a: f64, b: f64): f64 {
  return sqrt(a * b);
}

export function combinedRestitution(a: f64, b: f64): f64 {
  return max(a, b);
}
