/// <reference types="vite/client" />
import { element, make } from './element.ts';

/** The very files that the scenes are compiled from. */
const TEXTS = import.meta.glob<string>(['../../scenes/**/*.ts', '../diagrams/*.ts'], {
  query: '?raw',
  import: 'default',
  eager: true,
});

/** Only for resolving paths. */
const ROOT = 'file:///';
const SOURCES = new Map(Object.entries(TEXTS).map(([path, text]) => [resolve(path, 'playground/page/'), text]));

const TOKEN =
  /(?<comment>\/\/.*|\/\*[\s\S]*?\*\/)|(?<text>'[^'\n]*'|`[^`]*`)|(?<keyword>\b(?:import|export|from|const|let|function|return|new|for|of|if|else|while|interface|as)\b(?!:))|(?<number>\b\d[\d_.]*(?:e-?\d+)?)|\w+|[\s\S]/g;

function resolve(path: string, from: string): string {
  return new URL(path, ROOT + from).pathname.slice(1);
}

function colored(source: string): HTMLElement {
  const code = make('code');
  for (const { 0: token, groups = {} } of source.matchAll(TOKEN)) {
    const className = Object.keys(groups).find((kind) => groups[kind]);
    code.append(className ? make('span', { className }, token) : token);
  }
  code.normalize();
  return make('pre', {}, code);
}

/** The scene's file, and folded under it those from which it takes any code. */
export function showSource(file: string): void {
  const imports = (SOURCES.get(file) ?? '').matchAll(/^import \{[^}]*\} from '(\.[^']*)'/gm);
  const files = [file, ...Array.from(imports, ([, path]) => resolve(path, file))];
  const listings = files.flatMap((name) => {
    const source = SOURCES.get(name);
    return source ? [make('details', { open: name === file }, make('summary', {}, name), colored(source))] : [];
  });
  element('source').replaceChildren(...listings);
}
