import type { Ref } from 'react';

/** Hands a value to a ref. `useImperativeHandle` would need a render for each new value. */
export class Outlet<T> {
  #ref: Ref<T> | undefined;
  #value: T | null = null;
  #cleanUp: unknown;

  set(ref: Ref<T> | undefined, value: T | null): void {
    if (ref === this.#ref && value === this.#value) return;
    this.clear();
    [this.#ref, this.#value] = [ref, value];
    if (!ref || value === null) return;
    if (typeof ref === 'function') this.#cleanUp = ref(value);
    else ref.current = value;
  }

  get isCallback(): boolean {
    return typeof this.#ref === 'function';
  }

  clear(): void {
    const [ref, value] = [this.#ref, this.#value];
    this.#value = null;
    if (!ref || value === null) return;
    if (typeof ref !== 'function') {
      // Another component may have taken the ref over.
      if (ref.current === value) ref.current = null;
    } else if (typeof this.#cleanUp === 'function') this.#cleanUp();
    else ref(null);
  }
}
