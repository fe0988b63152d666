import {
  type Closest,
  closestPointOnBox,
  closestPointOnSegment,
  closestPointOnTriangle,
  closestPointsOnSegments,
  intersectCircles,
  locateInPolygon,
  type PolygonRaycast,
  Quat,
  type Ray,
  type Raycast,
  raycastBox,
  raycastCapsule,
  raycastPolygon,
  raycastTriangle,
  timeOfImpact,
  Vec3,
  type Vector,
} from 'hookean/geometry';
import { BLUE, CORAL, GOLD, GREEN, IVORY } from '../render/look.ts';
import type { Diagram, Readings } from './diagram.ts';
import type { Handles } from './handles.ts';
import { inSpace, type Pen } from './pen.ts';

type Query = (pen: Pen, handles: Handles) => Readings;

const FLOOR = -1.3;

function showRay(pen: Pen, from: Vector, to: Vector, cast: (ray: Ray) => Raycast | PolygonRaycast): Readings {
  const [origin, direction] = [inSpace(from), inSpace(to).subtract(inSpace(from))];
  if (direction.length() === 0) return { ray: 'has no direction' };
  const found = cast({ origin, direction });
  const beyond = origin.add(direction.withLength(12));
  pen.arrow(from, to, GOLD);
  pen.guide(origin, beyond, GOLD);
  if ('exit' in found) pen.dot(found.exit.point, GOLD, 0.04);
  if (!('point' in found)) return { ray: found.type };
  pen.line(origin, found.point, GOLD);
  pen.dot(found.point, IVORY);
  pen.arrow(found.point, inSpace(found.point).addScaled(inSpace(found.normal), 0.6), IVORY, 0.022);
  return { ray: found.type, after: found.distance, normal: found.normal };
}

/** A ray and a point, against one shape in space. */
function probe(
  pen: Pen,
  handles: Handles,
  cast: (ray: Ray) => Raycast | PolygonRaycast,
  nearest: (point: Vec3) => Pick<Closest, 'point' | 'distance'>,
): Readings {
  const point = handles.point('point', [2, 1.2, 0.6], CORAL);
  const found = nearest(point);
  pen.grid(FLOOR);
  pen.line(point, found.point, CORAL);
  pen.dot(found.point, CORAL);
  const [origin, aim] = [handles.point('origin', [-2.6, 0.6, 1], GOLD), handles.point('aim', [-1.7, 0.4, 0.7], GOLD)];
  return { ...showRay(pen, origin, aim, cast), nearest: found.point, distance: found.distance };
}

