import { startThreads } from 'hookean/threads';
import type { Player } from '../player.ts';
import { element, setText } from './element.ts';
import { showError } from './message.ts';

/** A world takes its threads when it is made, so ticking the switch starts the scene over. Without them it runs on. */
export function connectThreads(player: Player): void {
  const box = element<HTMLInputElement>('threads');
  const follow = async (): Promise<void> => {
    if (box.checked === (player.threads !== undefined)) return;
    player.threads?.stop();
    player.threads = undefined;
    try {
      if (box.checked) player.threads = await startThreads();
    } catch (error) {
      box.checked = false;
      showError('Cannot use threads', error);
    }
    setText('thread-count', player.threads ? `Threads: ${player.threads.count}` : 'Threads');
    if (player.threads) player.restart();
  };
  // One change at a time, since it can be clicked again while the workers start.
  let settled = Promise.resolve();
  box.addEventListener('change', () => {
    settled = settled.then(follow);
  });
}
