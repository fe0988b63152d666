// What the URL's fragment holds, as in `#projectile?speed=9&show=trails,force`.
import type { Vec3 } from 'hookean';
import type { Choice, Range } from '../scenes/scene.ts';
import { snap } from './diagrams/handles.ts';
import type { Exhibit } from './gallery/exhibit.ts';
import { FIRST, GALLERY } from './gallery/index.ts';
import { LAYERS, type Layer } from './runs/showing.ts';

export interface Address {
  name: string;
  exhibit: Exhibit;
  values: Record<string, number | string>;
  layers: Set<Layer>;
  /** The handles of a diagram that have been moved, by name. */
  points: Map<string, Vec3>;
  /** The name that was asked for, if no scene has it. */
  unknown?: string;
}

function isNumber(text: string): boolean {
  return text.trim() !== '' && Number.isFinite(Number(text));
}

/** The nearest value that the control has, or nothing if the text is no value at all. */
export function readValue(parameter: Range | Choice, text: string): number | string | undefined {
  if ('options' in parameter) return parameter.options.find((option) => option === text);
  if (!isNumber(text)) return undefined;
  const { min, max, step } = parameter;
  const snapped = min + step * Math.round((Number(text) - min) / step);
  return Number(Math.min(Math.max(snapped, min), max).toPrecision(12));
}

/** Each as `a=1,0.5,-2`, or with two coordinates in the plane. */
function readPoints(query: URLSearchParams): Map<string, Vec3> {
  const points = new Map<string, Vec3>();
  for (const [name, text] of query) {
    const parts = text.split(',');
    if ([2, 3].includes(parts.length) && parts.every(isNumber)) points.set(name, snap(parts.map(Number)));
  }
  return points;
}

/** Any text gives an address that works: whatever cannot be understood keeps its default. */
export function readAddress(hash: string): Address {
  const [given, ...rest] = hash.replace(/^#/, '').split(/[?&]/);
  const name = GALLERY.has(given) ? given : FIRST;
  const exhibit = GALLERY.get(name) as Exhibit;
  const query = new URLSearchParams(name === given ? rest.join('&') : '');
  const values: Address['values'] = { ...exhibit.scene.defaults };
  for (const [key, parameter] of Object.entries<Range | Choice>({ ...exhibit.scene.parameters })) {
    values[key] = readValue(parameter, query.get(key) ?? '') ?? values[key];
  }
  const shown: readonly string[] = query.get('show')?.split(',') ?? exhibit.layers ?? [];
  const layers = new Set((Object.keys(LAYERS) as Layer[]).filter((layer) => shown.includes(layer)));
  const points = 'draw' in exhibit ? readPoints(query) : new Map();
  return { name, exhibit, values, layers, points, unknown: name === given || given === '' ? undefined : given };
}

/** It leaves out whatever is at its default. */
export function writeAddress({ name, exhibit, values, layers, points }: Address): string {
  const defaults: Address['values'] = { ...exhibit.scene.defaults };
  const changed = Object.entries(values).filter(([key, value]) => value !== defaults[key]);
  const parts = changed.map(([key, value]) => `${key}=${encodeURIComponent(value)}`);
  for (const [key, point] of points) parts.push(`${encodeURIComponent(key)}=${point.toArray()}`);
  const [shown, usual] = [layers, exhibit.layers ?? []].map((list) => [...list].sort().join());
  if (shown !== usual) parts.push(`show=${shown}`);
  return parts.length > 0 ? `#${name}?${parts.join('&')}` : `#${name}`;
}
