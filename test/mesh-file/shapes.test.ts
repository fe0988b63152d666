import { KHRNodeVisibility } from '@gltf-transform/extensions';
import fc from 'fast-check';
import { Quat, Vec3, World } from 'hookean';
import { describe, test } from 'vitest';
import { bounds } from '../../scenes/mesh.ts';
import { triples, volume } from '../mesh/support.ts';
import { expect } from '../support/expect.ts';
import { range, sum } from '../support/motion.ts';
import { LONG } from '../support/tags.ts';
import { gltfOf, objOf, plyOf, prism, read, U } from './support.ts';

const volumeOf = (positions) => volume(positions, range(positions.length / 3));
/** A fan over a hollow gives the right volume, since its overlaps cancel, but too much area. */
const areaOf = (positions) =>
  sum(triples(triples(positions).map(Vec3.from)).map(([a, b, c]) => b.subtract(a).cross(c.subtract(a)).length() / 2));
/** The engine refuses a dynamic mesh that is not closed. */
const bodyOf = (positions) => new World().addBody({ shape: { type: 'mesh', positions } });

describe('concave faces', () => {
  test.each([
    ['u.obj', objOf(prism(U))],
    ['u.ply', plyOf(prism(U))],
    ['little-endian.ply', plyOf(prism(U), 'binary_little_endian')],
    ['big-endian.ply', plyOf(prism(U), 'binary_big_endian')],
  ])('%s is a U of volume 7 and area 30, with nothing in its slot', async (name, contents) => {
    const positions = await read(name, contents);
    expect([volumeOf(positions), areaOf(positions)]).toEqual([7, 30]);
    const world = new World();
    world.addBody({ type: 'static', shape: { type: 'mesh', positions } });
    expect(world.raycast({ origin: [1.5, 2, 5], direction: [0, 0, -1] })).toBeNull();
  });

  test.each([0, 1, 2, 3])('a dart that starts at corner %i has its own area', async (first) => {
    const points = [
      [0, 0, 0],
      [2, 1, 0],
      [4, 0, 0],
      [2, 3, 0],
    ];
    const faces = [range(4).map((i) => (first + i) % 4)];
    expect(areaOf(await read('dart.obj', objOf({ points, faces })))).toBe(4);
  });

  test('a face with a hole, joined to its outline by a slit, leaves the hole open', async () => {
    const points = [
      [0, 0],
      [3, 0],
      [3, 3],
      [0, 3],
      [1, 1],
      [1, 2],
      [2, 2],
      [2, 1],
    ].map(([x, z]) => [x, 0, z]);
    expect(areaOf(await read('frame.obj', objOf({ points, faces: [[0, 1, 2, 3, 0, 4, 5, 6, 7, 4]] })))).toBe(8);
  });

  test('a face that is twisted over itself leaves no gap', async () => {
    const points = [
      [0, 0, 0],
      [3, 2, 0],
      [3, 0, 0.1],
      [0, 1, 0],
    ];
    expect(await read('twisted.obj', objOf({ points, faces: [[0, 1, 2, 3]] }))).toHaveLength(18);
  });

  test('an outline that crosses itself by 1 mm at any corner keeps its hollow, and its prism stays closed', async () => {
    const L = [
      [2, 1],
      [1, 1],
      [1, 2],
      [0, 2],
      [0, 0],
      [2, 0],
    ];
    for (const [outline, area] of [
      [L, 3],
      [U, 7],
    ]) {
      const { length } = outline;
      for (const corner of range(length)) {
        // Each side overshoots the corner.
        const past = (step) =>
          outline[corner].map((x, k) => x + 1e-3 * Math.sign(x - outline.at((corner + step) % length)[k]));
        const crossed = outline.toSpliced(corner, 1, past(-1), past(1));
        for (const first of range(length + 1)) {
          const solid = prism([...crossed.slice(first), ...crossed.slice(0, first)]);
          const lid = await read('lid.obj', objOf({ ...solid, faces: [solid.faces[1]] }));
          expect(areaOf(lid)).toBeWithin(3e-3, area);
          expect(bodyOf(await read('prism.obj', objOf(solid))).volume).toBeWithin(3e-3, area);
        }
      }
    }
  });

  test(
    'a bar chart stays closed at any turn, size, place and winding, with a corner at every unit of its sides',
    LONG,
    async () => {
      const angle = fc.oneof(
        fc.constantFrom(0, Math.PI / 2),
        fc.integer({ min: -314, max: 314 }).map((i) => i / 100),
      );
      const property = fc.asyncProperty(
        fc.array(fc.integer({ min: 1, max: 5 }), { minLength: 1, maxLength: 25, size: 'max' }),
        fc.tuple(angle, angle, angle),
        fc.constantFrom([1e-3, 0], [1, 0], [1e3, 0], [1, 5e6]),
        fc.nat(),
        fc.constantFrom(1, -1),
        async (heights, angles, [size, far], first, winding) => {
          const outline = range(heights.length).map((x) => [x, 0]);
          let y = 0;
          for (let x = heights.length; x >= 0; x--) {
            for (const top = heights[x - 1] ?? 0; y !== top; y += Math.sign(top - y)) outline.push([x, y]);
            if (x > 0) outline.push([x, y]);
          }
          const solid = prism(outline.map((_, i) => outline[(first + i) % outline.length]));
          const turn = Quat.fromEuler(...angles);
          const points = solid.points.map((point) => turn.rotate(point).multiply(size).add([far, 0, 0]).toArray());
          const faces = solid.faces.map((face) => (winding > 0 ? face : face.toReversed()));
          const positions = (await read('chart.obj', objOf({ points, faces }))).map(
            (x, i) => (x - (i % 3 ? 0 : far)) / size,
          );
          expect(positions.length / 9).toBe(4 * outline.length - 4);
          expect(areaOf(positions)).toBeWithin(1e-5, 2 * sum(heights) + outline.length);
          expect(volumeOf(positions)).toBeWithin(1e-5, winding * sum(heights));
          expect(bodyOf(positions).volume).toBeWithin(1e-5, sum(heights));
        },
      );
      await fc.assert(property, { seed: 1, numRuns: 150 });
    },
  );
});

