/** More than this costs much, and few can see it. */
export function pixelDensity(): number {
  return Math.min(window.devicePixelRatio, 2);
}

/** Blanks a canvas, gives it the pixels that its box has, and sets its coordinates to CSS pixels. */
export function blank(context: CanvasRenderingContext2D): void {
  const { canvas } = context;
  const density = pixelDensity();
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) => Math.round(side * density));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  context.reset();
  context.scale(density, density);
}
