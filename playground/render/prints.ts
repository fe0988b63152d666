import { BLUE, CORAL, GOLD, IVORY, type PrintName } from './look.ts';

function band(context: CanvasRenderingContext2D, color: string, top: number, bottom: number): void {
  context.fillStyle = color;
  context.fillRect(0, top, 1, bottom - top);
}

/** The patterns on cloth, each painted on a unit square. */
export const PRINTS: Record<PrintName, (context: CanvasRenderingContext2D) => void> = {
  emblem(context): void {
    band(context, GOLD, 0, 1);
    band(context, CORAL, 0.1, 0.9);
    context.beginPath();
    context.moveTo(0.12, 0.5);
    for (let i = 0; i <= 200; i++) {
      const angle = (11 * Math.PI * i) / 200;
      context.lineTo(0.21 + (0.58 * i) / 200 - 0.045 * Math.cos(angle), 0.5 - 0.19 * Math.sin(angle));
    }
    context.lineTo(0.88, 0.5);
    Object.assign(context, { strokeStyle: IVORY, lineWidth: 0.022, lineCap: 'round', lineJoin: 'round' }).stroke();
  },

  gingham(context): void {
    const checks = 25;
    band(context, IVORY, 0, 1);
    context.fillStyle = '#d4202099';
    for (let i = 0; i < checks; i += 2) {
      context.fillRect(i / checks, 0, 1 / checks, 1);
      context.fillRect(0, i / checks, 1, 1 / checks);
    }
  },

  border(context): void {
    band(context, '#1f8f9c', 0, 1);
    band(context, IVORY, 0.82, 0.83);
    band(context, GOLD, 0.85, 0.9);
    band(context, IVORY, 0.92, 0.93);
  },

  stripes(context): void {
    const colors = [CORAL, IVORY, '#1f8f9c', GOLD];
    const count = 17;
    for (let i = 0; i < count; i++) band(context, colors[i % colors.length], i / count, 1);
  },

  target(context): void {
    band(context, '#24539c', 0, 1);
    context.lineWidth = 0.012;
    for (let ring = 1; ring <= 5; ring++) {
      context.beginPath();
      context.arc(0.5, 0.5, 0.09 * ring, 0, 2 * Math.PI);
      context.strokeStyle = ring % 2 ? IVORY : BLUE;
      context.stroke();
    }
  },
};
