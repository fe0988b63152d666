// The stored state of a rope, a cloth or a soft body: where its vertices are, what holds them, and what has torn.

import type { Deformable } from '../deformables/deformable.ts';
import { Tearable } from '../deformables/tearable.ts';
import { invalid, refusal } from '../input/error.ts';
import { flag, listOf, nonNegative, vertexRule } from '../input/options.ts';
import type { Space } from '../kernel/space.ts';
import { upTo } from '../mesh/lists.ts';
import { readList } from '../mesh/read-mesh.ts';
import { column } from './column.ts';
import type { Entry } from './entry.ts';
import type { Form } from './format.ts';
import { loadHolds, saveHolds } from './holds.ts';
import type { Loading, Saving } from './kind.ts';

/** Positions and velocities, by the caller's vertices, or under a skin by the nodes that carry it. */
function columnsOf(body: Deformable, { dimensions }: Space): Form<void>[] {
  const { context, address, anatomy } = body;
  const items = anatomy.skin ? upTo(body.read('toJSON').vertexCount) : anatomy.vertexOf;
  return [0, 1].map((isVelocity) =>
    column(context, dimensions, items, (own, axis) => context.kernel.vertexNumber(address, own, axis, isVelocity)),
  );
}

/** The seven vectors of each cell's plastic strain, if its material can yield. */
function plasticColumn(body: Deformable, { dimensions }: Space): Form<void> | undefined {
  const { context, address } = body;
  const cells = context.kernel.plasticCellCount(address);
  if (cells === 0) return;
  const start = context.kernel.plasticStrains(address);
  return column(context, dimensions, upTo(7 * cells).slice(), (vector, axis) => start + 16 * vector + 4 * axis);
}

/** @internal */
export function saveVertices(body: Deformable, saving: Saving): object {
  const { origin, drift, lag, acceleration, address } = body.read('toJSON');
  const [positions, velocities] = columnsOf(body, saving.space).map(([show]) => show());
  return {
    origin,
    positions,
    velocity: drift,
    velocities,
    lag,
    acceleration,
    plasticStrains: plasticColumn(body, saving.space)?.[0](),
    holds: saveHolds(body, saving),
    tears: body instanceof Tearable ? body.tears : undefined,
    sleeping: Boolean(body.context.kernel.staysAsleep(address)),
  };
}

function tear(body: Tearable, entry: Entry): void {
  const { kernel } = body.context;
  const tears = entry.take('tears', listOf(vertexRule('thing', body.vertexCount)));
  const { vertexOf } = body.anatomy;
  if (tears.length > 0) body.prepareToTear();
  for (let i = 0; i < tears.length; i += 2) {
    const [a, b] = [vertexOf[tears[i]], vertexOf[tears[i + 1]]];
    if (!(a >= 0 && b >= 0 && kernel.areJoined(body.address, a, b))) {
      throw invalid(`tears[${i}]`, tears[i], 'it and the next must be the ends of an edge');
    }
    kernel.partEdge(body.address, a, b);
  }
  if (tears.length > 0) kernel.finishTears(body.address);
}

/** @internal */
export function loadVertices(body: Deformable, entry: Entry, loading: Loading): void {
  const { space, context, world } = loading;
  const record = body.read('fromJSON');
  record.origin = entry.take('origin', space.vector);
  record.drift = entry.take('velocity', space.vector);
  record.acceleration = entry.take('acceleration', space.vector);
  record.lag = entry.take('lag', nonNegative);
  // The first step roughens a rope or a cloth, and leaves a lag.
  record.hasStarted = record.lag > 0;
  if (body instanceof Tearable) tear(body, entry);
  if (entry.take('sleeping', flag) && world.sleep)
    loading.last.push(() => context.kernel.putLoadedDeformableToSleep(body.address));

  const [holds, ...lists] = ['holds', 'positions', 'velocities'].map((key) => entry.take(key));
  const plastic = plasticColumn(body, space);
  const strains = plastic && entry.take('plasticStrains', (name, value) => readList(name, value, 'numbers'));
  loading.later.push(() => {
    // Taking hold of a node again can move it, so the positions come after that.
    const aim = loadHolds(`${entry.prefix}holds`, holds, body, loading);
    for (const [i, [, rule]] of columnsOf(body, space).entries())
      rule(entry.prefix + (i ? 'velocities' : 'positions'), lists[i]);
    aim();
    if (!plastic) return;
    // The strains belong to cells that a new filling does not have.
    if (!loading.refilled.has(body)) plastic[1](`${entry.prefix}plasticStrains`, strains);
    else if (Array.from(strains as ArrayLike<number>).some(Boolean)) context.kernel.keepShape(body.address);
    if (!context.kernel.hasSoundStrains(body.address))
      throw refusal(`${entry.prefix}plasticStrains must be those of cells that have kept their volume`);
  });
}
