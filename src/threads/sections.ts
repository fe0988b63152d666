/** Before a WebAssembly module's first section. */
export const HEADER_BYTES = 8;

export interface Section {
  id: number;
  /** In the module, with its id and its size. */
  start: number;
  end: number;
}

export function sectionsOf(binary: Uint8Array): Section[] {
  const sections: Section[] = [];
  for (let start = HEADER_BYTES; start < binary.length; ) {
    let at = start;
    let size = 0;
    // LEB128.
    for (let shift = 0; shift === 0 || binary[at] >= 0x80; shift += 7) size |= (binary[++at] & 0x7f) << shift;
    sections.push({ id: binary[start], start, end: at + 1 + size });
    start = at + 1 + size;
  }
  return sections;
}
