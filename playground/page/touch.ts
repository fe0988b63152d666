// The stick and the buttons of a touch screen. Each keeps the finger that took it, so that two thumbs can play at once.
import { Vec2 } from 'hookean';
import { make } from './element.ts';

/** As a share of its travel. A thumb at rest is never quite in the middle. */
const DEAD_ZONE = 0.15;

/** `onTouch` hears each place of the first finger on a control, and then nothing once that has left. */
function followFinger(control: HTMLElement, onTouch: (event: PointerEvent | undefined) => void): void {
  let finger: number | undefined;
  control.addEventListener('pointerdown', (event) => {
    if (finger !== undefined) return;
    event.preventDefault();
    finger = event.pointerId;
    control.setPointerCapture(finger);
    onTouch(event);
  });
  control.addEventListener('pointermove', (event) => event.pointerId === finger && onTouch(event));
  control.addEventListener('lostpointercapture', ({ pointerId }) => {
    if (pointerId !== finger) return;
    finger = undefined;
    onTouch(undefined);
  });
  control.addEventListener('contextmenu', (event) => event.preventDefault());
}

export class TouchStick {
  /** To the right and up, of length 1 at most. */
  value: Vec2 = Vec2.ZERO;
  readonly #base: HTMLElement;

  constructor(base: HTMLElement) {
    this.#base = base;
    followFinger(base, (event) => {
      if (!event) return this.release();
      const { left, top, width } = base.getBoundingClientRect();
      // The knob is half as wide as its base, and is at the rim a little before the thumb is.
      this.#push(
        new Vec2(event.clientX - left - width / 2, top + width / 2 - event.clientY).divide(width / 3).limit(1),
      );
    });
  }

  #push(push: Vec2): void {
    this.value = push.subtract(push.limit(DEAD_ZONE)).divide(1 - DEAD_ZONE);
    this.#base.style.setProperty('--push', `${50 * push.x}% ${-50 * push.y}%`);
  }

  release(): void {
    this.#push(Vec2.ZERO);
  }
}

/** The keyboard has a key for it, and so passes it by. */
export function touchButton(name: string, onChange: (isDown: boolean) => void): HTMLElement {
  const button = make('button', { type: 'button', tabIndex: -1 }, name);
  followFinger(button, (event) => {
    if (event?.type === 'pointermove') return;
    onChange(button.classList.toggle('down', event !== undefined));
  });
  return button;
}
