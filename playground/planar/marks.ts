import type { Vec2 } from 'hookean/2d';

export function fillDisc(context: CanvasRenderingContext2D, { x, y }: Vec2, radius: number, color: string): void {
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
  context.fillStyle = color;
  context.fill();
}

export function strokeLine(
  context: CanvasRenderingContext2D,
  from: Vec2,
  to: Vec2,
  width: number,
  color: string,
): void {
  context.beginPath();
  context.moveTo(from.x, from.y);
  context.lineTo(to.x, to.y);
  Object.assign(context, { lineWidth: width, strokeStyle: color, lineCap: 'round' });
  context.stroke();
}
