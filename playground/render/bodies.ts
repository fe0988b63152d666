import type { Body, Shape } from 'hookean';
import {
  BoxGeometry,
  type BufferGeometry,
  CapsuleGeometry,
  type Material,
  Mesh,
  MeshLambertMaterial,
  MeshStandardMaterial,
  PlaneGeometry,
  RepeatWrapping,
  SphereGeometry,
} from 'three';
import { type Part, STEEL } from './look.ts';
import { paint } from './paint.ts';

/** m. Far enough for the fog to hide its edges. */
const FLOOR_SIDE = 400;

export function drawBody({ shape, position, rotation }: Body): Part {
  const isFloor = shape.type === 'plane';
  const material = isFloor ? floor() : new MeshStandardMaterial({ color: STEEL, roughness: 0.45, metalness: 0.3 });
  const object = new Mesh(geometryOf(shape), material);
  object.position.copy(position);
  object.quaternion.fromArray(rotation.toArray());
  object.castShadow = !isFloor;
  object.receiveShadow = true;
  return { object };
}

function geometryOf(shape: Shape): BufferGeometry {
  switch (shape.type) {
    case 'plane':
      return new PlaneGeometry(FLOOR_SIDE, FLOOR_SIDE, 40, 40).rotateX(-Math.PI / 2);
    case 'sphere':
      return new SphereGeometry(shape.radius, 48, 32);
    case 'box':
      return new BoxGeometry(...shape.size.toArray());
    case 'capsule':
      return new CapsuleGeometry(shape.radius, shape.height, 8, 24);
  }
}

/** Ruled in squares of a metre, to give the scale. */
function floor(): Material {
  const map = paint(256, (context) => {
    context.fillStyle = '#474e5c';
    context.fillRect(0, 0, 1, 1);
    context.strokeStyle = '#586173';
    context.lineWidth = 0.012;
    context.strokeRect(0, 0, 1, 1);
  });
  map.wrapS = map.wrapT = RepeatWrapping;
  map.repeat.setScalar(FLOOR_SIDE);
  return new MeshLambertMaterial({ map });
}
