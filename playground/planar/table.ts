import { Vec2, type World } from 'hookean/2d';
import { BALL_RADIUS } from '../../scenes/billiards.ts';
import { CUSHION, POCKET_RADIUS } from '../../scenes/planar/billiards.ts';
import { LENGTH, WIDTH } from '../../scenes/pool-table.ts';
import { ballColor } from '../render/finishes.ts';
import { IVORY } from '../render/look.ts';
import { fillDisc } from './marks.ts';

/** m. */
const RAIL = 0.1;

export function drawTable(context: CanvasRenderingContext2D, { bodies }: World): void {
  for (const [margin, color] of [
    [CUSHION + RAIL, '#5c3a24'],
    [CUSHION, '#1c8a60'],
  ] as const) {
    context.beginPath();
    context.roundRect(
      -LENGTH / 2 - margin,
      -WIDTH / 2 - margin,
      LENGTH + 2 * margin,
      WIDTH + 2 * margin,
      margin - CUSHION,
    );
    context.fillStyle = color;
    context.fill();
  }
  for (const { sensor, position } of bodies) if (sensor) fillDisc(context, position, POCKET_RADIUS, '#0b0e14');
}

export function drawBalls(context: CanvasRenderingContext2D, { bodies }: World): void {
  for (const { surface, userData: number, position, angle } of bodies) {
    if (surface !== 'ball') continue;
    context.save();
    context.translate(position.x, position.y);
    context.rotate(angle);
    const color = number === 0 ? IVORY : ballColor(number);
    fillDisc(context, Vec2.ZERO, BALL_RADIUS, number > 8 ? IVORY : color);
    context.clip();
    context.fillStyle = color;
    context.fillRect(-BALL_RADIUS, -0.6 * BALL_RADIUS, 2 * BALL_RADIUS, 1.2 * BALL_RADIUS);
    fillDisc(context, Vec2.ZERO, 0.35 * BALL_RADIUS, IVORY);
    context.restore();
  }
}
