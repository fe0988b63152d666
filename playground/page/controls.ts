import { Vec2 } from 'hookean';
import type { Controls, Input } from '../../scenes/game.ts';
import type { Controller } from '../runs/play.ts';
import { element, make } from './element.ts';
import { releaseClickedControls } from './focus.ts';
import { isForPage } from './keys.ts';
import { TouchStick, touchButton } from './touch.ts';

/** By their place on the keyboard, so that they keep their shape in any layout. */
const DIRECTIONS: Readonly<Record<string, Vec2>> = Object.fromEntries(
  Object.entries({
    'KeyW ArrowUp': [0, 1],
    'KeyA ArrowLeft': [-1, 0],
    'KeyS ArrowDown': [0, -1],
    'KeyD ArrowRight': [1, 0],
  }).flatMap(([codes, way]) => codes.split(' ').map((code) => [code, Vec2.from(way)])),
);

function legend(keys: string[], action: string): HTMLElement {
  return make('span', {}, ...keys.map((key) => make('kbd', {}, key)), ` ${action}`);
}

/** The keys and the touch controls of the scene that is being played, and the line that tells them. */
export class PageControls implements Controller {
  #controls: Controls | undefined;
  /** Keys, by their codes. */
  readonly #down: Set<string> = new Set();
  /** Buttons, by their names. */
  readonly #touched: Set<string> = new Set();
  #pressed: Set<string> = new Set();
  readonly #stick: TouchStick = new TouchStick(element('stick'));

  constructor() {
    // Capturing puts this ahead of the page's shortcuts and the camera's keys.
    window.addEventListener('keydown', (event) => this.#press(event), { capture: true });
    window.addEventListener('keyup', ({ code, key }) => {
      // macOS reports no release of a key that goes up while Command is down.
      if (key === 'Meta') this.#down.clear();
      this.#down.delete(code);
    });
    window.addEventListener('blur', () => this.#down.clear());
    releaseClickedControls(() => this.#controls !== undefined);
  }

  #press(event: KeyboardEvent): void {
    const { stick, buttons = {} } = this.#controls ?? {};
    const { code } = event;
    const button = Object.keys(buttons).find((name) => buttons[name] === code);
    // Shift and an arrow still turn the camera.
    const steers = stick && code in DIRECTIONS && !(event.shiftKey && code.startsWith('Arrow'));
    if (!(button || steers) || event.altKey || !isForPage(event)) return;
    event.preventDefault();
    event.stopPropagation();
    if (button && !event.repeat) this.#pressed.add(button);
    this.#down.add(code);
  }

  /** Keys that are down stay so through a restart. */
  show(controls: Controls | undefined): void {
    if (controls === this.#controls) return;
    const { stick, isSideways, buttons = {} } = controls ?? {};
    this.#controls = controls;
    this.#down.clear();
    this.#touched.clear();
    this.#stick.release();
    element('stick').hidden = !stick;
    element('controls').replaceChildren(
      ...(stick ? [legend(isSideways ? ['A', 'D'] : ['W', 'A', 'S', 'D'], `or arrows ${stick}`)] : []),
      ...Object.entries(buttons).map(([name, key]) => legend([key.replace('Key', '')], name)),
      ...(controls ? [legend(['P'], 'pause')] : []),
    );
    const touch = (name: string, isDown: boolean): void => {
      this.#touched[isDown ? 'add' : 'delete'](name);
      if (isDown) this.#pressed.add(name);
    };
    element('buttons').replaceChildren(
      ...Object.keys(buttons).map((name) => touchButton(name, (isDown) => touch(name, isDown))),
    );
  }

  take(): Pick<Input, 'stick' | 'held' | 'pressed'> {
    const { isSideways, buttons = {} } = this.#controls ?? {};
    const keys = [...this.#down].reduce((sum, code) => sum.add(DIRECTIONS[code] ?? Vec2.ZERO), Vec2.ZERO);
    const { x, y } = this.#stick.value.add([Math.sign(keys.x), Math.sign(keys.y)]);
    const held = Object.keys(buttons).filter((name) => this.#touched.has(name) || this.#down.has(buttons[name]));
    const pressed = this.#pressed;
    this.#pressed = new Set();
    return { stick: new Vec2(x, isSideways ? 0 : y).limit(1), held: new Set(held), pressed };
  }
}