const QUERIES = {
  box(pen, handles): Readings {
    const center = handles.point('center', [0, 0, 0], BLUE);
    const box = { center, size: new Vec3(1.8, 1.2, 1.2), rotation: Quat.fromEuler(0.25, 0.6, 0.15) };
    pen.box(center, box.size, box.rotation, BLUE);
    return probe(
      pen,
      handles,
      (ray) => raycastBox(ray, box),
      (point) => closestPointOnBox(point, box),
    );
  },
  capsule(pen, handles): Readings {
    const [from, to] = [handles.point('from', [-0.4, -0.5, 0], BLUE), handles.point('to', [0.5, 0.7, 0], BLUE)];
    const capsule = { from, to, radius: 0.6 };
    pen.capsule(from, to, capsule.radius, BLUE);
    return probe(
      pen,
      handles,
      (ray) => raycastCapsule(ray, capsule),
      (point) => {
        const spine = closestPointOnSegment(point, capsule).point;
        const nearest = spine.add(point.subtract(spine).limit(capsule.radius));
        return { point: nearest, distance: nearest.distanceTo(point) };
      },
    );
  },
  triangle(pen, handles): Readings {
    const a = handles.point('a', [-1.2, -0.9, -0.7], BLUE);
    const b = handles.point('b', [1.3, -0.7, 1.2], BLUE);
    const c = handles.point('c', [0, 1.4, 0], BLUE);
    pen.face([a, b, c], BLUE);
    return probe(
      pen,
      handles,
      (ray) => raycastTriangle(ray, { a, b, c }),
      (point) => closestPointOnTriangle(point, { a, b, c }),
    );
  },
  polygon(pen, handles): Readings {
    const outline: [number, number][] = [
      [-1, -1.2],
      [1.8, -1],
      [2, 1.1],
      [0.6, -0.1],
      [-0.5, 1.3],
    ];
    const polygon = outline.map((start, i) => handles.flatPoint(`corner ${i}`, start, BLUE));
    const point = handles.flatPoint('flat point', [1.3, -0.6], CORAL);
    const [origin, aim] = [
      handles.flatPoint('flat origin', [-2.8, 0], GOLD),
      handles.flatPoint('flat aim', [-1.9, 0.1], GOLD),
    ];
    pen.face(polygon, BLUE);
    return {
      ...showRay(pen, origin, aim, (ray) => raycastPolygon(ray, polygon)),
      point: locateInPolygon(point, polygon),
    };
  },
  'two segments'(pen, handles): Readings {
    const a = { from: handles.point('a from', [-2, -0.8, 1], BLUE), to: handles.point('a to', [2, -0.3, 0], BLUE) };
    const b = {
      from: handles.point('b from', [-1, 1.2, -1], GREEN),
      to: handles.point('b to', [1.2, 0.8, 1.5], GREEN),
    };
    const { type, pointA, pointB, distance } = closestPointsOnSegments(a, b);
    pen.grid(FLOOR);
    pen.line(a.from, a.to, BLUE, { width: 0.035 });
    pen.line(b.from, b.to, GREEN, { width: 0.035 });
    pen.line(pointA, pointB, CORAL);
    for (const point of [pointA, pointB]) pen.dot(point, CORAL);
    return { pair: type, distance, 'on blue': pointA, 'on green': pointB };
  },
  'two circles'(pen, handles): Readings {
    const a = { center: handles.flatPoint('large', [-0.6, 0], BLUE), radius: 1.3 };
    const b = { center: handles.flatPoint('small', [0.9, 0.3], GREEN), radius: 0.8 };
    pen.disc(a.center, a.radius, BLUE);
    pen.disc(b.center, b.radius, GREEN);
    const found = intersectCircles(a, b);
    if (found.type === 'separate') return { circles: found.type, distance: found.distance };
    if (found.type !== 'crossing') return { circles: found.type };
    const [first, second] = found.points;
    for (const point of found.points) pen.dot(point, CORAL);
    return { circles: found.type, at: first, and: second, depth: found.depth };
  },
  'moving spheres'(pen, handles): Readings {
    const [a, b] = [-1, 1].map((side) => {
      const color = side < 0 ? BLUE : GREEN;
      const center = handles.point(`start ${side}`, [2.4 * side, -0.6, 0], color);
      const tip = handles.point(`tip ${side}`, [1.4 * side, 0.1 * side, 0], color);
      pen.capsule(center, center, 0.45, color);
      pen.arrow(center, tip, color);
      return { center, radius: 0.45, velocity: tip.subtract(center) };
    });
    pen.grid(FLOOR);
    const impact = timeOfImpact(a, b);
    if (!('time' in impact)) return { spheres: impact.type };
    for (const [{ center, radius }, end, color] of [
      [a, impact.centerA, BLUE],
      [b, impact.centerB, GREEN],
    ] as const) {
      pen.guide(center, end, color);
      pen.capsule(end, end, radius, color);
    }
    pen.dot(impact.point, CORAL);
    return { spheres: impact.type, after: `${impact.time.toFixed(2)} s`, at: impact.point };
  },
} satisfies Record<string, Query>;

type Name = keyof typeof QUERIES;

export const queries: Diagram<{ query: Name }> = {
  scene: {
    title: 'Geometry',
    description: 'Nearest points, rays and intersections. Drag any point that has a halo.',
    defaults: { query: 'box' },
    parameters: { query: { label: 'query', options: Object.keys(QUERIES) as Name[] } },
  },
  look: { eye: [0.6, 2.2, 9], target: [0, 0, 0] },
  draw: (pen, handles, { query }) => QUERIES[query](pen, handles),
};
