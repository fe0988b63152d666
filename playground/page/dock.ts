// The part of the page under the scene, which shows the plots, the source or neither.
import { csvOf } from '../measure/csv.ts';
import type { Player } from '../player.ts';
import { element, make } from './element.ts';

const PANES = ['plots', 'source'];
/** Without it, Excel misreads the · and ° of the units. */
const BYTE_ORDER_MARK = '\ufeff';

function toggle(chosen: string): void {
  for (const pane of PANES) {
    const isShown = pane === chosen && element(pane).hidden;
    element(pane).hidden = !isShown;
    element(`show-${pane}`).ariaPressed = String(isShown);
  }
  // On a narrow screen it lies below the sliders.
  element(chosen).parentElement?.scrollIntoView({ block: 'nearest' });
}

function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([BYTE_ORDER_MARK, text], { type: 'text/csv' }));
  make('a', { href, download: name }).click();
  URL.revokeObjectURL(href);
}

export function connectDock(player: Player): void {
  for (const pane of PANES) element(`show-${pane}`).addEventListener('click', () => toggle(pane));
  element('export').addEventListener('click', () => {
    const { recording, address } = player;
    if (recording) download(`${address.name}.csv`, csvOf(recording, address.exhibit.scene.parameters));
  });
}
