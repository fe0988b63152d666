import type { SoftBody } from 'hookean';
import { BufferAttribute, BufferGeometry, DynamicDrawUsage, Mesh, MeshPhysicalMaterial } from 'three';
import { toCreasedNormals } from 'three/addons/utils/BufferGeometryUtils.js';
import type { Part } from './look.ts';

/** rad. Faces that meet at more than this have a sharp edge between them. */
const CREASE = 1;

/** The engine's normals are smooth across every edge, which would shade a cube like a ball. These keep the creases. */
export function drawSoftBody({ positions, indices }: SoftBody, color: string): Part {
  const { vertices, triangles } = splitAtCreases(positions, indices);
  const position = new BufferAttribute(new Float32Array(3 * vertices.length), 3).setUsage(DynamicDrawUsage);
  const geometry = new BufferGeometry().setAttribute('position', position).setIndex(triangles);
  const object = new Mesh(
    geometry,
    new MeshPhysicalMaterial({ color, roughness: 0.35, clearcoat: 0.8, clearcoatRoughness: 0.15 }),
  );
  object.castShadow = object.receiveShadow = true;

  const update = (): void => {
    for (const [i, v] of vertices.entries())
      position.setXYZ(i, positions[3 * v], positions[3 * v + 1], positions[3 * v + 2]);
    position.needsUpdate = true;
    geometry.computeVertexNormals();
  };
  return { object, update };
}

/** One of the body's `vertices` for each smooth side of each point, and `triangles` that index that list. */
function splitAtCreases(positions: Float32Array, indices: Uint32Array): { vertices: number[]; triangles: number[] } {
  // three.js takes points within 0.01 as one, so it is given millimetres.
  const millimetres = new BufferAttribute(
    positions.map((value) => 1000 * value),
    3,
  );
  const whole = new BufferGeometry().setAttribute('position', millimetres).setIndex(new BufferAttribute(indices, 1));
  const { position, normal } = toCreasedNormals(whole, CREASE).attributes;

  const numbers = new Map<string, number>();
  const vertices: number[] = [];
  const triangles = Array.from(indices, (vertex, corner) => {
    const key = [position, normal].map(({ array }) => array.slice(3 * corner, 3 * corner + 3)).join();
    if (!numbers.has(key)) numbers.set(key, vertices.push(vertex) - 1);
    return numbers.get(key) as number;
  });
  return { vertices, triangles };
}
