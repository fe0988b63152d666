import type { Cloth, Rope, SoftBody } from 'hookean';
import type { Binding } from 'hookean/three';
import { BufferAttribute, MeshPhysicalMaterial, MeshStandardMaterial, RepeatWrapping } from 'three';
import { bounds } from '../../scenes/mesh.ts';
import { GOLD, IVORY, type Look, type Part } from './look.ts';
import { paint } from './paint.ts';
import { PRINTS } from './prints.ts';

export function drawCloth(binding: Binding, cloth: Cloth, look: Look, number: number): Part {
  const { print = 'gingham', isPrintedFromAbove, rubber } = look;
  const finish = rubber
    ? { color: rubber[number % rubber.length], roughness: 0.3 }
    : { map: paint(1024, PRINTS[print]), roughness: 0.75, sheen: 0.25, sheenColor: 'white', sheenRoughness: 0.5 };
  const object = binding.draw(cloth, new MeshPhysicalMaterial(finish));
  object.geometry.setAttribute('uv', new BufferAttribute(projectPrint(cloth.positions, isPrintedFromAbove), 2));
  return { object };
}

/** Its bands show where it stretches and slides. */
export function drawRope(binding: Binding, rope: Rope): Part {
  const map = paint(16, (context) => {
    context.fillStyle = IVORY;
    context.fillRect(0, 0, 1, 1);
    context.fillStyle = GOLD;
    context.fillRect(0, 0, 0.5, 1);
  });
  map.wrapS = RepeatWrapping;
  map.repeat.x = rope.vertexCount / 2;
  return { object: binding.draw(rope, new MeshStandardMaterial({ map, roughness: 0.6 })) };
}

export function drawSoftBody(binding: Binding, body: SoftBody, color: string): Part {
  const gloss = { roughness: 0.35, clearcoat: 0.8, clearcoatRoughness: 0.15 };
  return { object: binding.draw(body, new MeshPhysicalMaterial({ color, ...gloss })) };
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
