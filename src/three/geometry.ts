import {
  BoxGeometry,
  BufferAttribute,
  BufferGeometry,
  CapsuleGeometry,
  CylinderGeometry,
  Matrix4,
  Mesh,
  PlaneGeometry,
  Quaternion,
  SphereGeometry,
  Vector3,
} from 'three';
import { count } from '../input/options.ts';
import type { Quat } from '../math/quat.ts';
import type { Vec3 } from '../math/vec3.ts';
import { readShape, type Shape, type ShapeOptions } from '../shapes/shape.ts';
import { type Triangles, trianglesOf, wholePiece } from './pieces.ts';
import { UNIT } from './rigid/pose.ts';
import { CREASE, Shading } from './surface/shading.ts';
import { weldsOf } from './surface/welds.ts';

/** m. The side of the square that stands for a plane, which has no end. */
const PLANE_SIZE = 200;

export function matrixOf({ position, rotation: { x, y, z, w } }: { position: Vec3; rotation: Quat }): Matrix4 {
  return new Matrix4().compose(new Vector3().copy(position), new Quaternion(x, y, z, w), UNIT);
}

/**
 * A new geometry that shows a shape, such as `body.shape`, less the sensors among solid parts.
 * `sides` is the number of facets around whatever is round.
 */
export function geometryOf(shape: ShapeOptions, sides: number = 32): BufferGeometry {
  count(3, 1024)('geometryOf: sides', sides);
  return build(readShape('geometryOf: shape', shape).shape, sides);
}

function isSensor({ sensor, shape }: { sensor?: boolean; shape: Shape }): boolean {
  return sensor || (shape.type === 'compound' && shape.parts.every(isSensor));
}

function build(shape: Shape, sides: number): BufferGeometry {
  switch (shape.type) {
    case 'plane':
      return new PlaneGeometry(PLANE_SIZE, PLANE_SIZE).rotateX(-Math.PI / 2);
    case 'sphere':
      return new SphereGeometry(shape.radius, sides, 2 * Math.ceil(sides / 4));
    case 'box':
      return new BoxGeometry(...shape.size.toArray());
    case 'capsule':
      return new CapsuleGeometry(shape.radius, shape.height, Math.ceil(sides / 4), sides);
    case 'cylinder':
      return new CylinderGeometry(shape.radius, shape.radius, shape.height, sides);
    case 'hull':
      return shade(shape, 0);
    case 'compound': {
      const solid = shape.parts.filter((part) => !isSensor(part));
      const pieces = (solid.length > 0 ? solid : shape.parts).map((part) =>
        wholePiece(new Mesh(build(part.shape, sides)), matrixOf(part)),
      );
      return shade(trianglesOf(pieces), CREASE);
    }
    default:
      return shade(shape, CREASE);
  }
}

/** Loose triangles, so that each corner can have a normal of its own. */
export function loosen({ positions, indices }: { positions: ArrayLike<number>; indices: Uint32Array }): BufferGeometry {
  const corners = Float32Array.from({ length: 3 * indices.length }, (_, i) => {
    return positions[3 * indices[Math.floor(i / 3)] + (i % 3)];
  });
  return new BufferGeometry().setAttribute('position', new BufferAttribute(corners, 3));
}

function shade(triangles: Triangles, crease: number): BufferGeometry {
  const geometry = loosen(triangles);
  const corners = geometry.attributes.position.array as Float32Array;
  const inOrder = triangles.indices.map((_, corner) => corner);
  const { normals } = new Shading(corners, inOrder, weldsOf(corners), crease);
  geometry.setAttribute('normal', new BufferAttribute(normals, 3)).normalizeNormals();
  return geometry;
}
