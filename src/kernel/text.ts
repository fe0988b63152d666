/** A compressed module, as printable ASCII. `tools/pack.ts` writes it. */
export interface Packed {
  text: string;
  /** The bytes of a small module that reads the text. */
  unpacker: number[];
}

interface Unpacker {
  memory: WebAssembly.Memory;
  reserve(bytes: number): number;
  /** The module lies from the address that this returns to the end of what is reserved. */
  unpack(address: number): number;
}

export function unpack({ text, unpacker }: Packed): Uint8Array<ArrayBuffer> {
  const module = new WebAssembly.Module(new Uint8Array(unpacker));
  const reader = new WebAssembly.Instance(module).exports as unknown as Unpacker;
  const address = reader.reserve(text.length);
  // The text is ASCII, and some platforms have no TextEncoder.
  const bytes = new Uint8Array(reader.memory.buffer, address);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  const start = reader.unpack(address);
  return new Uint8Array(reader.memory.buffer, start, reader.reserve(0) - start);
}
