// The picture of the platformer.
import { type Body, Vec2, type World } from 'hookean/2d';
import { withRole } from '../../scenes/level.ts';
import { BACKDROP, BLUE, CORAL, GOLD, IVORY, STEEL, VIOLET } from '../render/look.ts';
import { fillDisc, strokeLine } from './marks.ts';

const COLORS: Readonly<Record<string, string>> = {
  turf: '#4a4654',
  belt: '#3b455a',
  ledge: BLUE,
  lift: VIOLET,
  crate: '#c08a52',
};

function drawHills(context: CanvasRenderingContext2D): void {
  for (const [top, wave, color] of [
    [6, 0.23, '#222c42'],
    [2.5, 0.37, '#27364e'],
  ] as const) {
    context.beginPath();
    for (let x = -40; x <= 80; x += 0.5)
      context.lineTo(x, top + 1.5 * Math.sin(wave * x + top) + 0.5 * Math.sin(2.7 * wave * x));
    context.lineTo(80, -30);
    context.lineTo(-40, -30);
    context.fillStyle = color;
    context.fill();
  }
}

function drawBox(context: CanvasRenderingContext2D, body: Body, time: number): void {
  const { shape, position, angle, userData } = body;
  if (shape.type !== 'box') return;
  const { x, y } = shape.size.divide(2);
  const line = (x0: number, y0: number, x1: number, y1: number, width: number, color: string): void =>
    strokeLine(context, new Vec2(x0, y0), new Vec2(x1, y1), width, color);
  context.save();
  context.translate(position.x, position.y);
  context.rotate(angle);
  context.beginPath();
  context.roundRect(-x, -y, 2 * x, 2 * y, 0.08);
  context.fillStyle = COLORS[userData.role];
  context.fill();
  context.clip();
  if (userData.role === 'turf') line(-x, y, x, y, 0.5, '#3fae7c');
  if (userData.role === 'crate') {
    for (const side of [-1, 1]) line(-x, side * y, x, -side * y, 0.1, '#8f6238');
    Object.assign(context, { lineWidth: 0.2 }).strokeRect(-x, -y, 2 * x, 2 * y);
  }
  if (userData.role === 'belt') {
    const speed = body.surfaceVelocity.x;
    for (let at = ((speed * time) % 0.8) - x - 0.8; at < x + 0.8; at += 0.8)
      for (const side of [-0.14, 0.14]) line(at, side, at + 0.16 * Math.sign(speed), 0, 0.08, GOLD);
  }
  context.restore();
}

export function drawLevel(context: CanvasRenderingContext2D, world: World): void {
  const { time } = world;
  drawHills(context);
  for (const { position } of withRole(world, 'lift'))
    for (const side of [-1.2, 1.2]) strokeLine(context, position.add([side, 0]), position.add([side, 40]), 0.03, STEEL);
  for (const body of world.bodies) drawBox(context, body, time);
  for (const { position } of withRole(world, 'coin')) {
    context.beginPath();
    context.ellipse(
      position.x,
      position.y,
      0.05 + 0.21 * Math.abs(Math.cos(2.5 * time + position.x)),
      0.26,
      0,
      0,
      2 * Math.PI,
    );
    context.fillStyle = GOLD;
    context.fill();
  }
  for (const { position, radius, height, walkVelocity, ground } of world.characters) {
    const way = Math.sign(walkVelocity.x);
    const swing = ground ? 0.2 * way * Math.sin(18 * time) : 0.15;
    strokeLine(context, position.add([0, radius + 0.1]), position.add([0, height - radius]), 2 * radius, CORAL);
    for (const side of [-1, 1]) {
      const eye = position.add([0.13 * (side + way), height - 0.38]);
      fillDisc(context, position.add([side * (swing || 0.16), 0.11]), 0.11, IVORY);
      fillDisc(context, eye, 0.11, IVORY);
      fillDisc(context, eye.add([0.04 * way, 0]), 0.055, BACKDROP);
    }
  }
}
