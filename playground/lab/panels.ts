// Draws the lab: for each integrator, a card with its spring and its orbit.
import { type IntegratorName, Vec2 } from 'hookean/2d';
import { ECCENTRICITY, INTEGRATORS, SPRING_RATE } from '../../scenes/integrators.ts';
import type { Series } from '../measure/recording.ts';
import { formatNumber } from '../page/format.ts';
import { fillDisc } from '../planar/marks.ts';
import { BLUE, CORAL, GOLD, GREEN, IVORY, STEEL, VIOLET } from '../render/look.ts';
import type { Watch } from './watch.ts';

export const METHODS: Readonly<Record<IntegratorName, Series>> = {
  euler: { label: 'Euler', color: CORAL },
  'semi-implicit-euler': { label: 'Semi-implicit', color: GOLD },
  rk4: { label: 'Runge–Kutta 4', color: VIOLET },
  yoshida4: { label: 'Yoshida 4', color: BLUE },
  verlet: { label: 'Verlet, the default', color: GREEN },
};

/** px. */
const GAP = 8;
const LINE = 18;
/** px. The page's clock lies over the foot of the canvas. */
const FOOT = 36;
/** s. How much of the spring's past is in sight. */
const WINDOW = 2.5;
const EXACT = '#f5eddc99';

type Context = CanvasRenderingContext2D;
/** Draws about the middle of a box of this size. */
type Picture = (context: Context, size: Vec2, watch: Watch, color: string, showsExact: boolean) => void;

function polyline(context: Context, points: Vec2[], color: string, isDashed: boolean = false): void {
  context.beginPath();
  for (const { x, y } of points) context.lineTo(x, y);
  context.setLineDash(isDashed ? [3, 4] : []);
  Object.assign(context, { strokeStyle: color, lineWidth: isDashed ? 1 : 1.75, lineJoin: 'round' }).stroke();
}

function samples(count: number, pointAt: (share: number, i: number) => Vec2): Vec2[] {
  return Array.from({ length: count + 1 }, (_, i) => pointAt(i / count, i));
}

/** The mass hangs at the right, and writes its past on paper that runs to the left. */
const drawSpring: Picture = (context, size, { path }, color, showsExact) => {
  const now = path[path.length - 1].time;
  const at = (time: number, x: number): Vec2 =>
    new Vec2(size.x / 2 - 16 - ((now - time) / WINDOW) * size.x, 0.22 * size.y * x);
  const from = Math.max(0, now - WINDOW);
  const exactAt = (time: number): Vec2 => at(time, Math.cos(SPRING_RATE * time));
  if (showsExact)
    polyline(
      context,
      samples(90, (share) => exactAt(from + share * (now - from))),
      EXACT,
      true,
    );
  const points = path.map(({ time, position }) => at(time, position.x));
  polyline(context, points, color);
  const mass = points[points.length - 1];
  const hook = new Vec2(mass.x, -size.y / 2);
  const coil = samples(14, (share, i) => hook.lerp(mass, share).add([i % 14 === 0 ? 0 : 5 * (-1) ** i, 0]));
  polyline(context, coil, STEEL);
  fillDisc(context, mass, 7, color);
};

const drawOrbit: Picture = (context, size, { path }, color, showsExact) => {
  const scale = 0.32 * Math.min(size.x, size.y);
  const at = ({ x, y }: Vec2): Vec2 => new Vec2(x - ECCENTRICITY, -y).multiply(scale);
  const exactAt = (angle: number): Vec2 =>
    Vec2.fromAngle(angle, (1 - ECCENTRICITY ** 2) / (1 - ECCENTRICITY * Math.cos(angle)));
  const points = path.map(({ position }) => at(position));
  polyline(context, points, color);
  if (showsExact)
    polyline(
      context,
      samples(60, (share) => at(exactAt(2 * Math.PI * share))),
      EXACT,
      true,
    );
  fillDisc(context, at(Vec2.ZERO), 5, IVORY);
  fillDisc(context, points[points.length - 1], 4.5, color);
};

function write(context: Context, text: string, { x, y }: Vec2, width: number, color: string, font: string): void {
  Object.assign(context, { fillStyle: color, font: `${font} system-ui`, textBaseline: 'middle' });
  context.fillText(text, x + GAP, y + LINE / 2, width - 2 * GAP);
}

function verdict({ error, explodedAt }: Watch): string {
  if (explodedAt !== undefined) return `exploded at ${explodedAt.toFixed(1)} s`;
  return Math.abs(error) < 1e-5 ? 'energy kept' : `energy ${error > 0 ? '+' : ''}${formatNumber(100 * error, 2)}%`;
}

/** Five columns, or on a tall screen five rows. */
export function drawLab(context: Context, canvas: Vec2, springs: Watch[], orbits: Watch[], showsExact: boolean): void {
  const size = canvas.subtract([0, FOOT]);
  const isWide = size.x > 1.1 * size.y;
  const { length } = INTEGRATORS;
  const pitch = isWide ? new Vec2((size.x - GAP) / length, 0) : new Vec2(0, (size.y - GAP) / length);
  const card = new Vec2((pitch.x || size.x - GAP) - GAP, (pitch.y || size.y - GAP) - GAP);
  const heading = new Vec2(0, LINE + GAP);
  const cell = isWide ? new Vec2(card.x, (card.y - heading.y) / 2) : new Vec2(card.x / 2, card.y - heading.y);
  const picture = cell.subtract([0, LINE + 4]);

  for (const [i, name] of INTEGRATORS.entries()) {
    const { label, color } = METHODS[name];
    const corner = pitch.multiply(i).add([GAP, GAP]);
    context.beginPath();
    context.roundRect(corner.x, corner.y, card.x, card.y, GAP);
    Object.assign(context, { fillStyle: '#121824' }).fill();
    write(context, label, corner.add([0, GAP / 2]), card.x, color, '600 14px');

    for (const [j, draw] of [drawSpring, drawOrbit].entries()) {
      const watch = [springs, orbits][j][i];
      const start = corner.add(heading).addScaled(isWide ? [0, cell.y] : [cell.x, 0], j);
      context.save();
      context.beginPath();
      context.rect(start.x, start.y, picture.x, picture.y);
      context.clip();
      context.translate(start.x + picture.x / 2, start.y + picture.y / 2);
      draw(context, picture, watch, color, showsExact);
      context.restore();
      const ink = watch.explodedAt === undefined ? STEEL : CORAL;
      write(context, `${['Spring', 'Orbit'][j]}: ${verdict(watch)}`, start.add([0, picture.y]), cell.x, ink, '12px');
    }
  }
}
