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
const NARROW = 560;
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
  fillDisc(context, mass, Math.min(7, 0.1 * size.y), color);
};

const drawOrbit: Picture = (context, size, { path }, color, showsExact) => {
  const scale = Math.min(0.32 * size.x, 0.42 * size.y);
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
  fillDisc(context, at(Vec2.ZERO), 2 + 0.05 * scale, IVORY);
  fillDisc(context, points[points.length - 1], 2 + 0.04 * scale, color);
};

function write(context: Context, text: string, { x, y }: Vec2, width: number, color: string, font: string): void {
  Object.assign(context, { fillStyle: color, font: `${font} system-ui`, textBaseline: 'middle' });
  context.fillText(text, x + GAP, y + LINE / 2, width - 2 * GAP);
}

function verdict({ error, explodedAt }: Watch): string {
  if (explodedAt !== undefined) return `exploded at ${explodedAt.toFixed(1)} s`;
  return Math.abs(error) < 1e-5 ? 'energy kept' : `energy ${error > 0 ? '+' : ''}${formatNumber(100 * error, 2)}%`;
}

/** Where the parts of a card go, from its corner. The pairs are for the spring and the orbit. */
interface Card {
  size: Vec2;
  /** From one card to the next. */
  pitch: Vec2;
  textWidth: number;
  captions: Vec2[];
  pictures: { corner: Vec2; size: Vec2 }[];
}

function column(room: Vec2): Card {
  const size = new Vec2(room.x / INTEGRATORS.length, room.y).subtract([GAP, GAP]);
  const half = (size.y - LINE - GAP) / 2;
  const picture = new Vec2(size.x, half - LINE - GAP / 2);
  const pictures = [0, half].map((y) => ({ corner: new Vec2(0, LINE + GAP + y), size: picture }));
  const captions = pictures.map(({ corner }) => corner.add([0, picture.y]));
  return { size, pitch: new Vec2(size.x + GAP, 0), textWidth: size.x, captions, pictures };
}

function row(room: Vec2): Card {
  const size = new Vec2(room.x, room.y / INTEGRATORS.length).subtract([GAP, GAP / 2]);
  const pictures = [0.44, 0.75].map((left, i) => ({
    corner: new Vec2(left * size.x, 0),
    size: new Vec2([0.31, 0.25][i] * size.x, size.y),
  }));
  const captions = [1, 2].map((line) => new Vec2(0, (line * (size.y - LINE)) / 2));
  return { size, pitch: new Vec2(0, size.y + GAP / 2), textWidth: 0.44 * size.x, captions, pictures };
}

/** Five columns, or on a narrow screen five rows. */
export function drawLab(context: Context, canvas: Vec2, springs: Watch[], orbits: Watch[], showsExact: boolean): void {
  const card = (canvas.x < NARROW ? row : column)(canvas.subtract([GAP, GAP + FOOT]));
  for (const [i, name] of INTEGRATORS.entries()) {
    const { label, color } = METHODS[name];
    const origin = card.pitch.multiply(i).add([GAP, GAP]);
    context.beginPath();
    context.roundRect(origin.x, origin.y, card.size.x, card.size.y, GAP);
    Object.assign(context, { fillStyle: '#121824' }).fill();
    write(context, label, origin.add([0, 2]), card.textWidth, color, '600 14px');

    for (const [j, draw] of [drawSpring, drawOrbit].entries()) {
      const watch = [springs, orbits][j][i];
      const { corner, size } = card.pictures[j];
      context.save();
      context.translate(...origin.add(corner).addScaled(size, 0.5).toArray());
      context.beginPath();
      context.rect(-size.x / 2, -size.y / 2, size.x, size.y);
      context.clip();
      draw(context, size, watch, color, showsExact);
      context.restore();
      const caption = `${['Spring', 'Orbit'][j]}: ${verdict(watch)}`;
      write(
        context,
        caption,
        origin.add(card.captions[j]),
        card.textWidth,
        watch.explodedAt === undefined ? STEEL : CORAL,
        '12px',
      );
    }
  }
}
