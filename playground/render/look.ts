import type { Body } from 'hookean';
import type { Object3D, Vector3Tuple } from 'three';

export const GOLD: string = '#ffb938';
export const CORAL: string = '#f2503f';
export const BLUE: string = '#3d9bff';
export const GREEN: string = '#36d1a0';
export const PINK: string = '#ff7ac8';
export const VIOLET: string = '#b07cf5';
export const IVORY: string = '#f5eddc';
export const STEEL: string = '#a9b4c6';
export const BACKDROP: string = '#1a2130';
export const SPACE: string = '#070a12';

/** In degrees, from top to bottom. */
export const FIELD_OF_VIEW: number = 35;
/** The shape of window that the looks are composed for. A narrower one zooms out. */
export const ASPECT: number = 1.4;

export type PrintName = 'emblem' | 'gingham' | 'border' | 'stripes' | 'target';

/** What a body appears to be made of. */
export interface Finish {
  color: string;
  roughness?: number;
  metalness?: number;
  opacity?: number;
  /** Paints a unit square that wraps round spheres, capsules and cylinders or lies over a heightfield, and is tinted by `color`. */
  marking?(context: CanvasRenderingContext2D): void;
}

/** A square tank about the origin, filled from y = 0. */
export interface Water {
  width: number;
  depth: number;
}

/** How to draw a world. Lengths are in `unit`s, and particles go by their place in `world.particles`. */
export interface Look {
  eye: Vector3Tuple;
  target: Vector3Tuple;
  /** m. Default 1. */
  unit?: number;
  /** Of the particles, of the soft bodies and of the bodies that move, repeated as needed. */
  colors?: readonly string[];
  /** For the bodies that should not look as usual. */
  finishOf?(body: Body): Finish | undefined;
  /** The colour of the sky, for a scene that is set in daylight. One sees farther there. */
  sky?: string;
  /** Of rods, and of the joints that look like them. */
  rodRadius?: number;
  /** The size of particles that have no radius. */
  pointRadius?: number;
  /** Without it, springs are straight lines. */
  coilRadius?: number;
  /** The particle that shines. A scene that has one is set in space. */
  star?: number;
  /** The width of a point of light. A scene that has one is set in the dark, and its particles shine. */
  glowSize?: number;
  /** Of the emitters, repeated as needed. */
  sparkColors?: readonly string[];
  print?: PrintName;
  /** For a cloth that lies level but is not flat. */
  isPrintedFromAbove?: boolean;
  /** The colours of cloths that are plain and glossy, and have no print. */
  rubber?: readonly string[];
  water?: Water;
}

/** The picture of some of a world's things. */
export interface Part {
  object: Object3D;
  afterStep?(): void;
  /** `alpha` is how far through the last step it should be drawn. */
  update?(alpha: number): void;
}

export function particleColor({ colors = [GOLD] }: Look, index: number): string {
  return colors[index % colors.length];
}

export function backdrop(look: Look): string {
  return look.sky ?? (look.star === undefined && look.glowSize === undefined ? BACKDROP : SPACE);
}

/** The same view of `scale` times as much of the world, about its origin. */
export function scaledLook(look: Look, scale: number): Look {
  const scaled = ([x, y, z]: Vector3Tuple): Vector3Tuple => [scale * x, scale * y, scale * z];
  return { ...look, eye: scaled(look.eye), target: scaled(look.target) };
}
