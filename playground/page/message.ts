// Messages quote file names and file contents, so they enter the page as text and never as markup.
import { element } from './element.ts';

export function showMessage(text: string): void {
  element('message').textContent = text;
  element('message').classList.remove('error');
}

export function showError(context: string, error: unknown): void {
  showMessage(`${context}: ${error instanceof Error ? error.message : String(error)}`);
  element('message').classList.add('error');
}

export function clearMessage(): void {
  showMessage('');
}
