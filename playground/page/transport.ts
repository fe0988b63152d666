// Pause, step, reset and slow motion, by button and by key.
import type { Player } from '../player.ts';
import { element, setText } from './element.ts';
import { isForPage } from './keys.ts';
import { turnPage } from './navigation.ts';

export function connectTransport(player: Player, reset: () => void): void {
  const togglePause = (): void => player.setPaused(!player.isPaused);
  element('pause').addEventListener('click', togglePause);
  element('step').addEventListener('click', () => player.step());
  element('reset').addEventListener('click', reset);

  const [rate, repeat] = [element<HTMLSelectElement>('rate'), element<HTMLInputElement>('repeat')];
  rate.addEventListener('change', () => {
    player.rate = Number(rate.value);
  });
  repeat.addEventListener('change', () => player.setRepeats(repeat.checked));

  const keys = new Map<string, () => unknown>([
    [' ', togglePause],
    ['p', togglePause],
    ['.', () => player.step()],
    ['r', reset],
    ['[', () => turnPage(player.address.name, -1)],
    [']', () => turnPage(player.address.name, 1)],
  ]);
  window.addEventListener('keydown', (event) => {
    const act = keys.get(event.key.toLowerCase());
    if (!act || !isForPage(event)) return;
    event.preventDefault();
    act();
  });
}

export function showTransport({ isPaused }: Player): void {
  setText('pause', isPaused ? 'Play' : 'Pause');
}
