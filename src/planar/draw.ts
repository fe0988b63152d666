// Draws a world as the engine sees it.
import { invalid } from '../input/error.ts';
import { callable, positive, readOptions } from '../input/options.ts';
import { Vec2, type Vec2Like } from '../math/vec2.ts';
import type { Body } from './body.ts';
import { type Canvas, Pen } from './pen.ts';
import type { Emitter, Joint, Liquid, Rod, Solid, Spring } from './shared.ts';
import { readPoint } from './values.ts';
import { World } from './world.ts';

export type { Canvas };

/** The part of the world that fills the canvas. Up is +y, unless gravity pulls that way. */
export interface View {
  /** m. Default: the origin. */
  center?: Vec2Like;
  /** m, from the canvas's top to its bottom. */
  height: number;
}

export type Drawn = Solid | Spring | Rod | Joint | Emitter | Liquid;

export interface DrawOptions {
  /** Default: the canvas's own coordinates are the world's. */
  view?: View;
  /** Gives a thing's CSS colour, `null` to leave it out, or nothing for the usual one. */
  color?(thing: Drawn): string | null | undefined;
}

const COLORS = {
  static: '#8792a6',
  kinematic: '#9b7fe8',
  dynamic: '#e9a23b',
  asleep: '#a8946f',
  sensor: '#3fb8c9',
  character: '#e8618c',
  soft: '#2fbf8f',
  rope: '#c98a5a',
  particle: '#3d9bff',
  liquid: '#2b9df4',
  link: '#7f9cc4',
  joint: '#f2503f',
};

function readView(name: string, value: unknown): { center?: Vec2; height: number } {
  return readOptions(name, value, { center: readPoint, height: positive }, ['height']);
}

const RULES = { view: readView, color: callable<NonNullable<DrawOptions['color']>> };

function usualColor(body: Body): string {
  return COLORS[body.sensor ? 'sensor' : body.sleeping ? 'asleep' : body.type];
}

/** Draws everything in a world, over whatever the canvas shows, and leaves the context's settings as they were. */
export function draw(context: Canvas, world: World, options: DrawOptions = {}): void {
  if (typeof context?.getTransform !== 'function') {
    throw invalid('draw: context', context, "it must come from canvas.getContext('2d'), or be p5's drawingContext");
  }
  if (!(world instanceof World)) throw invalid('draw: world', world, "it must be a World of 'hookean/2d'");
  const { view, color } = readOptions('draw', options, RULES);
  context.save();
  try {
    if (view) {
      const { center = Vec2.ZERO } = view;
      const { width, height } = context.canvas;
      const across = height / view.height;
      const down = world.gravity.y > 0 ? across : -across;
      context.setTransform(across, 0, 0, down, width / 2 - across * center.x, height / 2 - down * center.y);
    }
    drawThings(new Pen(context), world, color);
  } finally {
    context.restore();
  }
}

function drawThings(pen: Pen, world: World, color: DrawOptions['color']): void {
  const each = <T extends Drawn>(things: T[], usual: string, paint: (thing: T) => void): void => {
    for (const thing of things) {
      const chosen = color?.(thing);
      if (chosen === null) continue;
      pen.dip(chosen ?? (thing.kind === 'body' ? usualColor(thing) : usual), chosen ?? COLORS.sensor);
      paint(thing);
    }
  };
  each(world.liquids, COLORS.liquid, ({ mesh }) => pen.region(mesh.positions, mesh.indices));
  each(world.bodies, COLORS.dynamic, ({ shape, position, angle }) => pen.shape(shape, position, angle));
  each(world.characters, COLORS.character, ({ position, up, radius, height }) => {
    const shape = { type: 'capsule', radius, height: height - 2 * radius } as const;
    pen.shape(shape, position.addScaled(up, height / 2), Math.atan2(-up.x, up.y));
  });
  each(world.softBodies, COLORS.soft, ({ positions, outline }) => pen.outline(positions, outline));
  each(world.ropes, COLORS.rope, ({ positions, indices, radius }) => pen.segments(positions, indices, 2 * radius));
  each([...world.springs, ...world.rods], COLORS.link, ({ anchorA, anchorB }) => pen.line([anchorA, anchorB]));
  each(world.joints, COLORS.joint, ({ a, b, anchorA, anchorB, groundA, groundB }) => {
    const pulleys = groundA && groundB ? [groundA, groundB] : [];
    pen.line([a?.centerOfMass ?? anchorA, anchorA, ...pulleys, anchorB, b?.centerOfMass ?? anchorB]);
    for (const anchor of [anchorA, anchorB]) pen.disc(anchor, 0);
  });
  each(world.particles, COLORS.particle, ({ position, radius }) => pen.disc(position, radius));
  each(world.emitters, COLORS.particle, ({ positions, count, radius }) => pen.specks(positions, count, radius));
}
