// Messages quote file names and file contents, so they enter the page as text and never as markup.
import { element } from './element.ts';

export function showMessage(text: string): void {
  element('message').textContent = text;
  element('message').classList.remove('error');
}

export function showError(context: string, error: unknown, advice?: string): void {
  // The engine's messages begin with the name of the call, which the user of a page has not made.
  const cause = (error instanceof Error ? error.message : String(error)).replace(/^(add\w+|startThreads): /, '');
  // Their remedy, after a semicolon, is in terms of calls too, so the page's own advice takes its place.
  showMessage(advice ? `${context}: ${cause.split(';')[0]}. ${advice}` : `${context}: ${cause}`);
  element('message').classList.add('error');
}

export function clearMessage(): void {
  showMessage('');
}

/** It resolves once the browser has painted this, since the work that follows leaves it no chance to. */
export async function showProgress(text: string, share: number): Promise<void> {
  showMessage(text);
  Object.assign(element('progress'), { hidden: false, ariaValueNow: String(100 * share) });
  element('progress').style.setProperty('--share', String(share));
  await new Promise(requestAnimationFrame);
  await new Promise((resolve) => setTimeout(resolve));
}

export function hideProgress(): void {
  element('progress').hidden = true;
}
