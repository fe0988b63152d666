// Whatever runs between two points: springs, rods, joints and the segments of a rope.
import type { Rope, Vec3 } from 'hookean';
import {
  type BufferGeometry,
  CatmullRomCurve3,
  Color,
  CylinderGeometry,
  InstancedMesh,
  MeshStandardMaterial,
  Object3D,
  TubeGeometry,
  Vector3,
} from 'three';
import { GOLD, IVORY, type Look, type Part, STEEL } from './look.ts';

/** m. */
export const ROD_RADIUS: number = 0.009;
const LINE_RADIUS = 0.0022;
const TURNS = 14;
const UP = new Vector3(0, 1, 0);

/** A spring, a rod or a joint. */
interface Link {
  readonly removed: boolean;
  readonly anchorA: Vec3;
  readonly anchorB: Vec3;
}

export function drawSprings(springs: readonly Link[], { coilRadius }: Look): Part {
  const geometry = coilRadius ? coil(coilRadius) : bar(LINE_RADIUS, 4);
  return drawSpans(geometry, springs.length, [coilRadius ? IVORY : GOLD], (i) => ends(springs[i]));
}

export function drawRods(rods: readonly Link[], { rodRadius = ROD_RADIUS }: Look): Part {
  return drawSpans(bar(rodRadius, 12), rods.length, [STEEL], (i) => ends(rods[i]));
}

export function drawRope(rope: Rope): Part {
  const segments = rope.vertexCount - 1;
  // A torn segment names one vertex twice, and so has no length.
  const { indices } = rope;
  const endsOf = (i: number): [Vec3, Vec3] => [rope.vertex(indices[2 * i]), rope.vertex(indices[2 * i + 1])];
  return drawSpans(bar(rope.radius, 12), segments, [IVORY, GOLD], endsOf);
}

function ends(link: Link): [Vec3, Vec3] | undefined {
  return link.removed ? undefined : [link.anchorA, link.anchorB];
}

/** Copies of a geometry that runs from y = 0 to y = 1, each stretched between a pair of points, if it has them. */
function drawSpans(
  geometry: BufferGeometry,
  count: number,
  colors: string[],
  endsOf: (index: number) => [Vec3, Vec3] | undefined,
): Part {
  const object = new InstancedMesh(geometry, new MeshStandardMaterial({ roughness: 0.5 }), count);
  object.castShadow = true;
  for (let i = 0; i < count; i++) object.setColorAt(i, new Color(colors[i % colors.length]));

  const pose = new Object3D();
  const span = new Vector3();
  const update = (): void => {
    for (let i = 0; i < count; i++) {
      const [from, to] = endsOf(i) ?? [pose.position, pose.position];
      const length = span.subVectors(to, from).length();
      pose.position.copy(from);
      pose.scale.setScalar(length > 0 ? 1 : 0).setY(length);
      pose.quaternion.setFromUnitVectors(UP, span.normalize());
      pose.updateMatrix();
      object.setMatrixAt(i, pose.matrix);
    }
    object.instanceMatrix.needsUpdate = true;
  };
  return { object, update };
}

function bar(radius: number, sides: number): BufferGeometry {
  return new CylinderGeometry(radius, radius, 1, sides, 1, true).translate(0, 0.5, 0);
}

function coil(radius: number): BufferGeometry {
  const samples = 16 * TURNS;
  const points = Array.from({ length: samples + 1 }, (_, i) => {
    const along = i / samples;
    // It narrows to the axis at both ends, where it meets the particles.
    const reach = radius * Math.min(1, 12 * along, 12 * (1 - along));
    return new Vector3().setFromCylindricalCoords(reach, 2 * Math.PI * TURNS * along, along);
  });
  return new TubeGeometry(new CatmullRomCurve3(points), samples, 0.15 * radius, 6);
}
