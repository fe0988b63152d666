import type { Vec2, Vec3 } from 'hookean/geometry';
import type { Scene } from '../../scenes/scene.ts';
import type { Look } from '../render/look.ts';
import type { Handles } from './handles.ts';
import type { Pen } from './pen.ts';

/** Figures by their labels. */
export type Readings = Record<string, string | number | Vec2 | Vec3>;

export interface Working {
  /** The inputs that are not handles. The handles list themselves. */
  given?: Readings;
  found: Readings;
}

/** An exhibit with no world: a picture that follows from its parameters and from where its handles are. */
export interface Diagram<Values = object> {
  scene: Omit<Scene<Values>, 'build'>;
  look: Look;
  draw(pen: Pen, handles: Handles, values: Values): Working;
}

export function degrees(radians: number): string {
  return `${((radians * 180) / Math.PI).toFixed(1)}°`;
}
