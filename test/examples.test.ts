import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll, describe, expect, test } from 'vitest';
import { readMeshFile } from '../examples/mesh-file/read.ts';
import { sheetObj, triangleGlb } from './browser/models.ts';
import { folder as meshes } from './mesh/files.ts';

const scratch = mkdtempSync(join(tmpdir(), 'hookean-examples-'));
afterAll(() => rmSync(scratch, { recursive: true }));

function example(name, ...args) {
  const cwd = fileURLToPath(new URL('..', import.meta.url));
  return spawnSync(process.execPath, ['--import', 'tsx', `examples/${name}.ts`, ...args], { cwd, encoding: 'utf8' });
}

function save(name, contents) {
  writeFileSync(join(scratch, name), contents);
  return join(scratch, name);
}

/** The first number on the line that starts with `label`. */
const figure = (output, label) => Number(new RegExp(`^${label}\\D+([\\d.]+)`, 'm').exec(output)?.[1]);

test.each(['projectile', 'pendulum', 'orbit', 'flag', 'rolling'])('%s agrees with the textbook within 0.1%', (name) => {
  const { status, stdout, stderr } = example(name);
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  const rows = [...stdout.matchAll(/(\S+) +(\S+) +\S+%$/gm)];
  expect(rows.length).toBeGreaterThan(0);
  for (const [row, simulated, textbook] of rows) expect(Math.abs(simulated / textbook - 1), row).toBeLessThan(0.001);
  expect(stdout).not.toContain('NaN');
});

describe('garment', () => {
  test('hangs a sheet at the given scale', () => {
    const { status, stdout } = example('garment', save('sheet.obj', sheetObj(10)), '2');
    expect(status).toBe(0);
    expect(stdout).toContain('121, of which 11 are held');
    expect(figure(stdout, 'mass')).toBeCloseTo(0.15 * 2 * 2, 3);
    expect(figure(stdout, 'stretch')).toBeLessThan(2);
    expect(figure(stdout, 'hem')).toBeGreaterThan(0.1);
  });

  test.runIf(meshes)('hangs a real blouse and skirt', () => {
    const { status, stdout } = example('garment', join(meshes, 'female_elegantsuit01.obj'), '0.1');
    expect(status).toBe(0);
    expect([figure(stdout, 'vertices'), figure(stdout, 'triangles')]).toEqual([2205, 4192]);
    expect(figure(stdout, 'stretch')).toBeLessThan(3);
    expect(figure(stdout, 'hem')).toBeGreaterThan(0.02);
  });

  test.each([
    ['no arguments', () => [], 'Usage'],
    ['a missing file', () => [join(scratch, 'absent.obj')], 'absent.obj: there is no such file'],
    ['a broken file', () => [save('broken.obj', 'v 0 0 0\nf 1 2 3')], 'broken.obj: line 2: a face uses vertex 2'],
    ['a bad scale', () => [save('small.obj', sheetObj(1)), '0,1'], 'scale is "0,1"'],
  ])('names the cause and fails, given %s', (_, args, message) => {
    const { status, stdout, stderr } = example('garment', ...args());
    expect({ status, stdout }).toEqual({ status: 1, stdout: '' });
    expect(stderr).toContain(message);
  });
});

