// The list of scenes, the menu that stands in for it on a narrow screen, and the choice of what a mesh becomes.
import { GALLERY, GROUPS } from '../gallery/index.ts';
import { MODELS } from '../gallery/models.ts';
import { element, make } from './element.ts';

export function buildNavigation(): void {
  const menu = element<HTMLSelectElement>('menu');
  for (const [label, exhibits] of Object.entries(GROUPS)) {
    const titles = Object.entries(exhibits).map(([name, { scene }]) => [name, scene.title]);
    const links = titles.map(([name, title]) => make('a', { href: `#${name}` }, title));
    element('scenes').append(make('h3', {}, label), ...links);
    menu.append(make('optgroup', { label }, ...titles.map(([value, title]) => make('option', { value }, title))));
  }
  menu.addEventListener('change', () => {
    location.hash = menu.value;
  });
  element('modes').append(...Object.entries(MODELS).map(([name, { mode }]) => make('a', { href: `#${name}` }, mode)));
  // Following it as a link would change the scene.
  element('skip').addEventListener('click', () => element('title').focus());
}

export function showPlace(name: string): void {
  for (const link of document.querySelectorAll<HTMLAnchorElement>('nav a')) {
    link.ariaCurrent = String(link.hash === `#${name}`);
  }
  element('scenes').querySelector('[aria-current=true]')?.scrollIntoView({ block: 'nearest' });
  element<HTMLSelectElement>('menu').value = name;
  element('modes').hidden = !(name in MODELS);
}

/** Opens the scene that is this many places down the list from the named one. */
export function turnPage(name: string, places: number): void {
  const names = [...GALLERY.keys()];
  location.hash = names[(names.indexOf(name) + places + names.length) % names.length];
}
