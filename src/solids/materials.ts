import { invalid } from '../input/error.ts';
import { finite, oneOf, positive, readOptions, unlessInfinite } from '../input/options.ts';

export interface Solid {
  /** kg/m³. */
  density: number;
  /** Young's modulus in Pa. */
  young: number;
  /** Poisson's ratio, from 0 up to but not including 0.5, which would keep its volume exactly. */
  poisson: number;
  /** The strain in a plain pull past which it flows, and stays deformed. Default: `Infinity`. */
  yieldStrain?: number;
}

export type SolidName = 'jello' | 'foam' | 'rubber' | 'clay';

/** A firm gelatin, an open acoustic foam, a soft rubber of Shore A 30, and a soft potter's clay. */
export const SOLIDS: Readonly<Record<SolidName, Readonly<Solid>>> = /* @__PURE__ */ Object.freeze({
  jello: /* @__PURE__ */ Object.freeze({ density: 1050, young: 5e4, poisson: 0.45 }),
  foam: /* @__PURE__ */ Object.freeze({ density: 33, young: 1.3e5, poisson: 0.3 }),
  rubber: /* @__PURE__ */ Object.freeze({ density: 1100, young: 1.2e6, poisson: 0.47 }),
  clay: /* @__PURE__ */ Object.freeze({ density: 1800, young: 1e6, poisson: 0.4, yieldStrain: 0.02 }),
});

/** @internal Those that 2D shares. */
export const SOLID_RULES = {
  density: positive,
  young: positive,
  yieldStrain: /* @__PURE__ */ unlessInfinite(positive),
};

function ratio(name: string, value: unknown): number {
  const number = finite(name, value);
  if (number < 0 || number >= 0.5) throw invalid(name, value, 'it must be 0 or more, and less than 0.5');
  return number;
}

export function readSolid(name: string, value: unknown): Readonly<Solid> {
  if (typeof value === 'string') return SOLIDS[oneOf(Object.keys(SOLIDS) as SolidName[])(name, value)];
  const given = readOptions(name, value, { ...SOLID_RULES, poisson: ratio });
  return Object.freeze({ ...SOLIDS.jello, ...given });
}
