// The stored forms of ropes, cloths and soft bodies: what they are made of, and their shapes at rest.

import type { Cloth } from '../deformables/cloth.ts';
import type { EdgePoint } from '../deformables/cut.ts';
import type { Deformable } from '../deformables/deformable.ts';
import type { Rope } from '../deformables/rope.ts';
import { invalid, refusal } from '../input/error.ts';
import { count, finite, listOf, nonNegative, positive, type Rule, readOptions, vertexRule } from '../input/options.ts';
import { readList, readPoints } from '../mesh/read-mesh.ts';
import { MOST_CELLS } from '../solids/lattice.ts';
import { resample } from '../solids/resample.ts';
import type { SoftBody } from '../solids/soft-body.ts';
import { numbers } from './column.ts';
import type { Entry, Loose } from './entry.ts';
import { FINISH, type Kind, keysIn, type Loading } from './kind.ts';
import { loadVertices, saveVertices } from './vertices.ts';

/** Stored nodes may differ from those of a new filling by this share of the body's size. */
const SAME_NODE = 1e-6;

/** @internal `add` makes it at rest. `describe` gives the options that are not properties. */
export function deformableKind<T extends Deformable<Loose>>(
  options: string,
  add: Kind['load'],
  describe: Kind<T>['save'] = (body) => body.anatomy.made as object,
): Kind<T> {
  return {
    options: `${options} selfCollision ${FINISH}`,
    save: (body, saving) => ({ ...describe(body, saving), ...saveVertices(body, saving) }),
    load(entry, given, loading) {
      const handle = add(entry, given, loading);
      loadVertices(handle, entry, loading);
      return handle;
    },
  };
}

/** A few digits can ask for a vast grid, so the positions for it are looked for before it is built. */
function requirePositions(entry: Entry, key: string, sides: unknown, more: number, isCut?: boolean): void {
  const vertices = listOf(count(1, Infinity))(key, sides).reduce((product, side) => product * (side + more), 1);
  // Cuts have added vertices, which are counted once they have been made again.
  entry.take('positions', (name, value) =>
    numbers(Math.max(3 * vertices, isCut ? readList(name, value, 'numbers').length : 0))(name, value),
  );
}

/** @internal */
export const ROPE: Kind<Rope> = deformableKind(
  'radius breakForce tearStrain',
  (entry, given, { world, space, format }) => {
    const made = entry.options(keysIn(format, 'segments mass stiffness bend'));
    const length = entry.take('length', positive);
    const [from, to] = [0, length].map((x) => [x, 0, 0].slice(0, space.dimensions));
    return world.addRope({
      ...given,
      ...made,
      from,
      to,
      length,
      stiffness: made.stiffness === Infinity ? undefined : made.stiffness,
    });
  },
);

function cutAgain(name: string, value: unknown, cloth: Cloth): void {
  const vertex = vertexRule('cloth', cloth.vertexCount);
  const { vertexOf } = cloth.anatomy;
  const crossing = (place: string, given: unknown): EdgePoint => {
    const point = readOptions(place, given, { from: vertex, to: vertex, share: nonNegative }, ['from', 'to', 'share']);
    const [a, b] = [vertexOf[point.from], vertexOf[point.to]];
    if (point.share <= 1 && a >= 0 && b >= 0 && cloth.context.kernel.areJoined(cloth.address, a, b)) return point;
    throw refusal(`${place} must be a point on an edge`);
  };
  const rules = { crossings: listOf(crossing), torn: listOf(count(0, Infinity)) };
  const { crossings, torn } = readOptions(name, value, rules, ['crossings', 'torn']);
  cloth.cutAt(crossings, new Set(torn));
}

function addCloth(entry: Entry, given: Record<string, Loose>, { world }: Loading): Cloth {
  const { lift, ...rest } = given;
  const [grid, mesh, pressure] = ['grid', 'mesh', 'pressure'].map((key) => entry.optional(key));
  const cuts = entry.optional('cuts');
  if (grid) requirePositions(entry, 'grid: [columns, rows]', [grid.columns, grid.rows], 0, cuts !== undefined);
  const cloth: Cloth = world.addCloth({ ...rest, ...entry.options(['material', 'atmosphere']), grid, mesh, pressure });
  if (cuts !== undefined)
    entry.take(
      'cuts',
      listOf((name, value) => cutAgain(name, value, cloth)),
    );
  // The call would refuse it without a pressure, as on a balloon that has burst.
  cloth.lift = finite('lift', lift);
  if (pressure === undefined) return cloth;
  cloth.read('fromJSON').gauge = entry.take('presentPressure', finite);
  cloth.context.kernel.followPressure(cloth.address);
  return cloth;
}

/** @internal */
export const CLOTH: Kind<Cloth> = deformableKind('thickness tearStrain lift', addCloth, (cloth) => {
  const { hasGas, pressure, gauge } = cloth.read('toJSON');
  return { ...cloth.anatomy.made, cuts: cloth.sheet.cuts, ...(hasGas && { pressure, presentPressure: gauge }) };
});

/** The rule for the nodes of any filling of the mesh that now has these. */
function nodesNear(nodes: Float32Array, size: number): Rule<Float64Array> {
  return (name, value) => {
    const points = readPoints(name, value, 8 * MOST_CELLS);
    if (points.length < 24) throw invalid(`${name}.length`, points.length, 'a cell has eight nodes');
    const at = points.findIndex((part, i) => Math.abs(part - nodes[i % 3]) > 3 * size);
    if (at >= 0) throw invalid(`${name}[${at}]`, points[at], 'it must be near the mesh');
    return points;
  };
}

/** @internal */
export const SOFT_BODY: Kind<SoftBody> = deformableKind('', (entry, given, loading) => {
  const { world, format } = loading;
  const box = entry.optional('box');
  if (box) requirePositions(entry, 'box.cells', box.cells, 1);
  const made = entry.options(keysIn(format, `${box ? 'box' : 'mesh resolution'} position rotation material`));
  const body: SoftBody = world.addSoftBody({ ...given, ...made });
  if (box) return body;
  const { nodes } = body.anatomy.made as { nodes: Float32Array };
  const { size } = body.read('fromJSON');
  const stored = entry.take('nodes', nodesNear(nodes, size));
  const isSame = (part: number, i: number): boolean => Math.abs(Math.fround(part) - nodes[i]) <= SAME_NODE * size;
  if (stored.length === nodes.length && stored.every(isSame)) return body;
  // The release that stored it filled the mesh in another way.
  const state = ['positions', 'velocities'].map((key) => entry.take(key, numbers(stored.length)));
  [entry.values.positions, entry.values.velocities] = resample(stored, nodes, state);
  loading.refilled.add(body);
  return body;
});
