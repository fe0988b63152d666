import { nonNegative, oneOf, positive, readOptions } from '../input/options.ts';

export interface Fluid {
  /** kg/m³, or kg/m² in 2D. */
  density: number;
  /** Pa·s. */
  viscosity: number;
}

export type FluidName = 'water' | 'oil' | 'honey';

/** Water, olive oil and a runny honey, at 20 °C. */
export const FLUIDS: Readonly<Record<FluidName, Readonly<Fluid>>> = /* @__PURE__ */ Object.freeze({
  water: /* @__PURE__ */ Object.freeze({ density: 1000, viscosity: 0.001 }),
  oil: /* @__PURE__ */ Object.freeze({ density: 910, viscosity: 0.084 }),
  honey: /* @__PURE__ */ Object.freeze({ density: 1420, viscosity: 10 }),
});

export function readFluid(name: string, value: unknown): Readonly<Fluid> {
  if (typeof value === 'string') return FLUIDS[oneOf(Object.keys(FLUIDS) as FluidName[])(name, value)];
  return Object.freeze({ ...FLUIDS.water, ...readOptions(name, value, { density: positive, viscosity: nonNegative }) });
}
