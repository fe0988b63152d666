/** The state of a thing before and after the latest step, between which a frame is drawn. */
export class Trace<Values extends Float32Array | Float64Array> {
  readonly before: Values;
  readonly after: Values;
  #hasStepped: boolean = false;
  #isMoving: boolean = true;

  constructor(now: Values) {
    this.before = now.slice() as Values;
    this.after = now.slice() as Values;
  }

  /** Call it ahead of a frame's last step. */
  remember(now: Values): void {
    this.before.set(now);
    this.#hasStepped = true;
  }

  /** Takes in the present state, and returns whether the picture has to change. */
  update(now: Values): boolean {
    const hasChanged = differ(now, this.after);
    const wasMoving = this.#isMoving;
    if (hasChanged) this.after.set(now);
    // What has moved with no step was put there, and must not be seen on its way.
    if (hasChanged && !this.#hasStepped) this.before.set(now);
    this.#hasStepped = false;
    this.#isMoving = differ(this.before, this.after);
    return hasChanged || wasMoving || this.#isMoving;
  }
}

function differ(a: Float32Array | Float64Array, b: Float32Array | Float64Array): boolean {
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return true;
  return false;
}
