import { HookeanError, invalid } from '../input/error.ts';
import { anything, type Rule, readOptions } from '../input/options.ts';
import { Quat, readQuat } from '../math/quat.ts';
import { Vec3 } from '../math/vec3.ts';
import { checkLimit, readList } from '../mesh/read-mesh.ts';
import type { Geometry, MassProperties, Part } from './geometry.ts';
import { combine, type Lump, placeSolid, toSolid } from './inertia.ts';
import { offset } from './sizes.ts';

const MOST_LEAVES = 10_000;
/** Whatever walks a shape recursively, to draw or to store it, must not run out of stack. */
const MOST_LEVELS = 64;

/** How many levels of compounds each one holds, counting itself. */
const levels = /* @__PURE__ */ new WeakMap<Geometry, number>();

/** `depth` counts the compounds around this one. `readPart` is the rule for the shape of a part. */
export function readCompound(name: string, options: object, depth: number, readPart: Rule<Geometry>): Geometry {
  checkLevels(name, depth + 1);
  const given = readOptions(name, options, { type: anything, parts: partList('rotation') }, ['parts']).parts;
  const rules = { shape: readPart, position: offset, rotation: readQuat };
  const leaves: Part[] = [];
  const numbers: number[] = [];
  const lumps: Lump[] = [];
  let below = 0;
  const parts = Array.from(given, (part, index) => {
    const checked = readOptions(`${name}.parts[${index}]`, part, rules, ['shape']);
    const { shape: inner, position = Vec3.ZERO, rotation = Quat.IDENTITY } = checked;
    if (leaves.length + inner.parts.length > MOST_LEAVES) throw tooBig(name, `${MOST_LEAVES} parts in all`);
    below = Math.max(below, levels.get(inner) ?? 0);
    checkLevels(name, depth + 1 + below);
    for (const leaf of inner.parts) {
      leaves.push(placeLeaf(leaf, position, rotation));
      numbers.push(index);
    }
    lumps.push(placeSolid(inner.solid as MassProperties, position, rotation));
    return Object.freeze({ shape: inner.shape, position, rotation });
  });
  const geometry: Geometry = {
    shape: Object.freeze({ type: 'compound', parts: Object.freeze(parts) }),
    parts: leaves,
    numbers,
    solid: toSolid(combine(lumps)),
  };
  levels.set(geometry, below + 1);
  return geometry;
}

/** The rule for the list of parts. `turn` is the option by which one is turned. */
export function partList(turn: string): Rule<ArrayLike<unknown>> {
  return (name, value) => {
    const list = readList(name, value, `{ shape, position, ${turn} }`);
    if (list.length === 0) throw invalid(name, [], 'a compound needs at least one part');
    checkLimit(name, list.length, MOST_LEAVES, 'parts');
    return list;
  };
}

function checkLevels(name: string, count: number): void {
  if (count > MOST_LEVELS) throw tooBig(name, `${MOST_LEVELS} levels of compounds`);
}

/** The fault is the outermost compound's, however deep it was found. */
function tooBig(name: string, limit: string): HookeanError {
  return new HookeanError('limit', `${name.split('.parts[')[0]} has more than the limit of ${limit}`);
}

function placeLeaf(leaf: Part, position: Vec3, rotation: Quat): Part {
  return {
    ...leaf,
    position: position.add(rotation.rotate(leaf.position)),
    rotation: rotation.multiply(leaf.rotation).normalize(),
  };
}
