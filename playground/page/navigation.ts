import { DIAGRAMS } from '../diagrams/catalog.ts';
import { GALLERY } from '../gallery.ts';
import { PLANAR_GALLERY } from '../planar/gallery.ts';
import { element } from './element.ts';

/** The exhibit that the URL names, or else the first. */
export function nameInUrl(): string {
  const name = location.hash.slice(1);
  return GALLERY.has(name) || PLANAR_GALLERY.has(name) || DIAGRAMS.has(name) ? name : [...GALLERY.keys()][0];
}

export function showSceneList(current: string): void {
  const list = element('scenes');
  if (list.childElementCount === 0) {
    for (const [name, { scene }] of [...GALLERY, ...PLANAR_GALLERY, ...DIAGRAMS]) {
      const className = DIAGRAMS.has(name) ? 'diagram' : '';
      list.append(
        Object.assign(document.createElement('a'), { href: `#${name}`, textContent: scene.title, className }),
      );
    }
  }
  for (const link of list.querySelectorAll('a')) link.ariaCurrent = String(link.hash === `#${current}`);
  list.querySelector('[aria-current=true]')?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
}
