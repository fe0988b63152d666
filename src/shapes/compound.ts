import { HookeanError, invalid } from '../input/error.ts';
import { anything, flag, orNull, type Rule, readOptions, text } from '../input/options.ts';
import { Quat, readQuat } from '../math/quat.ts';
import { Vec3 } from '../math/vec3.ts';
import { checkLimit, readList } from '../mesh/read-mesh.ts';
import type { Geometry, MassProperties, Part } from './geometry.ts';
import { combine, type Lump, placeSolid, toSolid } from './inertia.ts';
import { offset } from './sizes.ts';

const MOST_LEAVES = 10_000;
/** Whatever walks a shape recursively, to draw or to store it, must not run out of stack. */
const MOST_LEVELS = 64;

/** What a compound's part may have of its own. */
export interface PartOptions {
  /** Whether it only reports touches. It then adds no mass. Default false. */
  readonly sensor?: boolean;
  /** A name for `world.setContact`. Default: that of the body. */
  readonly surface?: string | null;
  /** Yours to use. */
  // biome-ignore lint/suspicious/noExplicitAny: users read their own values back without a cast
  readonly userData?: any;
}

export const PART_RULES = { sensor: flag, surface: /* @__PURE__ */ orNull(text), userData: anything };

/** Convex pieces, each with the number of the part that it is of; and the masses of those parts. */
interface Leaves {
  parts: Part[];
  numbers: number[];
  lumps: Lump[];
}

/** How many levels of compounds each one holds, counting itself. */
const levels = /* @__PURE__ */ new WeakMap<Geometry, number>();

/** `depth` counts the compounds around this one. `readPart` is the rule for the shape of a part. */
export function readCompound(name: string, options: object, depth: number, readPart: Rule<Geometry>): Geometry {
  checkLevels(name, depth + 1);
  const given = readOptions(name, options, { type: anything, parts: partList('rotation') }, ['parts']).parts;
  const rules = { shape: readPart, position: offset, rotation: readQuat, ...PART_RULES };
  const [solid, sensing]: Leaves[] = [0, 1].map(() => ({ parts: [], numbers: [], lumps: [] }));
  let below = 0;
  const parts = Array.from(given, (part, index) => {
    const checked = readOptions(`${name}.parts[${index}]`, part, rules, ['shape']);
    const { shape: inner, position = Vec3.ZERO, rotation = Quat.IDENTITY, ...own } = checked;
    const innerSolid = inner.isAllSensors ? [] : inner.parts;
    const innerSensors = inner.sensors ?? [];
    if (solid.parts.length + sensing.parts.length + innerSolid.length + innerSensors.length > MOST_LEAVES)
      throw tooBig(name, `${MOST_LEAVES} parts in all`);
    below = Math.max(below, levels.get(inner) ?? 0);
    checkLevels(name, depth + 1 + below);
    const add = (to: Leaves, leaves: Part[]): void => {
      for (const leaf of leaves) {
        to.parts.push(placeLeaf(leaf, position, rotation, own.surface));
        to.numbers.push(index);
      }
    };
    const group = own.sensor || inner.isAllSensors ? sensing : solid;
    add(group, innerSolid);
    add(sensing, innerSensors);
    group.lumps.push(placeSolid(inner.solid as MassProperties, position, rotation));
    return Object.freeze({ shape: inner.shape, position, rotation, ...own });
  });
  // Sensors weigh nothing, unless there is nothing else to give it a mass.
  const main = solid.parts.length > 0 ? solid : sensing;
  const geometry: Geometry = {
    shape: Object.freeze({ type: 'compound', parts: Object.freeze(parts) }),
    parts: main.parts,
    sensors: sensing.parts,
    isAllSensors: main === sensing,
    numbers: main.numbers.concat(sensing.numbers),
    solid: toSolid(combine(main.lumps)),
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

function placeLeaf(leaf: Part, position: Vec3, rotation: Quat, surface?: string | null): Part {
  return {
    ...leaf,
    surface: leaf.surface ?? surface ?? undefined,
    position: position.add(rotation.rotate(leaf.position)),
    rotation: rotation.multiply(leaf.rotation).normalize(),
  };
}
