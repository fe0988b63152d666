import { CanvasTexture, SRGBColorSpace, type Texture } from 'three';

/** A square texture, painted in coordinates that run from 0 to 1, rightwards and downwards. */
export function paint(pixels: number, draw: (context: CanvasRenderingContext2D) => void): Texture {
  const canvas = Object.assign(document.createElement('canvas'), { width: pixels, height: pixels });
  const context = canvas.getContext('2d') as CanvasRenderingContext2D;
  context.scale(pixels, pixels);
  draw(context);
  return Object.assign(new CanvasTexture(canvas), { colorSpace: SRGBColorSpace, anisotropy: 8 });
}
