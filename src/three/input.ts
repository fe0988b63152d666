// Checks of what callers pass to the binding. three.js's own `is…` flags hold even where a page has two copies of it.
import type { Camera, InstancedMesh, Material, Object3D } from 'three';
import { HookeanError, invalid } from '../input/error.ts';
import { type Checked, type Rule, type Rules, readOptions } from '../input/options.ts';
import { World } from '../world/world.ts';

function flagged<T>(flag: string, kind: string): Rule<T> {
  return (name, value) => {
    if ((value as Record<string, unknown> | null | undefined)?.[flag] === true) return value as T;
    const hint = typeof value === 'object' && value !== null && 'scene' in value ? '; of a glTF, give its scene' : '';
    throw invalid(name, value, `it must be ${kind}${hint}`);
  };
}

export const readObject = /* @__PURE__ */ flagged<Object3D>('isObject3D', 'a three.js Mesh or Group');
export const readInstanced = /* @__PURE__ */ flagged<InstancedMesh>('isInstancedMesh', 'a three.js InstancedMesh');
export const readMaterial = /* @__PURE__ */ flagged<Material>('isMaterial', 'a three.js Material');
export const readCamera = /* @__PURE__ */ flagged<Camera>('isCamera', 'a three.js Camera');

export function readWorld(name: string, value: unknown): World {
  if (!(value instanceof World)) throw invalid(name, value, "it must be a World from 'hookean'");
  return value;
}

/** Parts the binding's own options from the rest, which the engine checks. `settled` are those that the object gives. */
export function splitOptions<R extends Rules>(
  call: string,
  options: unknown,
  rules: R,
  settled: readonly string[],
): [own: Checked<R>, rest: object] {
  if (typeof options !== 'object' || options === null || Array.isArray(options)) {
    throw invalid(`${call}: options`, options, 'it must be an object');
  }
  const own: Record<string, unknown> = {};
  const rest: Record<string, unknown> = {};
  for (const [key, value] of Object.entries(options)) {
    if (settled.includes(key) && value !== undefined) {
      throw new HookeanError('invalid-argument', `${call}: ${key} is not an option here; the object gives it`);
    }
    (Object.hasOwn(rules, key) ? own : rest)[key] = value;
  }
  return [readOptions(call, own, rules), rest];
}
