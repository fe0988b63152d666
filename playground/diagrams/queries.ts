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
  Vec2,
  Vec3,
  type Vector,
} from 'hookean/geometry';
import { BLUE, CORAL, GOLD, GREEN, IVORY } from '../render/look.ts';
import { type Diagram, degrees, type Working } from './diagram.ts';
import type { Handles } from './handles.ts';
import { inSpace, type Pen } from './pen.ts';

type Query = (pen: Pen, handles: Handles) => Working;

/** rad, about y. */
const BOX_TURN = Math.PI / 6;

function showRay(pen: Pen, from: Vector, to: Vector, cast: (ray: Ray) => Raycast | PolygonRaycast): Working {
  const [origin, span] = [inSpace(from), inSpace(to).subtract(inSpace(from))];
  if (span.length() === 0) return { found: { ray: 'has no direction' } };
  const direction = span.normalize();
  const like = (v: Vector): Vector => (from instanceof Vec2 ? Vec2.from(v) : v);
  const given = { 'ray’s direction': like(direction) };
  const hit = cast({ origin, direction });
  pen.arrow(from, to, GOLD);
  pen.guide(origin, origin.addScaled(direction, 12), GOLD);
  if ('exit' in hit) pen.mark('exit', hit.exit.point, GOLD);
  const exit: Working['found'] = 'exit' in hit ? { exit: like(hit.exit.point) } : {};
  if (!('point' in hit)) return { given, found: { ray: hit.type, ...exit } };
  pen.line(origin, hit.point, GOLD);
  pen.mark('hit', hit.point, IVORY);
  pen.arrow(hit.point, inSpace(hit.point).addScaled(inSpace(hit.normal), 0.6), IVORY, 0.022);
  const [at, normal] = [hit.point, hit.normal].map(like);
  return { given, found: { ray: hit.type, hit: at, 'origin to hit': hit.distance, normal, ...exit } };
}

/** A ray and a point, against one shape in space. `sizes` are those of its inputs that have no handle. */
function probe(
  pen: Pen,
  handles: Handles,
  sizes: Working['given'],
  cast: (ray: Ray) => Raycast | PolygonRaycast,
  nearest: (point: Vec3) => Pick<Closest, 'point' | 'distance'>,
): Working {
  const point = handles.point('P', [2, 1.2, 0.6], CORAL);
  const closest = nearest(point);
  pen.line(point, closest.point, CORAL);
  pen.mark('nearest', closest.point, CORAL);
  const [origin, aim] = [handles.point('origin', [-2.6, 0.6, 1], GOLD), handles.point('aim', [-1.7, 0.4, 0.7], GOLD)];
  const { given, found } = showRay(pen, origin, aim, cast);
  return {
    given: { ...given, ...sizes },
    found: { ...found, nearest: closest.point, 'P to nearest': closest.distance },
  };
}

