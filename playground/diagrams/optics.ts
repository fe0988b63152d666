import {
  type PolygonRaycast,
  type Ray,
  type Raycast,
  type RayPoint,
  raycastCapsule,
  raycastCircle,
  raycastPolygon,
  reflect,
  refract,
  type Vec2,
} from 'hookean/geometry';
import { BLUE, GOLD, IVORY, STEEL } from '../render/look.ts';
import { type Diagram, degrees, type Readings, type Working } from './diagram.ts';
import type { Pen } from './pen.ts';

/** Light fainter than this share of the lamp's is not followed, nor any past this many surfaces. */
const FAINTEST = 0.025;
const MOST_SURFACES = 16;
/** The lamp's colours, and how many times the dispersion each adds to the index. */
const SPECTRUM: readonly [string, number][] = [
  ['#ff2810', -1],
  ['#2050ff', 1],
  ['#10e030', 0],
];

interface Piece {
  isMirror?: boolean;
  cast(ray: Ray): Raycast<Vec2> | PolygonRaycast<Vec2>;
}

interface Light {
  pen: Pen;
  pieces: readonly Piece[];
  index: number;
  color: string;
}

/** Where a ray next meets a piece. One that starts on the surface and goes in is already within. */
function nextSurface(piece: Piece, ray: Ray): { piece: Piece; at: RayPoint<Vec2>; isWithin: boolean }[] {
  const found = piece.cast(ray);
  if (found.type === 'hit' && found.distance > 0) return [{ piece, at: found, isWithin: false }];
  return 'exit' in found ? [{ piece, at: found.exit, isWithin: true }] : [];
}

/** Draws a ray and all that splits from it, and tells what happens at its first surface. */
function trace(light: Light, origin: Vec2, direction: Vec2, brightness: number, surfaces: number): Readings {
  if (brightness < FAINTEST || surfaces > MOST_SURFACES) return {};
  const { pen, pieces, index, color } = light;
  const ahead = pieces.flatMap((piece) => nextSurface(piece, { origin, direction }));
  const [next, ...others] = ahead.sort((a, b) => a.at.distance - b.at.distance);
  const isInGlass = (surfaces: typeof ahead): boolean =>
    surfaces.some(({ piece, isWithin }) => isWithin && !piece.isMirror);
  const end = next?.at.point ?? origin.addScaled(direction, 30);
  pen.beam(origin, end, color, brightness ** 0.6);
  if (!next) return { 'first surface': 'none' };

  const { normal } = next.at;
  const fromNormal = (way: Vec2): string => degrees(Math.min(way.angleTo(normal), way.angleTo(normal.negate())));
  const onward = (way: Vec2, share: number): void => void trace(light, end, way, brightness * share, surfaces + 1);
  if (surfaces === 0) pen.guide(end.addScaled(normal, -0.45), end.addScaled(normal, 0.45), IVORY);
  if (next.piece.isMirror) {
    onward(reflect(direction, normal), 1);
    return { 'first surface': 'mirror', at: end, normal, incidence: fromNormal(direction) };
  }
  // Pieces that overlap are one body of glass.
  const [from, to] = [isInGlass(ahead), !next.isWithin || isInGlass(others)].map((isGlass) => (isGlass ? index : 1));
  const bent = refract(direction, normal, from, to);
  onward(bent.direction, bent.type === 'refracted' ? 1 - bent.reflectance : 1);
  if (bent.type === 'refracted') onward(bent.reflected, bent.reflectance);
  return {
    'first surface': bent.type,
    at: end,
    normal,
    incidence: fromNormal(direction),
    onward: fromNormal(bent.direction),
    reflected: `${(100 * bent.reflectance).toFixed(1)}%`,
  };
}

export const optics: Diagram<{ index: number; dispersion: number }> = {
  scene: {
    title: 'Optics',
    description:
      'Reflection and refraction. Drag the lamp, its aim, the prism’s corners, the lens and the mirror’s ends.',
    defaults: { index: 1.5, dispersion: 0.02 },
    parameters: {
      index: { label: 'refractive index', unit: '', min: 1, max: 2.5, step: 0.01 },
      dispersion: { label: 'dispersion', unit: '', min: 0, max: 0.05, step: 0.005 },
    },
  },
  look: { eye: [0, 0, 9.5], target: [0, 0, 0] },
  draw(pen, handles, { index, dispersion }): Working {
    const [lamp, aim] = [handles.flatPoint('lamp', [-3.2, 0], GOLD), handles.flatPoint('aim', [-2.4, 0.3], GOLD)];
    const corners: [number, number][] = [
      [-2, -0.2],
      [-0.1, -0.2],
      [-1.05, 1.45],
    ];
    const prism = corners.map((start, i) => handles.flatPoint('ABC'[i], start, BLUE));
    const lens = { center: handles.flatPoint('lens', [0.9, -1.3], BLUE), radius: 0.55 };
    const [from, to] = [handles.flatPoint('M', [2.72, 0.5], STEEL), handles.flatPoint('N', [2.84, -1.3], STEEL)];
    const mirror = { from, to, radius: 0.025 };
    const given = { 'lens’s radius': lens.radius, 'mirror’s thickness': 2 * mirror.radius };
    pen.face(prism, BLUE);
    pen.disc(lens.center, lens.radius, BLUE);
    pen.line(from, to, STEEL, { width: 2 * mirror.radius });
    pen.arrow(lamp, aim, GOLD);
    if (lamp.equals(aim)) return { given, found: { light: 'has no direction' } };

    const pieces: Piece[] = [
      { cast: (ray) => raycastPolygon(ray, prism) },
      { cast: (ray) => raycastCircle(ray, lens) },
      { cast: (ray) => raycastCapsule(ray, mirror), isMirror: true },
    ];
    const direction = aim.subtract(lamp).normalize();
    const [, , green] = SPECTRUM.map(([color, shift]) =>
      trace({ pen, pieces, index: index + shift * dispersion, color }, lamp, direction, 1, 0),
    );
    return { given: { ...given, direction }, found: { ...green, 'critical angle': degrees(Math.asin(1 / index)) } };
  },
};
