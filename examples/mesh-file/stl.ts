import { Mesh, type Object3D } from 'three';
import { STLLoader } from 'three/addons/loaders/STLLoader.js';

/** In bytes, in a binary file. The header ends with the number of triangles. */
const HEADER = 84;
const TRIANGLE = 50;

export function readStl(bytes: ArrayBuffer): Object3D {
  if (bytes.byteLength < HEADER) throw new Error(`it has ${bytes.byteLength} bytes, too few for an STL file`);
  const promised = new DataView(bytes).getUint32(HEADER - 4, true);
  const needed = HEADER + TRIANGLE * promised;
  if (bytes.byteLength >= needed) return new Mesh(new STLLoader().parse(bytes.slice(0, needed)));

  // A binary header may start with "solid" too, but only a binary file holds zeros.
  const text = new TextDecoder().decode(bytes);
  if (!text.startsWith('solid') || text.includes('\0')) {
    throw new Error(
      `it is cut short or is not STL: its header promises ${needed} bytes, but it has ${bytes.byteLength}`,
    );
  }
  if (text.lastIndexOf('endsolid') < text.lastIndexOf('facet'))
    throw new Error('it is cut short: "endsolid" is missing');
  const comma = /vertex\s.*\d,\d.*/.exec(text);
  if (comma) throw new Error(`"${comma[0].slice(0, 60)}" has a comma; write numbers with a decimal point, as in 1.5`);

  const geometry = new STLLoader().parse(bytes);
  const corners = 3 * (text.match(/endfacet/g)?.length ?? 0);
  if (geometry.attributes.position.count !== corners) throw new Error('a facet lacks three readable vertices');
  return new Mesh(geometry);
}