describe.each([
  { packing: '' },
  { packing: '', isText: true },
  { packing: 'draco' },
  { packing: 'draco', isText: true },
  { packing: 'meshopt' },
  { packing: 'meshopt', quantized: true },
  { packing: 'meshopt', quantized: true, isText: true },
])('glTF as %j', (options) => {
  const open = async (arrange) => read(options.isText ? 'u.gltf' : 'u.glb', await gltfOf({ ...options, arrange }));

  test('is the U, moved, stretched and mirrored by its parent, and still wound outwards', async () => {
    const positions = await open(({ parent }) => parent.setTranslation([10, 0, 0]).setScale([-2, 1, 1]));
    expect(volumeOf(positions)).toBeWithin(1e-3, 14);
    expect(bodyOf(positions).volume).toBeWithin(1e-3, 14);
    expect(bounds(positions).min).toBeNear(1e-3, [4, 0, 0]);
  });

  test('has each of its instances', async () => {
    const attributes = { TRANSLATION: [0, 0, 0, 0, 0, 5, 0, 0, 9], SCALE: [1, 1, 1, 1, 1, 2, 1, -1, 1] };
    expect(volumeOf(await open(({ instance }) => instance(attributes)))).toBeWithin(1e-3, 28);
  });
});

test('meshopt is read under its Khronos name too', async () => {
  const text = await gltfOf({ packing: 'meshopt', isText: true });
  expect(volumeOf(await read('u.gltf', text.replaceAll('EXT_meshopt', 'KHR_meshopt')))).toBe(7);
});

test('a node that is hidden is no part of the shape', async () => {
  const arrange = ({ document, parent }) => {
    const hidden = document.createExtension(KHRNodeVisibility).createVisibility().setVisible(false);
    const twin = document.createNode().setMesh(parent.listChildren()[0].getMesh());
    parent.addChild(document.createNode().addChild(twin).setExtension('KHR_node_visibility', hidden));
  };
  expect(volumeOf(await read('u.glb', await gltfOf({ arrange })))).toBe(7);
});

test.each(['draco', 'meshopt'])('%s data that has been overwritten is called damaged', async (packing) => {
  const file = await gltfOf({ packing });
  await expect(read('u.glb', file.fill(7, 28 + file.readUint32LE(12)))).rejects.toThrow('it is damaged');
});
