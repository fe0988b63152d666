// The lines that show a shape, two points to a line.
import { EdgesGeometry, Vector3 } from 'three';
import type { Shape } from '../../shapes/shape.ts';
import { geometryOf } from '../geometry.ts';

const CIRCLE_LINES = 24;
/** m. A plane is ruled in metres, this far each way. */
const PLANE_REACH = 10;
/** In degrees, as three.js takes it. Faces that meet at less are one. */
const FLAT = 0.5;

const outlines = /* @__PURE__ */ new WeakMap<Shape, Vector3[]>();

export function outlineOf(shape: Shape): Vector3[] {
  if (!outlines.has(shape)) outlines.set(shape, trace(shape));
  return outlines.get(shape) as Vector3[];
}

function trace(shape: Shape): Vector3[] {
  switch (shape.type) {
    case 'plane':
      return ruling();
    case 'sphere':
      return rounded(shape.radius, 0, true);
    case 'capsule':
    case 'cylinder':
      return rounded(shape.radius, shape.height, shape.type === 'capsule');

    default: {
      const { position } = new EdgesGeometry(geometryOf(shape), FLAT).attributes;
      return Array.from({ length: position.count }, (_, i) => new Vector3().fromBufferAttribute(position, i));
    }
  }
}

/** A ring at each end of the straight part, four lines between them, and arcs over the ends if it has caps. */
function rounded(radius: number, height: number, hasCaps: boolean): Vector3[] {
  const arc = (share: number, at: (cos: number, sin: number) => Vector3): Vector3[] =>
    Array.from({ length: 2 * share * CIRCLE_LINES }, (_, i) => {
      const angle = (2 * Math.PI * Math.ceil(i / 2)) / CIRCLE_LINES;
      return at(radius * Math.cos(angle), radius * Math.sin(angle));
    });
  return [-1, 1].flatMap((end) => {
    const y = (end * height) / 2;
    const caps = [
      ...arc(0.5, (cos, sin) => new Vector3(cos, y + end * sin, 0)),
      ...arc(0.5, (cos, sin) => new Vector3(0, y + end * sin, cos)),
    ];
    return [
      ...arc(1, (cos, sin) => new Vector3(cos, y, sin)),
      ...(hasCaps ? caps : []),
      ...[-y, y].map((level) => new Vector3(end * radius, level, 0)),
      ...[-y, y].map((level) => new Vector3(0, level, end * radius)),
    ];
  });
}

/** In short pieces, since some graphics drivers drop a line that runs behind the camera. */
function ruling(): Vector3[] {
  const points: Vector3[] = [];
  for (let line = -PLANE_REACH; line <= PLANE_REACH; line++) {
    for (let at = -PLANE_REACH; at < PLANE_REACH; at++) {
      points.push(
        new Vector3(line, 0, at),
        new Vector3(line, 0, at + 1),
        new Vector3(at, 0, line),
        new Vector3(at + 1, 0, line),
      );
    }
  }
  return points;
}