describe('reading a model file', () => {
  const read = async (name, contents) => [
    ...(await readMeshFile(name, new Uint8Array(Buffer.from(contents)).buffer)).positions,
  ];
  const square = [0, 0, 0, 1.5, 0, 0, 1.5, 1, 0, 0, 0, 0, 1.5, 1, 0, 0, 1, 0];
  const vertices = 'v 0 0 0\nv 1.5 0 0\nv 1.5 1 0\nv 0 1 0\n';
  const obj = `${vertices}f 1 2 3 4\n`;

  const facet = (...corners) =>
    `facet normal 0 0 1\nouter loop\n${corners.map((corner) => `vertex ${corner}\n`).join('')}endloop\nendfacet\n`;
  const stl = `solid square\n${facet('0 0 0', '1.5 0 0', '1.5 1 0')}${facet('0 0 0', '1.5 1 0', '0 1 0')}endsolid\n`;
  const floats = (values) => Buffer.from(new Float32Array(values).buffer);
  const binaryStl = Buffer.concat([
    Buffer.from(`${'solid'.padEnd(80)}\x02\0\0\0`),
    ...[0, 9].flatMap((start) => [floats([0, 0, 1, ...square.slice(start, start + 9)]), Buffer.alloc(2)]),
  ]);

  const plyHeader = (format, faces) =>
    `ply\nformat ${format} 1.0\nelement vertex 4\nproperty float x\nproperty float y\nproperty float z\n` +
    `element face ${faces}\nproperty list uchar uchar vertex_indices\nend_header\n`;
  const ply = (...faces) => plyHeader('ascii', faces.length) + vertices.replaceAll('v ', '') + faces.join('\n');
  const binaryPly = (...faces) =>
    Buffer.concat([
      Buffer.from(plyHeader('binary_little_endian', faces.length)),
      floats([0, 0, 0, 1.5, 0, 0, 1.5, 1, 0, 0, 1, 0]),
      Buffer.from(faces.flat()),
    ]);

  test.each([
    ['plain.obj', obj],
    ['CAPITALS.OBJ', obj],
    ['crlf-and-bom.obj', `\ufeff${obj.replaceAll('\n', '\r\n')}`],
    ['cr.obj', obj.replaceAll('\n', '\r')],
    ['tabs.obj', obj.replaceAll(' ', '\t')],
    ['comments.obj', `# from C:\\models\\\n${obj.replaceAll('\n', ' # 1 2 3\n')}`],
    ['negative-indices.obj', `${vertices}f -4 -3 -2 -1`],
    ['continued-line.obj', `${vertices}f 1 2\\\n3 4`],
    ['uvs-and-normals.obj', `mtllib absent.mtl\n${vertices}vt 0 0\nvn 0 0 1\nf 1/1/1 2//1 3/1 4`],
    ['two-objects.obj', `${vertices}o a\nf 1 2 3\no b\nf 1 3 4`],
    ['stray-line-and-point.obj', `${obj}l 1 3\np 2`],
    ['text.stl', stl],
    ['binary.stl', binaryStl],
    ['text.ply', ply('4 0 1 2 3')],
    ['crlf.ply', ply('3 0 1 2', '3 0 2 3').replaceAll('\n', '\r\n')],
    ['binary.ply', binaryPly([4, 0, 1, 2, 3])],
  ])('%s gives the square', async (name, contents) => {
    expect(await read(name, contents)).toEqual(square);
  });

  test('a GLB file has its nested transforms applied, and needs no texture', async () => {
    const nodes = [
      { translation: [0, 0, 5], children: [1] },
      { scale: [2, 3, 1], mesh: 0 },
    ];
    expect(await read('nested.glb', triangleGlb({ nodes }))).toEqual([0, 0, 5, 2, 0, 5, 0, 3, 5]);
  });

  test.each([
    ['empty.obj', 'it is empty', ''],
    ['model.fbx', 'must end in one of .obj', obj],
    ['commas.obj', 'line 2: "1,5" has a comma', obj.replaceAll('.', ',')],
    ['short-vertex.obj', 'line 1: a vertex needs x, y and z', `v 0 0\n${obj}`],
    ['damaged-vertex.obj', 'line 1: "V" is not an OBJ statement', `V 0 0 0\n${obj}`],
    ['index-zero.obj', 'counts vertices from 1', `${vertices}f 0 1 2`],
    ['index-too-low.obj', 'line 5: a face uses vertex -5', `${vertices}f -5 1 2`],
    ['cut-short.obj', 'line 5: a face needs at least 3', `${vertices}f 1 2`],
    ['only-lines.obj', 'no faces', `${vertices}l 1 2 3`],
    ['utf-16.obj', 'UTF-16', Buffer.from(obj, 'utf16le')],
    ['commas.stl', 'has a comma', stl.replaceAll('.', ',')],
    ['cut-text.stl', 'cut short', stl.slice(0, -30)],
    ['cut-binary.stl', 'cut short', binaryStl.subarray(0, 150)],
    ['points.ply', 'no faces', ply()],
    ['commas.ply', '"1,5" is not a number', ply('4 0 1 2 3').replaceAll('1.5', '1,5')],
    ['bad-index.ply', 'a face uses vertex 7', ply('3 0 1 7')],
    ['cut-text.ply', 'cut short', ply('4 0 1 2 3', '3 0')],
    ['cut-binary.ply', 'cut short', binaryPly([4, 0, 1])],
    ['pentagon.ply', 'more than four corners', binaryPly([4, 0, 1, 2, 3], [5, 0, 1, 2, 3, 0])],
    ['text.glb', 'does not start with "glTF"', obj],
    ['cut-short.glb', 'cut short', triangleGlb().subarray(0, 100)],
    ['split.glb', 'another file, "data.bin"', triangleGlb({ buffers: [{ uri: 'data.bin', byteLength: 36 }] })],
    ['draco.glb', 'compressed', triangleGlb({ extensionsUsed: ['KHR_draco_mesh_compression'] })],
  ])('%s is refused: %s', async (name, message, contents) => {
    await expect(read(name, contents)).rejects.toThrow(message);
  });

  test.runIf(meshes).each([
    ['female_elegantsuit01.obj', 4192],
    ['spot_triangulated.obj', 5856],
    ['spot_control_mesh.obj', 372],
    ['Box.glb', 12],
    ['flag.glb', 132],
    ['character.glb', 550],
    ['idler_riser.STL', 1572],
  ])('%s has %i triangles', async (name, triangles) => {
    expect((await read(name, readFileSync(join(meshes, name)))).length).toBe(9 * triangles);
  });
});
