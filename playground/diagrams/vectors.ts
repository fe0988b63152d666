import { Vec3 } from 'hookean/geometry';
import { BLUE, CORAL, GOLD } from '../render/look.ts';
import { type Diagram, degrees } from './diagram.ts';
import type { Pen } from './pen.ts';

/** Each draws its construction, and gives the name and the value of its result. */
const OPERATIONS = {
  sum(pen: Pen, a: Vec3, b: Vec3): [string, Vec3] {
    pen.guide(a, a.add(b), BLUE);
    pen.guide(b, a.add(b), CORAL);
    return ['a + b', a.add(b)];
  },
  difference(pen: Pen, a: Vec3, b: Vec3): [string, Vec3] {
    pen.guide(b, a, GOLD);
    pen.guide(a, a.subtract(b), BLUE);
    return ['a − b', a.subtract(b)];
  },
  'cross product'(pen: Pen, a: Vec3, b: Vec3): [string, Vec3] {
    pen.face([Vec3.ZERO, a, a.add(b), b], GOLD);
    return ['a × b', a.cross(b)];
  },
  projection(pen: Pen, a: Vec3, b: Vec3): [string, Vec3] {
    pen.guide(a, a.project(b), GOLD);
    pen.guide(b.withLength(3), b.withLength(3).negate(), BLUE);
    return ['along', a.project(b)];
  },
  reflection(pen: Pen, a: Vec3, b: Vec3): [string, Vec3] {
    const u = b.perpendicular().multiply(1.5);
    const v = b.normalize().cross(u);
    pen.face([u, v, u.negate(), v.negate()], BLUE);
    pen.guide(a, a.reflect(b), GOLD);
    return ['mirrored', a.reflect(b)];
  },
};

type Operation = keyof typeof OPERATIONS;

export const vectors: Diagram<{ operation: Operation }> = {
  scene: {
    title: 'Vectors',
    description: 'Drag the tips of a and b. Drag anywhere else to look from another side.',
    defaults: { operation: 'sum' },
    parameters: { operation: { label: 'operation', options: Object.keys(OPERATIONS) as Operation[] } },
  },
  look: { eye: [3, 3.6, 9], target: [0, 0.4, 0] },
  draw(pen, handles, { operation }) {
    const a = handles.point('a', [1.5, 0.5, 0], CORAL);
    const b = handles.point('b', [0.5, 1, -1], BLUE);
    const [name, result] = OPERATIONS[operation](pen, a, b);
    pen.arrow(Vec3.ZERO, a, CORAL);
    pen.arrow(Vec3.ZERO, b, BLUE);
    pen.arrow(Vec3.ZERO, result, GOLD, 0.045);
    pen.label(name, result, GOLD);
    pen.plumb(result, GOLD);
    return { found: { [name]: result, length: result.length(), 'a · b': a.dot(b), angle: degrees(a.angleTo(b)) } };
  },
};
