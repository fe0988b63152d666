// What the levels of the games in space appear to be made of.
import type { Body } from 'hookean';
import { FIELD, TRACK } from '../../scenes/rally.ts';
import { randomSource } from '../../scenes/random.ts';
import { GLASS, quarters, TIMBER } from './finishes.ts';
import { BLUE, CORAL, type Finish, GOLD, GREEN, IVORY, VIOLET } from './look.ts';

/** Mottled grass, by which the eye tells speed, and the track. */
function paintLand(context: CanvasRenderingContext2D): void {
  const { radius, straight, width } = TRACK;
  context.fillStyle = '#4f8259';
  context.fillRect(0, 0, 1, 1);
  context.translate(0.5, 0.5);
  context.scale(1 / FIELD[0], 1 / FIELD[1]);
  context.roundRect(-radius, -radius - straight / 2, 2 * radius, 2 * radius + straight, radius);
  for (const [strokeStyle, lineWidth, dashes] of [
    [IVORY, width, []],
    [CORAL, width, [3, 3]],
    ['#9b8163', width - 1.4, []],
  ] as const) {
    context.setLineDash(dashes);
    Object.assign(context, { strokeStyle, lineWidth }).stroke();
  }
  const random = randomSource(7);
  for (let i = 0; i < 12_000; i++) {
    context.fillStyle = i % 2 ? '#ffffff0c' : '#00000012';
    context.fillRect(FIELD[0] * (random() - 0.5), FIELD[1] * (random() - 0.5), 0.4 + random(), 0.6 + 2 * random());
  }
}

const matte = (color: string): Finish => ({ color, roughness: 0.85 });

const FINISHES: Readonly<Record<string, Finish>> = {
  turf: matte('#5a8f6b'),
  stone: matte('#aab3c4'),
  glass: { ...GLASS, opacity: 0.35 },
  gentle: matte(GREEN),
  steep: matte(GOLD),
  sheer: matte(CORAL),
  crate: TIMBER,
  seesaw: TIMBER,
  ferry: matte(BLUE),
  turntable: { ...matte(VIOLET), marking: quarters },
  land: { color: 'white', roughness: 1, marking: paintLand },
  trunk: matte('#6b4a32'),
  crown: matte('#2f7a55'),
  barrel: { color: BLUE, marking: quarters },
};

export function finishByRole({ userData }: Body): Finish | undefined {
  return FINISHES[userData?.role];
}
