// What bodies appear to be made of.
import { BLUE, CORAL, type Finish, GOLD, GREEN, IVORY, STEEL, VIOLET } from './look.ts';

export const STONE: Finish = { color: STEEL, roughness: 0.45, metalness: 0.3 };
export const CONCRETE: Finish = { color: '#69738a', roughness: 0.9 };
export const GLASS: Finish = { color: '#bcd6ff', roughness: 0.3, opacity: 0.07 };
export const CHROME: Finish = { color: '#e3e8f0', roughness: 0.22, metalness: 0.55 };
export const GRASS: Finish = { color: '#5c7a62', roughness: 1 };
export const TIMBER: Finish = { color: '#c08a52', roughness: 0.8 };

export const PALETTE: readonly string[] = [CORAL, GOLD, GREEN, BLUE, IVORY, VIOLET, '#ff8fb8'];

/** By the names of the table's surfaces. */
export const POOL_TABLE: Readonly<Record<string, Finish>> = {
  felt: { color: '#13794e', roughness: 1 },
  cushion: { color: '#0e6540', roughness: 1 },
  wood: { color: '#63331a', roughness: 0.4 },
  leather: { color: '#17120f', roughness: 0.7 },
};

/** Dark quarters, which show how a round thing turns. */
export function quarters(context: CanvasRenderingContext2D): void {
  context.fillStyle = 'white';
  context.fillRect(0, 0, 1, 1);
  context.fillStyle = '#999';
  context.fillRect(0, 0, 0.5, 0.5);
  context.fillRect(0.5, 0.5, 0.5, 0.5);
}

/** Of balls 1 to 8. The striped ones repeat them. */
const BALL_COLORS = ['#f5b800', '#1648c8', '#d8221a', '#5d2496', '#f56a0a', '#0a8a3c', '#7d1a1a', '#111'];

export function ballColor(number: number): string {
  return BALL_COLORS[(number - 1) % BALL_COLORS.length];
}

/** 0 is the cue ball, which has red dots to show its spin. From 9 they are striped. */
export function poolBall(number: number): Finish {
  const marking = (context: CanvasRenderingContext2D): void => {
    // The texture's width goes round the ball and its height only from pole to pole, so it is painted as 2 × 1.
    context.scale(0.5, 1);
    const disc = (x: number, radius: number, color: string): void => {
      context.beginPath();
      context.arc(x, 0.5, radius, 0, 2 * Math.PI);
      context.fillStyle = color;
      context.fill();
    };
    context.fillStyle = '#fffdf5';
    context.fillRect(0, 0, 2, 1);
    if (number === 0) {
      for (const x of [0.25, 0.75, 1.25, 1.75]) disc(x, 0.06, CORAL);
      return;
    }
    context.fillStyle = ballColor(number);
    const band = number > 8 ? 0.42 : 1;
    context.fillRect(0, (1 - band) / 2, 2, band);
    for (const x of [0.5, 1.5]) disc(x, 0.14, '#fffdf5');
    // Browsers round a font's size before they scale it.
    context.scale(0.01, 0.01);
    Object.assign(context, { fillStyle: '#111', font: 'bold 19px sans-serif', textAlign: 'center' });
    for (const x of [50, 150]) context.fillText(String(number), x, 57);
  };
  return { color: 'white', roughness: 0.2, marking };
}
