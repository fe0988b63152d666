import type { Gesture } from '../tools/tool.ts';

/** Gives the present tool the drags that it wants. The rest go on to the camera. */
export function connectPointer<Aim>(
  canvas: HTMLCanvasElement,
  aimOf: (event: PointerEvent) => Aim,
  presentTool: () => Gesture<Aim> | undefined,
  onPress: () => void,
  onEnd?: () => void,
): void {
  let held: { tool: Gesture<Aim>; pointerId: number } | undefined;

  const press = (event: PointerEvent): void => {
    const tool = presentTool();
    if (held || event.button !== 0 || !tool?.canGrab(aimOf(event))) return;
    event.stopImmediatePropagation();
    canvas.setPointerCapture(event.pointerId);
    held = { tool, pointerId: event.pointerId };
    tool.press?.(aimOf(event));
    onPress();
  };
  // Capturing puts this ahead of the camera's listener.
  canvas.addEventListener('pointerdown', press, { capture: true });

  canvas.addEventListener('pointermove', (event) => {
    if (held?.pointerId === event.pointerId) held.tool.drag(aimOf(event));
    canvas.classList.toggle('aiming', Boolean(held || presentTool()?.canGrab(aimOf(event))));
  });

  const end = (how: 'release' | 'cancel'): void => {
    if (!held) return;
    held.tool[how]();
    held = undefined;
    onEnd?.();
    canvas.classList.remove('aiming');
  };
  canvas.addEventListener('pointerup', ({ pointerId }) => held?.pointerId === pointerId && end('release'));
  canvas.addEventListener('pointercancel', ({ pointerId }) => held?.pointerId === pointerId && end('cancel'));
  window.addEventListener('keydown', ({ key }) => key === 'Escape' && end('cancel'));
}
