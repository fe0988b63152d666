import { nonNegative, oneOf, positive, readOptions } from '../input/options.ts';

export interface Fabric {
  /** kg/m². */
  density: number;
  /** N/m: the pull on a metre's width, per unit of strain along the threads. */
  stretch: number;
  /** N/m: the same per radian of skew between the threads. */
  shear: number;
  /** N·m: the moment on a metre's width, per unit of curvature. */
  bend: number;
  /** The strain at which the yarns have straightened, and the fabric gives no further. */
  strainLimit: number;
}

export type FabricName = 'cotton' | 'silk' | 'denim' | 'jersey' | 'canvas';

/**
 * Typical of their kind, not any one sample. They are of the order of those measured by Wang, O'Brien and Ramamoorthi (2011) and
 * Feng and others (2022), and those used by Li, Kaufman and Jiang (2021).
 */
export const FABRICS: Readonly<Record<FabricName, Readonly<Fabric>>> = /* @__PURE__ */ Object.freeze({
  cotton: /* @__PURE__ */ Object.freeze({ density: 0.15, stretch: 3500, shear: 30, bend: 1e-5, strainLimit: 0.1 }),
  silk: /* @__PURE__ */ Object.freeze({ density: 0.05, stretch: 900, shear: 8, bend: 1.5e-6, strainLimit: 0.1 }),
  denim: /* @__PURE__ */ Object.freeze({ density: 0.35, stretch: 3000, shear: 55, bend: 8e-5, strainLimit: 0.1 }),
  jersey: /* @__PURE__ */ Object.freeze({ density: 0.19, stretch: 40, shear: 15, bend: 2e-5, strainLimit: 0.5 }),
  canvas: /* @__PURE__ */ Object.freeze({ density: 0.45, stretch: 6000, shear: 105, bend: 1.2e-4, strainLimit: 0.06 }),
});

const RULES = { density: positive, stretch: positive, shear: nonNegative, bend: nonNegative, strainLimit: positive };

export function readFabric(name: string, value: unknown): Readonly<Fabric> {
  if (typeof value === 'string') return FABRICS[oneOf(Object.keys(FABRICS) as FabricName[])(name, value)];
  return Object.freeze({ ...FABRICS.cotton, ...readOptions(name, value, RULES) });
}
