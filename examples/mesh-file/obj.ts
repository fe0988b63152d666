import type { Object3D } from 'three';
import { OBJLoader } from 'three/addons/loaders/OBJLoader.js';

const NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
const CORNER = /^[+-]?\d+(\/[+-]?\d*){0,2}$/;

/** The statements that have no bearing on polygons. Any other may be a damaged vertex, whose loss shifts every index. */
const IRRELEVANT: ReadonlySet<string> = new Set(
  `vt vn vp vc l p o g s mg mtllib usemtl maplib usemap lod bevel c_interp d_interp shadow_obj trace_obj
   cstype deg bmat step curv curv2 parm end ctech stech`.split(/\s+/),
);

/**
 * `OBJLoader` is given only vertices and faces that have been checked. Left to itself it reads `1,5` as 1, a bad index
 * as NaN, and a whole object as lines or points if it holds one `l` or `p` statement.
 */
export function readObj(bytes: ArrayBuffer): Object3D {
  // Some exporters end the file with the zero that ends a C string.
  const text = new TextDecoder().decode(bytes).replace(/\0$/, '');
  if (text.includes('\0')) throw new Error('it is binary or UTF-16, but an OBJ file must be ASCII or UTF-8 text');

  const kept: string[] = [];
  let vertexCount = 0;
  for (const [line, [keyword, ...values]] of statements(text)) {
    if (IRRELEVANT.has(keyword)) continue;
    const fault = findFault(keyword, values, vertexCount);
    if (fault) throw new Error(`line ${line}: ${fault}`);
    if (keyword === 'v') vertexCount++;
    kept.push(`${keyword} ${values.join(' ')}`);
  }
  return new OBJLoader().parse(kept.join('\n'));
}

/** The number of each statement's last line and its words, without comments and with continued lines joined. */
function* statements(text: string): Generator<[number, string[]]> {
  let words: string[] = [];
  for (const [index, line] of `${text}\n`.split(/\r\n?|\n/).entries()) {
    const content = line.split('#')[0].trim();
    words.push(...(content.replace(/\\$/, '').match(/\S+/g) ?? []));
    if (content.endsWith('\\') || words.length === 0) continue;
    yield [index + 1, words];
    words = [];
  }
}

function findFault(keyword: string, values: string[], vertexCount: number): string | undefined {
  if (keyword === 'v') return vertexFault(values);
  if (keyword === 'f') return faceFault(values, vertexCount);
  if (keyword === 'surf') return 'it has a free-form surface; export it as polygons';
  return `${quote(keyword)} is not an OBJ statement; a comment starts with #`;
}

function vertexFault(values: string[]): string | undefined {
  const bad = values.find((value) => !NUMBER.test(value));
  if (bad && /^[+-]?\d+,\d/.test(bad))
    return `${quote(bad)} has a comma; write numbers with a decimal point, as in 1.5`;
  if (bad) return `${quote(bad)} is not a number`;
  if (values.length < 3) return `a vertex needs x, y and z, but this one has ${values.length} of them`;
}

function faceFault(corners: string[], vertexCount: number): string | undefined {
  for (const corner of corners) {
    if (!CORNER.test(corner)) return `${quote(corner)} is not a vertex number`;
    const vertex = Number.parseInt(corner, 10);
    if (vertex === 0) return 'a face uses vertex 0, but OBJ counts vertices from 1';
    if (Math.abs(vertex) > vertexCount) return `a face uses vertex ${vertex}, but only ${vertexCount} come before it`;
  }
  if (corners.length < 3) return `a face needs at least 3 vertices, but this one has ${corners.length}`;
}

function quote(word: string): string {
  return JSON.stringify(word.slice(0, 30));
}
