import type { Body, Drawn, World } from 'hookean/2d';
import { planarBilliards } from '../../scenes/planar/billiards.ts';
import { blobs } from '../../scenes/planar/blobs.ts';
import { hangingRope } from '../../scenes/planar/hanging-rope.ts';
import { pendulum } from '../../scenes/planar/pendulum.ts';
import { planarStacks } from '../../scenes/planar/stacks.ts';
import { tank } from '../../scenes/planar/tank.ts';
import { truss } from '../../scenes/planar/truss.ts';
import { catenaryTheory } from '../../scenes/theory/catenary.ts';
import { pendulumTheory } from '../../scenes/theory/swings.ts';
import { PlanarCue } from '../planar/cue.ts';
import { strokeLine } from '../planar/marks.ts';
import { drawBalls, drawTable } from '../planar/table.ts';
import { BLUE, CORAL, GOLD, GREEN, IVORY, STEEL } from '../render/look.ts';
import type { Exhibits, PlanarExhibit } from './exhibit.ts';

const PALETTE = [GOLD, CORAL, BLUE, GREEN];
const GROUND = '#4b566c';

/** A scene numbers what is to be coloured. */
function byNumber(thing: Drawn): string {
  if (typeof thing.userData === 'number') return PALETTE[thing.userData % PALETTE.length];
  if (thing.kind === 'particle') return thing.pinned ? STEEL : IVORY;
  if (thing.kind === 'liquid') return BLUE;
  if (thing.kind !== 'body') return STEEL;
  if (thing.type !== 'static') return IVORY;
  return thing.shape.type === 'chain' ? STEEL : GROUND;
}

/** Springs turn red as they pull and blue as they push, and thicken up to a third of what breaks them. */
function drawLoads(context: CanvasRenderingContext2D, { springs }: World): void {
  for (const { anchorA, anchorB, tension, breakForce } of springs) {
    const share = Math.min(1, (3 * Math.abs(tension)) / breakForce);
    strokeLine(context, anchorA, anchorB, 0.015 + 0.06 * share, tension > 0 ? CORAL : BLUE);
  }
}

/** m/s. A liquid's particles are white at this speed, and unseen at rest. */
const WHITEST = 2;

/** An outline does not show how the liquid moves within it. */
function drawCurrents(context: CanvasRenderingContext2D, { liquids }: World): void {
  context.fillStyle = 'white';
  for (const { positions, velocities, cellSize } of liquids) {
    const side = 0.3 * cellSize;
    for (let at = 0; at < positions.length; at += 2) {
      const speed = Math.hypot(velocities[at], velocities[at + 1]);
      context.globalAlpha = Math.min(1, speed / WHITEST);
      context.fillRect(positions[at] - side / 2, positions[at + 1] - side / 2, side, side);
    }
  }
  context.globalAlpha = 1;
}

export const PLANAR: Exhibits<PlanarExhibit> = {
  'pendulum-2d': {
    scene: pendulum,
    file: 'scenes/planar/pendulum.ts',
    view: { center: [0, 1.25], width: 4.4, height: 3.6 },
    color: byNumber,
    fit: ({ length }) => ({ scale: Math.max(0.4, length / 1.75) }),
    theory: pendulumTheory,
    layers: ['theory', 'velocity', 'force'],
  },
  'rope-2d': {
    scene: hangingRope,
    file: 'scenes/planar/hanging-rope.ts',
    view: { center: [0, 1.8], width: 4.2, height: 4 },
    color: byNumber,
    theory: catenaryTheory,
    layers: ['theory'],
  },
  'bridge-2d': {
    scene: truss,
    file: 'scenes/planar/truss.ts',
    view: { center: [0, -0.1], width: 8, height: 4.6 },
    color: (thing) => (thing.kind === 'spring' ? null : byNumber(thing)),
    under: drawLoads,
  },
  'billiards-2d': {
    scene: planarBilliards,
    file: 'scenes/planar/billiards.ts',
    view: { center: [0, 0], width: 3.2, height: 2 },
    color: (thing) => ((thing as Body).surface === 'cushion' ? '#0f5e42' : null),
    under: drawTable,
    over: drawBalls,
    gesture: (world) => new PlanarCue(world),
  },
  'stacks-2d': {
    scene: planarStacks,
    file: 'scenes/planar/stacks.ts',
    view: { center: [-1, 4], width: 26, height: 11 },
    duration: 14,
    color: byNumber,
  },
  'blobs-2d': {
    scene: blobs,
    file: 'scenes/planar/blobs.ts',
    view: { center: [0, 2], width: 5.4, height: 4.8 },
    duration: 12,
    color: byNumber,
  },
  'tank-2d': {
    scene: tank,
    file: 'scenes/planar/tank.ts',
    view: { center: [0, 0.9], width: 3.4, height: 2.3 },
    color: byNumber,
    over: drawCurrents,
  },
};
