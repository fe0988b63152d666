import { DoubleSide, FrontSide, type Material } from 'three';

/** How many cloths have had each material turned double-sided. */
const users = /* @__PURE__ */ new WeakMap<Material, number>();

/**
 * Has materials draw the backs of their faces, and returns the function that undoes it. They are changed in place, since
 * the caller's later changes would not reach a copy.
 */
export function showBacks(materials: readonly Material[]): () => void {
  const turned = [...new Set(materials)].filter((material) => material.side === FrontSide || users.get(material));
  const count = (change: number): void => {
    for (const material of turned) {
      users.set(material, (users.get(material) ?? 0) + change);
      material.side = users.get(material) ? DoubleSide : FrontSide;
      material.needsUpdate = true;
    }
  };
  count(1);
  return () => count(-1);
}
