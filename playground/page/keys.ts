/** Whether a key is free to be a shortcut or to play a scene. The browser and the control in focus keep those that they use. */
export function isForPage({ key, target, metaKey, ctrlKey, altKey }: KeyboardEvent): boolean {
  // Some keyboards type a bracket with Ctrl and Alt together.
  if (metaKey || (ctrlKey && !altKey)) return false;
  if (!(target instanceof Element)) return true;
  if (key === ' ') return !target.matches('select, button, summary, [type=checkbox]');
  return !target.matches(key.startsWith('Arrow') ? 'select, input' : 'select, [type=number]');
}
