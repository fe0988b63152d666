import type { Cloth } from 'hookean';
import {
  BufferAttribute,
  BufferGeometry,
  DoubleSide,
  DynamicDrawUsage,
  InstancedMesh,
  Matrix4,
  Mesh,
  MeshPhysicalMaterial,
  MeshStandardMaterial,
  SphereGeometry,
} from 'three';
import { bounds, longestSide } from '../../scenes/mesh.ts';
import { GOLD, type Look, type Part } from './look.ts';
import { paint } from './paint.ts';
import { PRINTS } from './prints.ts';

/** As a share of the cloth's size. */
const PIN_RADIUS = 0.004;

export function drawCloth(cloth: Cloth, { print = 'gingham', isPrintedFromAbove, rubber }: Look, number: number): Part {
  // The engine refreshes these arrays in place, as the cloth moves and tears, so they serve as the buffers.
  const position = new BufferAttribute(cloth.positions, 3).setUsage(DynamicDrawUsage);
  const normal = new BufferAttribute(cloth.normals, 3).setUsage(DynamicDrawUsage);
  const index = new BufferAttribute(cloth.indices, 1).setUsage(DynamicDrawUsage);
  const geometry = new BufferGeometry()
    .setAttribute('position', position)
    .setAttribute('normal', normal)
    .setAttribute('uv', new BufferAttribute(projectPrint(cloth.positions, isPrintedFromAbove), 2))
    .setIndex(index);
  const finish = rubber
    ? { color: rubber[number % rubber.length], roughness: 0.3 }
    : { map: paint(1024, PRINTS[print]), roughness: 0.75, sheen: 0.25, sheenColor: 'white', sheenRoughness: 0.5 };
  const object = new Mesh(geometry, new MeshPhysicalMaterial({ side: DoubleSide, ...finish }));
  object.castShadow = object.receiveShadow = true;

  const update = (): void => {
    position.needsUpdate = normal.needsUpdate = index.needsUpdate = true;
  };
  return { object, update };
}

/** Beads on the vertices that the scene lists in `userData.pins`, to show what holds the cloth up. */
export function drawPins(cloth: Cloth): Part {
  const pins: number[] = cloth.userData?.pins ?? [];
  const bead = new SphereGeometry(PIN_RADIUS * longestSide(cloth.positions), 8, 6);
  const object = new InstancedMesh(bead, new MeshStandardMaterial({ color: GOLD, roughness: 0.4 }), pins.length);
  const { positions } = cloth;
  const matrix = new Matrix4();
  const update = (): void => {
    for (const [i, pin] of pins.entries()) {
      object.setMatrixAt(i, matrix.setPosition(positions[3 * pin], positions[3 * pin + 1], positions[3 * pin + 2]));
    }
    object.instanceMatrix.needsUpdate = true;
  };
  return { object, update };
}

/** Texture coordinates that cast the print on the cloth from the front, or from above if it lies flat. */
function projectPrint(positions: Float32Array, isFromAbove: boolean = false): Float32Array {
  const { min, extent } = bounds(positions);
  const axes = isFromAbove || extent.y <= 0.1 * extent.z ? [0, 2] : [0, 1];
  const [start, size] = [min.toArray(), extent.toArray()];
  return Float32Array.from({ length: (2 * positions.length) / 3 }, (_, i) => {
    const axis = axes[i % 2];
    return (positions[3 * Math.floor(i / 2) + axis] - start[axis]) / (size[axis] || 1);
  });
}
