// The kernel's cells keep their depth, as in a cut through a long prism. These are the constants of a sheet that behaves
// the same, in which a pull of σ stretches by σ / young and narrows by `poisson` times that.
import { invalid } from '../../input/error.ts';
import { finite, readOptions } from '../../input/options.ts';
import {
  readSolid,
  SOLID_RULES,
  type Solid,
  type SolidName,
  SOLIDS as SPATIAL_SOLIDS,
} from '../../solids/materials.ts';

export interface SoftMaterial {
  /** kg/m². */
  density: number;
  /** Young's modulus in N/m. */
  young: number;
  /** Poisson's ratio. In the plane it runs from 0 up to but not including 1, which would keep its area exactly. */
  poisson: number;
  /** The strain in a plain pull past which it flows, and stays deformed. Default: `Infinity`. */
  yieldStrain?: number;
}

/** By default its own weight squeezes its foot by this strain. Without gravity, sound crosses it this many times a second. */
const SAG = 1 / 15;
const CROSSINGS = 12;

export function sheetOf({ young, poisson, ...rest }: Solid): Readonly<SoftMaterial> {
  return Object.freeze({ ...rest, young: young / (1 - poisson * poisson), poisson: poisson / (1 - poisson) });
}

/** The presets, as sheets 1 m thick. */
export const SOLIDS: Readonly<Record<SolidName, Readonly<SoftMaterial>>> = /* @__PURE__ */ Object.freeze({
  jello: /* @__PURE__ */ sheetOf(SPATIAL_SOLIDS.jello),
  foam: /* @__PURE__ */ sheetOf(SPATIAL_SOLIDS.foam),
  rubber: /* @__PURE__ */ sheetOf(SPATIAL_SOLIDS.rubber),
  clay: /* @__PURE__ */ sheetOf(SPATIAL_SOLIDS.clay),
});

export function prismOf({ young, poisson, ...rest }: SoftMaterial): Solid {
  const ratio = poisson / (1 + poisson);
  return { ...rest, young: young * (1 - ratio * ratio), poisson: ratio };
}

function ratio(name: string, value: unknown): number {
  const number = finite(name, value);
  if (number < 0 || number >= 1) throw invalid(name, value, 'it must be 0 or more, and less than 1');
  return number;
}

export function readMaterial(name: string, value: unknown): Partial<SoftMaterial> {
  if (typeof value === 'string') return sheetOf(readSolid(name, value));
  return readOptions(name, value, { ...SOLID_RULES, poisson: ratio });
}

/** No one stiffness is squashy both in metres and in pixels, so the default follows size and gravity. */
export function withDefaults(given: Partial<SoftMaterial>, size: number, gravity: number): SoftMaterial {
  const { density = 1000, poisson = 0.95 } = given;
  const speedSquared = gravity > 0 ? (gravity * size) / SAG : CROSSINGS * CROSSINGS * size * size;
  return { ...given, density, young: given.young ?? density * speedSquared, poisson };
}
