/** Cuts a WebAssembly module into words, and sorts them into kinds that repeat in their own ways. */

export interface Word {
  stream: string;
  bytes: Uint8Array;
}

type Range = [least: number, most: number];

export const SIZES: string = 'sizes';

const CODE_SECTION: number = 10;

const CALL: number = 0x10;
const LOCALS: Range = [0x20, 0x22];
const ACCESSES: Range = [0x28, 0x3e];
const I32_CONST: number = 0x41;
const F32_CONST: number = 0x43;
const F64_CONST: number = 0x44;
const SIMD: number = 0xfd;
/** Blocks, branches, globals, the memory's size, integers and the miscellaneous, whose operand joins the opcode. */
const WITH_SHORT_OPERAND: number[] = [0x02, 0x03, 0x04, 0x0c, 0x0d, 0x23, 0x24, 0x3f, 0x40, 0x41, 0x42, 0xfc];

// After the `SIMD` prefix.
const VECTOR_ACCESSES: Range[] = [
  [0x00, 0x0b],
  [0x5c, 0x5d],
];
const WITH_VECTOR: Range = [0x0c, 0x0d];
const WITH_LANE: Range = [0x15, 0x22];

function isWithin(value: number, [least, most]: Range): boolean {
  return value >= least && value <= most;
}

/** Apart from sizes, the words are the module's own bytes in order, so an instruction that is unknown here cannot be corrupted. */
class Cutter {
  readonly words: Word[] = [];
  readonly #module: Uint8Array;
  #start: number = 0;
  #at: number = 0;

  constructor(module: Uint8Array) {
    this.#module = module;
    this.#spell('other', 8);
    while (this.#at < module.length) this.#section();
  }

  /** Passes a number in LEB128. */
  #number(): number {
    let value = 0;
    for (let scale = 1, byte = 0x80; byte >= 0x80; scale *= 0x80) {
      byte = this.#module[this.#at++];
      value += (byte & 0x7f) * scale;
    }
    return value;
  }

  /** Makes a word of what has been passed, and `more` bytes. */
  #cut(stream: string, more: number = 0): void {
    this.#at += more;
    this.words.push({ stream, bytes: this.#module.subarray(this.#start, this.#at) });
    this.#start = this.#at;
  }

  /** Makes a word of each of those bytes. It suits what seldom comes twice, and would only fill a vocabulary. */
  #spell(stream: string, more: number = 0): void {
    const end = this.#at + more;
    for (this.#at = this.#start; this.#at < end; ) this.#cut(stream, 1);
  }

  /** The unpacker works out a function's size, and needs only its room. An empty one marks the end of the last function. */
  #cutSize(): void {
    this.words.push({ stream: SIZES, bytes: new Uint8Array(this.#at - this.#start) });
    this.#start = this.#at;
  }

  /** Makes two words of a number. Neighbouring addresses differ in their lowest byte, and have the rest in common. */
  #split(stream: string): void {
    const more = this.#at - this.#start - 1;
    this.#at = this.#start;
    this.#cut(stream, 1);
    if (more > 0) this.#cut(`high ${stream}`, more);
  }

  #section(): void {
    const id = this.#number();
    const size = this.#number();
    if (id !== CODE_SECTION) {
      this.#spell('other', size);
      return;
    }
    const functions = this.#number();
    this.#spell('other');
    for (let i = 0; i < functions; i++) {
      const end = this.#number() + this.#at;
      this.#cutSize();
      for (let numbers = 2 * this.#number(); numbers > 0; numbers--) this.#number();
      this.#spell('declarations');
      while (this.#at < end) this.#instruction();
      // An operand taken for an opcode can run over the end.
      while (this.#start > end) this.#start -= (this.words.pop() as Word).bytes.length;
      this.#at = end;
    }
    this.#cutSize();
  }

  /** Ends the opcode, and passes the number after it. */
  #operand(): void {
    this.#cut('opcodes');
    this.#number();
  }

  /** The alignment tells the size of a field, and fields of one size have offsets in common. */
  #access(): void {
    const alignment = this.#number();
    if (this.#module[this.#at] <= 4) this.#cut('opcodes', 1);
    else {
      this.#operand();
      this.#cut(`offsets ${alignment}`);
    }
  }

  #instruction(): void {
    const code = this.#module[this.#at++];
    if (code === SIMD) this.#vectorInstruction();
    else if (isWithin(code, ACCESSES)) this.#access();
    else if (isWithin(code, LOCALS)) {
      this.#operand();
      this.#cut('locals');
    } else if (code === CALL || (code === I32_CONST && this.#module[this.#at] >= 0x80)) {
      this.#operand();
      this.#split(code === CALL ? 'callees' : 'addresses');
    } else if (code === F32_CONST || code === F64_CONST) {
      this.#cut('opcodes');
      this.#cut(`floats ${code}`, code === F32_CONST ? 4 : 8);
    } else {
      if (WITH_SHORT_OPERAND.includes(code)) this.#number();
      this.#cut('opcodes');
    }
  }

  #vectorInstruction(): void {
    const code = this.#number();
    if (VECTOR_ACCESSES.some((range) => isWithin(code, range))) this.#access();
    else this.#cut('opcodes', isWithin(code, WITH_VECTOR) ? 16 : isWithin(code, WITH_LANE) ? 1 : 0);
  }
}

export function toWords(module: Uint8Array): Word[] {
  return new Cutter(module).words;
}
