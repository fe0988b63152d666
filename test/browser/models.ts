// Small model files, made on the spot.

/** A square of side 1, of `cells` × `cells` quads. It is upright unless it lies flat. */
export function sheetObj(cells, isFlat = false) {
  const lines = [];
  for (let row = 0; row <= cells; row++) {
    for (let column = 0; column <= cells; column++) {
      const rise = 1 - row / cells;
      lines.push(`v ${column / cells} ${isFlat ? `0 ${rise}` : `${rise} 0`}`);
    }
  }
  for (let cell = 0; cell < cells * cells; cell++) {
    const first = 1 + cell + Math.floor(cell / cells);
    lines.push(`f ${first} ${first + cells + 1} ${first + cells + 2} ${first + 1}`);
  }
  return `${lines.join('\n')}\n`;
}

/** A closed solid with a corner on each half axis. */
export function octahedronObj() {
  const corners = ['1 0 0', '0 0 -1', '-1 0 0', '0 0 1', '0 1 0', '0 -1 0'].map((corner) => `v ${corner}`);
  const faces = [1, 2, 3, 4].flatMap((i) => [`f ${i} ${(i % 4) + 1} 5`, `f ${(i % 4) + 1} ${i} 6`]);
  return `${[...corners, ...faces].join('\n')}\n`;
}

/** The triangle (0, 0, 0), (1, 0, 0), (0, 1, 0) as a GLB file. `changes` replace parts of its JSON. */
export function triangleGlb(changes = {}) {
  const body = Buffer.from(new Float32Array([0, 0, 0, 1, 0, 0, 0, 1, 0]).buffer);
  const json = JSON.stringify({
    asset: { version: '2.0' },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, material: 0 }] }],
    materials: [{ pbrMetallicRoughness: { baseColorTexture: { index: 0 } } }],
    textures: [{ source: 0 }],
    images: [{ uri: 'missing.png' }],
    accessors: [{ bufferView: 0, componentType: 5126, count: 3, type: 'VEC3', min: [0, 0, 0], max: [1, 1, 0] }],
    bufferViews: [{ buffer: 0, byteLength: body.length }],
    buffers: [{ byteLength: body.length }],
    ...changes,
  });
  const text = Buffer.from(json.padEnd(4 * Math.ceil(json.length / 4)));
  const word = (value) => Buffer.from(new Uint32Array([value]).buffer);
  const chunks = Buffer.concat([
    word(text.length),
    Buffer.from('JSON'),
    text,
    word(body.length),
    Buffer.from('BIN\0'),
    body,
  ]);
  return Buffer.concat([Buffer.from('glTF'), word(2), word(12 + chunks.length), chunks]);
}

/** A ring of `cells` × `cells` quads, whose tube's radius is 0.4 of its own. */
export function torusObj(cells) {
  const lines = [];
  const angle = (i) => (2 * Math.PI * i) / cells;
  const vertex = (row, column) => 1 + cells * (row % cells) + (column % cells);
  for (let i = 0; i < cells * cells; i++) {
    const [around, across] = [angle(Math.floor(i / cells)), angle(i % cells)];
    const radius = 1 + 0.4 * Math.cos(across);
    lines.push(`v ${radius * Math.cos(around)} ${0.4 * Math.sin(across)} ${radius * Math.sin(around)}`);
  }
  for (let i = 0; i < cells * cells; i++) {
    const [row, column] = [Math.floor(i / cells), i % cells];
    lines.push(
      `f ${vertex(row, column)} ${vertex(row, column + 1)} ${vertex(row + 1, column + 1)} ${vertex(row + 1, column)}`,
    );
  }
  return `${lines.join('\n')}\n`;
}
