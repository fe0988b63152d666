/** Reads as much of a WebAssembly module as `tools/words.ts` needs. */

export interface Instruction {
  /** The first byte. */
  code: number;
  /** All its bytes but the operand's. */
  head: Uint8Array;
  /** A local, a callee, a constant or an offset, which ends the instruction. Other immediates count as its head. */
  operand: Uint8Array;
  /** Of an access to memory: the logarithm of its size. */
  alignment?: number;
}

type Range = [least: number, most: number];

export const LOCALS: Range = [0x20, 0x22];
export const CALL: number = 0x10;
export const I32_CONST: number = 0x41;
export const F32_CONST: number = 0x43;
export const F64_CONST: number = 0x44;

const BRANCH_TABLE: number = 0x0e;
const CALL_INDIRECT: number = 0x11;
const ACCESSES: Range = [0x28, 0x3e];
/** Blocks, branches, globals, the memory's size, and 64-bit integers. */
const WITH_NUMBER: number[] = [0x02, 0x03, 0x04, 0x0c, 0x0d, 0x23, 0x24, 0x3f, 0x40, 0x42];

const MISCELLANEOUS: number = 0xfc;
/** How many memories `memory.copy` and `memory.fill` name. */
const MEMORIES: Record<number, number> = { 10: 2, 11: 1 };

const SIMD: number = 0xfd;
const VECTOR_ACCESSES: Range[] = [
  [0x00, 0x0b],
  [0x5c, 0x5d],
];
const WITH_VECTOR: Range = [0x0c, 0x0d];
const WITH_LANE: Range = [0x15, 0x22];
const LANE_ACCESSES: Range = [0x54, 0x5b];

const ATOMIC: number = 0xfe;
const FENCE: number = 0x03;

export function isWithin(value: number, [least, most]: Range): boolean {
  return value >= least && value <= most;
}

export class Reader {
  readonly bytes: Uint8Array;
  at: number = 0;

  constructor(bytes: Uint8Array) {
    this.bytes = bytes;
  }

  /** Unsigned, in LEB128. */
  number(): number {
    let value = 0;
    for (let scale = 1, byte = 0x80; byte >= 0x80; scale *= 0x80) {
      byte = this.bytes[this.at++];
      value += (byte & 0x7f) * scale;
    }
    return value;
  }

  /** A count, and then so many items. */
  list<T>(item: () => T): T[] {
    return Array.from({ length: this.number() }, item);
  }

  instruction(): Instruction {
    const start = this.at;
    const code = this.bytes[this.at++];
    const isAccess = isWithin(code, ACCESSES) || this.#passImmediates(code);
    const alignment = isAccess ? this.number() : undefined;
    const middle = this.at;
    if (isAccess || isWithin(code, LOCALS) || code === CALL || code === I32_CONST) this.number();
    else if (code === F32_CONST || code === F64_CONST) this.at += code === F32_CONST ? 4 : 8;
    return { code, alignment, head: this.bytes.subarray(start, middle), operand: this.bytes.subarray(middle, this.at) };
  }

  #passNumbers(count: number): void {
    for (let i = 0; i < count; i++) this.number();
  }

  /** Returns whether an alignment and an offset are left. */
  #passImmediates(code: number): boolean {
    if (WITH_NUMBER.includes(code)) this.number();
    else if (code === CALL_INDIRECT) this.#passNumbers(2);
    else if (code === BRANCH_TABLE) this.#passNumbers(this.number() + 1);
    else if (code === MISCELLANEOUS) this.#passNumbers(MEMORIES[this.number()] ?? 0);
    else if (code === ATOMIC) this.#passNumbers(this.number() === FENCE ? 1 : 2);
    else if (code === SIMD) {
      const own = this.number();
      if (isWithin(own, LANE_ACCESSES)) this.#passNumbers(3);
      else this.at += isWithin(own, WITH_VECTOR) ? 16 : isWithin(own, WITH_LANE) ? 1 : 0;
      return VECTOR_ACCESSES.some((range) => isWithin(own, range));
    }
    return false;
  }
}
