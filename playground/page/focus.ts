/**
 * A control that has been clicked would keep Space, and a slider the arrows that a game needs. So it loses the focus.
 * One that was reached by keyboard keeps it.
 */
export function releaseClickedControls(usesArrows: () => boolean): void {
  let isPointing = false;
  for (const type of ['pointerdown', 'keydown']) {
    window.addEventListener(
      type,
      () => {
        isPointing = type === 'pointerdown';
      },
      { capture: true },
    );
  }
  const leave = (selector: string): void => {
    if (isPointing) document.querySelector<HTMLElement>(`:is(${selector}):focus`)?.blur();
  };
  window.addEventListener('click', () =>
    leave(`button, summary, [type=checkbox]${usesArrows() ? ', [type=range]' : ''}`),
  );
  for (const type of ['change', 'hashchange']) window.addEventListener(type, () => setTimeout(() => leave('select')));
}
