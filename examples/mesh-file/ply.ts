import { type BufferGeometry, Group, Mesh, type Object3D } from 'three';
import { PLYLoader } from 'three/addons/loaders/PLYLoader.js';

export function readPly(bytes: ArrayBuffer): Object3D {
  const text = new TextDecoder().decode(bytes);
  const header = /^ply\s.*?end_header(\r\n|\s)/s.exec(text)?.[0];
  if (!header) throw new Error('it lacks a PLY header, which runs from "ply" to "end_header"');
  const faces = Number(/^element\s+face\s+(\d+)/m.exec(header)?.[1] ?? 0);
  // The vertices of a point cloud would otherwise be taken for triangles, three at a time.
  if (faces === 0) return new Group();

  const words = /^format\s+ascii/m.test(header) ? text.slice(header.length).trim().split(/\s+/) : undefined;
  const bad = words?.find((word) => Number.isNaN(Number(word)));
  if (bad) throw new Error(`"${bad.slice(0, 30)}" is not a number such as 1.5`);

  let geometry: BufferGeometry;
  try {
    geometry = new PLYLoader().parse(words ? text : bytes);
  } catch (error) {
    throw error instanceof RangeError ? new Error('it is cut short: its header promises more than it holds') : error;
  }

  // The loader silently skips a face of more than four corners, and stops where a text file does.
  const corners = words
    ? countCorners(header, words.length, () => 1)
    : countCorners(header, bytes.byteLength - new TextEncoder().encode(header).length, byteSize);
  const triangles = (geometry.index ?? geometry.attributes.position).count / 3;
  if (triangles < faces || (!Number.isNaN(corners) && triangles !== corners - 2 * faces)) {
    throw new Error('it is cut short, or has a face of more than four corners; export it as triangles or quads');
  }
  return new Mesh(geometry);
}

/** The corners of all faces: what is left of the body after its fixed parts. NaN if it has a second list. */
function countCorners(header: string, bodyLength: number, sizeOf: (type: string) => number): number {
  const itemSizes: number[] = [];
  let left = bodyLength;
  let count = 0;
  for (const line of header.split(/[\r\n]+/)) {
    const [keyword, type, ...rest] = line.trim().split(/\s+/);
    if (keyword === 'element') count = Number(rest[0]);
    if (keyword !== 'property') continue;
    left -= count * sizeOf(type === 'list' ? rest[0] : type);
    if (type === 'list') itemSizes.push(sizeOf(rest[1]));
  }
  return itemSizes.length === 1 ? Math.floor(left / itemSizes[0]) : Number.NaN;
}

function byteSize(type: string): number {
  if (/char|8/.test(type)) return 1;
  if (/short|16/.test(type)) return 2;
  return /double|64/.test(type) ? 8 : 4;
}
