import { positive } from '../input/options.ts';
import { leg, reject } from './measure.ts';
import { Space, type Vector, type VectorFor, type VectorLike } from './space.ts';
import { ROUNDING } from './tolerances.ts';

/** `direction` is the way on, as long as the one given. `reflectance` is the share of unpolarised light sent back. */
export type Refraction<V = Vector> = { readonly direction: V; readonly reflectance: number } & (
  | { readonly type: 'refracted'; readonly reflected: V }
  /** At the critical angle it goes on along the surface, and past it nothing gets through. */
  | { readonly type: 'critical'; readonly reflected: V }
  | { readonly type: 'total-reflection' }
  /** It runs along the surface, and is unchanged. */
  | { readonly type: 'parallel' }
);

/** A direction or a velocity after a mirror. It keeps its length, and the normal may face either way. */
export function reflect<const D extends VectorLike, const N extends VectorLike>(
  direction: D,
  normal: N,
): VectorFor<D | N> {
  const space = new Space<VectorFor<D | N>>('reflect');
  return space.out(space.vector('direction', direction).reflect(space.direction('normal', normal)));
}

/** Snell's law, going from the refractive index `fromIndex` into `toIndex`. The normal may face either way. */
export function refract<const D extends VectorLike, const N extends VectorLike>(
  direction: D,
  normal: N,
  fromIndex: number,
  toIndex: number,
): Refraction<VectorFor<D | N>> {
  const space = new Space<VectorFor<D | N>>('refract');
  const given = space.vector('direction', direction);
  const unit = space.direction('direction', direction);
  const axis = space.direction('normal', normal);
  const ratio = positive('refract: fromIndex', fromIndex) / positive('refract: toIndex', toIndex);
  const slope = unit.dot(axis);
  const cosIn = Math.abs(slope);
  if (cosIn <= ROUNDING) return { type: 'parallel', direction: space.out(given), reflectance: 0 };

  const reflected = space.out(given.reflect(axis));
  if (ratio === 1) return { type: 'refracted', direction: space.out(given), reflected, reflectance: 0 };
  const sideways = reject(unit, axis).multiply(ratio);
  const sinOut = sideways.length();
  if (sinOut > 1 + ROUNDING) return { type: 'total-reflection', direction: reflected, reflectance: 1 };
  const isCritical = ratio > 1 && sinOut >= 1 - ROUNDING;
  const cosOut = isCritical ? 0 : leg(1, sinOut);
  const onward = sideways.addScaled(axis, Math.sign(slope) * cosOut).withLength(given.length());
  // Fresnel's amplitudes for the two polarisations.
  const s = (ratio * cosIn - cosOut) / (ratio * cosIn + cosOut);
  const p = (ratio * cosOut - cosIn) / (ratio * cosOut + cosIn);
  const reflectance = (s * s + p * p) / 2;
  return { type: isCritical ? 'critical' : 'refracted', direction: space.out(onward), reflected, reflectance };
}