const QUERIES = {
  box(pen, handles): Working {
    const center = handles.point('centre', [0, 0, 0], BLUE);
    const box = { center, size: new Vec3(1.8, 1.2, 1.2), rotation: Quat.fromAxisAngle(Vec3.Y, BOX_TURN) };
    pen.box(center, box.size, box.rotation, BLUE);
    return probe(
      pen,
      handles,
      { 'box’s size': box.size, 'turned about y': degrees(BOX_TURN) },
      (ray) => raycastBox(ray, box),
      (point) => closestPointOnBox(point, box),
    );
  },

  capsule(pen, handles): Working {
    const from = handles.point('capsule.A', [-0.4, -0.5, 0], BLUE);
    const to = handles.point('capsule.B', [0.5, 0.7, 0], BLUE);
    const capsule = { from, to, radius: 0.6 };
    pen.capsule(from, to, capsule.radius, BLUE);
    return probe(
      pen,
      handles,
      { radius: capsule.radius },
      (ray) => raycastCapsule(ray, capsule),
      (point) => {
        const spine = closestPointOnSegment(point, capsule).point;
        const nearest = spine.add(point.subtract(spine).limit(capsule.radius));
        return { point: nearest, distance: nearest.distanceTo(point) };
      },
    );
  },

  triangle(pen, handles): Working {
    const a = handles.point('triangle.A', [-1.2, -0.9, -0.7], BLUE);
    const b = handles.point('triangle.B', [1.3, -0.7, 1.2], BLUE);
    const c = handles.point('triangle.C', [0, 1.4, 0], BLUE);
    pen.face([a, b, c], BLUE);
    return probe(
      pen,
      handles,
      {},
      (ray) => raycastTriangle(ray, { a, b, c }),
      (point) => closestPointOnTriangle(point, { a, b, c }),
    );
  },

  polygon(pen, handles): Working {
    const outline: [number, number][] = [
      [-1, -1.2],
      [1.8, -1],
      [2, 1.1],
      [0.6, -0.1],
      [-0.5, 1.3],
    ];
    const polygon = outline.map((start, i) => handles.flatPoint(`polygon.${'ABCDE'[i]}`, start, BLUE));
    const point = handles.flatPoint('polygon.P', [1.3, -0.6], CORAL);
    const origin = handles.flatPoint('polygon.origin', [-2.8, 0.3], GOLD);
    const aim = handles.flatPoint('polygon.aim', [-1.9, 0.4], GOLD);
    pen.face(polygon, BLUE);
    const { given, found } = showRay(pen, origin, aim, (ray) => raycastPolygon(ray, polygon));
    return { given, found: { ...found, 'P is': locateInPolygon(point, polygon) } };
  },

  'two segments'(pen, handles): Working {
    const a = {
      from: handles.point('segments.A', [-2, -0.8, 1], BLUE),
      to: handles.point('segments.B', [2, -0.3, 0], BLUE),
    };
    const b = {
      from: handles.point('segments.C', [-1, 1.2, -1], GREEN),
      to: handles.point('segments.D', [1.2, 0.8, 1.5], GREEN),
    };
    const { type, pointA, pointB, distance } = closestPointsOnSegments(a, b);
    pen.line(a.from, a.to, BLUE, { width: 0.035 });
    pen.line(b.from, b.to, GREEN, { width: 0.035 });
    pen.line(pointA, pointB, CORAL);
    const nearest = { 'on AB': pointA, 'on CD': pointB };
    for (const [label, point] of Object.entries(nearest)) pen.mark(label, point, CORAL);
    return { found: { pair: type, distance, ...nearest } };
  },

  'two circles'(pen, handles): Working {
    const a = { center: handles.flatPoint('circles.A', [-0.6, 0], BLUE), radius: 1.3 };
    const b = { center: handles.flatPoint('circles.B', [0.9, 0.3], GREEN), radius: 0.8 };
    const given = { 'A’s radius': a.radius, 'B’s radius': b.radius };
    pen.disc(a.center, a.radius, BLUE);
    pen.disc(b.center, b.radius, GREEN);
    const met = intersectCircles(a, b);
    if (met.type === 'separate') return { given, found: { circles: met.type, distance: met.distance } };
    if (met.type !== 'crossing') return { given, found: { circles: met.type } };
    const crossings = { P: met.points[0], Q: met.points[1] };
    for (const [label, point] of Object.entries(crossings)) pen.mark(label, point, CORAL);
    return { given, found: { circles: met.type, ...crossings, depth: met.depth } };
  },

  'moving spheres'(pen, handles): Working {
    const radius = 0.45;
    const [a, b] = [-1, 1].map((side) => {
      const [name, color] = side < 0 ? ['A', BLUE] : ['B', GREEN];
      const center = handles.point(`spheres.${name}`, [2.4 * side, 0.3, 0], color);
      const tip = handles.point(`spheres.${name} at 1 s`, [1.4 * side, side < 0 ? 0.8 : 1, 0], color);
      pen.capsule(center, center, radius, color);
      pen.arrow(center, tip, color);
      return { center, radius, velocity: tip.subtract(center) };
    });
    const given = { 'A’s velocity': a.velocity, 'B’s velocity': b.velocity, 'each radius': radius };
    const impact = timeOfImpact(a, b);
    if (!('time' in impact)) return { given, found: { spheres: impact.type } };
    for (const [{ center }, end, color] of [
      [a, impact.centerA, BLUE],
      [b, impact.centerB, GREEN],
    ] as const) {
      pen.guide(center, end, color);
      pen.capsule(end, end, radius, color);
    }
    pen.mark('contact', impact.point, CORAL);
    const centers = { 'A then': impact.centerA, 'B then': impact.centerB };
    return {
      given,
      found: { spheres: impact.type, after: `${impact.time.toFixed(2)} s`, contact: impact.point, ...centers },
    };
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
  look: { eye: [2, 2.8, 9.4], target: [0, 0, 0] },
  draw: (pen, handles, { query }) => QUERIES[query](pen, handles),
};
