import type { Vec3 } from 'hookean';

/** A point that is drawn between its last two steps, as `Binding` draws the things that it knows. */
export class Tween {
  readonly #read: () => Vec3;
  #before: Vec3;
  #after: Vec3;

  constructor(read: () => Vec3) {
    this.#read = read;
    this.#before = this.#after = read();
  }

  afterStep(): void {
    [this.#before, this.#after] = [this.#after, this.#read()];
  }

  at(alpha: number): Vec3 {
    return this.#before.lerp(this.#after, alpha);
  }
}
