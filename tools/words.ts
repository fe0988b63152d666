/**
 * Cuts a WebAssembly module into words, and sorts them into kinds that repeat in their own ways. Most words are the module's
 * own bytes. Locals, callees and addresses say more by how lately they came than by their values, so their words are actions
 * on lists of recent values (move-to-front coding).
 */
import { HEADER_BYTES, sectionsOf } from '../src/threads/sections.ts';
import { CALL, I32_CONST, type Instruction, isWithin, LOCALS, Reader } from './instructions.ts';
import { STATIC_BASE } from './layout.ts';

export interface Word {
  stream: string;
  /** One of `ACTIONS` plus the number of a list, or 0 to write the bytes. */
  action: number;
  /** For an action, the number that it takes, lowest byte first. */
  bytes: number[];
}

export const LISTS: number = 8;

/** What `tools/unpack.as` does for a word. The first three write a value and put it at the front of the list. */
export const ACTIONS = {
  /** The value at this place in the list. */
  RECALL: 1 * LISTS,
  /** The list's last value plus this signed byte. */
  STEP: 2 * LISTS,
  /** The function's next local, which is of the list's type. */
  DECLARE: 3 * LISTS,
  /** Makes the middle of this page of 256 count as the list's last value. */
  TURN_PAGE: 4 * LISTS,
  BEGIN_FUNCTION: 5 * LISTS,
  END_FUNCTION: 6 * LISTS,
  /** Notes where a section's first item begins, or the code's size. In place of a list it has one of `MARKS`. */
  MARK: 7 * LISTS,
  STOP: 8 * LISTS,
};

/** The lists of locals come first, numbered by this less the code of their type. */
export const I32: number = 0x7f;
const LONGEST_WORD: number = 24;

const TYPE_SECTION: number = 1;
const FUNCTION_SECTION: number = 3;
const CODE_SECTION: number = 10;
const MARKS: number[] = [TYPE_SECTION, FUNCTION_SECTION, CODE_SECTION];

/** The unpacker writes sizes and counts with this many bytes, whatever their values. */
export const SIZE_BYTES: number = 3;

/** Above the static data, a constant is no address. */
const ADDRESSES: [least: number, most: number] = [STATIC_BASE, 2 ** 17];
/** Places in a list of callees or of addresses. One from further back is cheaper spelled out. */
const LONGEST_RECALL: number = 32;
/** Offsets up to this join their opcodes. */
const COMMON_OFFSET: number = 32;

/** Returns the place that the value had, or -1. */
function moveToFront(list: number[], value: number): number {
  const place = list.indexOf(value);
  if (place >= 0) list.splice(place, 1);
  list.unshift(value);
  return place;
}

interface Recent {
  stream: string;
  list: number;
  values: number[];
  /** Whether a difference from the last value is common enough for a word of its own. */
  isNear(step: number): boolean;
}

class Cutter {
  readonly words: Word[] = [];
  readonly #reader: Reader;
  readonly #callees: Recent = { stream: 'callees', list: 5, values: [], isNear: (step) => Math.abs(step) <= 8 };
  readonly #addresses: Recent = {
    stream: 'addresses',
    list: 6,
    values: [],
    isNear: (step) => step % 4 === 0 && isWithin(step, [-64, 124]),
  };
  /** The types of the parameters, for each signature. */
  #signatures: number[][] = [];
  #signatureOfFunction: number[] = [];

  constructor(module: Uint8Array) {
    this.#reader = new Reader(module);
    this.#spell(0, HEADER_BYTES);
    for (const { id, start, end } of sectionsOf(module)) this.#section(id, start, end);
    this.#act('other', ACTIONS.STOP);
  }

  #write(stream: string, bytes: Iterable<number>): void {
    const all = [...bytes];
    // Only a branch table can be too long.
    while (all.length > 0) this.words.push({ stream, action: 0, bytes: all.splice(0, LONGEST_WORD) });
  }

  #act(stream: string, action: number, value: number = 0): void {
    this.words.push({ stream, action, bytes: value > 255 ? [value & 255, value >> 8] : [value & 255] });
  }

  /** Makes a word of each byte. It suits what seldom comes twice, and would only fill a vocabulary. */
  #spell(start: number, end: number): void {
    for (const byte of this.#reader.bytes.subarray(start, end)) this.#write('other', [byte]);
  }

  #section(id: number, start: number, end: number): void {
    const reader = this.#reader;
    const numbers = (): number[] => reader.list(() => reader.number());
    reader.at = start + 1;
    reader.number();
    const countAt = reader.at;
    if (!MARKS.includes(id)) {
      this.#spell(start, end);
      return;
    }
    reader.number();
    this.#spell(start, id === CODE_SECTION ? start + 1 : reader.at);
    this.#act('other', ACTIONS.MARK + MARKS.indexOf(id));
    if (id === CODE_SECTION) {
      this.#write('other', new Uint8Array(SIZE_BYTES));
      this.#spell(countAt, reader.at);
      for (const signature of this.#signatureOfFunction) this.#function(this.#signatures[signature]);
      return;
    }
    this.#spell(reader.at, end);
    reader.at = countAt;
    if (id === FUNCTION_SECTION) this.#signatureOfFunction = numbers();
    if (id !== TYPE_SECTION) return;
    this.#signatures = reader.list(() => {
      reader.at++;
      const [parameters] = [numbers(), numbers()];
      return parameters;
    });
  }

  /** Its size and its declarations are left for the unpacker to work out, which numbers the locals as they first come. */
  #function(parameters: number[]): void {
    const reader = this.#reader;
    const end = reader.number() + reader.at;
    const types = [parameters, ...reader.list(() => new Array<number>(reader.number()).fill(reader.number()))].flat();
    const lists = Array.from({ length: LISTS }, (): number[] => []);
    for (const [local, type] of parameters.entries()) moveToFront(lists[I32 - type], local);
    this.#act('functions', ACTIONS.BEGIN_FUNCTION);
    while (reader.at < end) {
      const instruction = reader.instruction();
      const value = new Reader(instruction.operand).number();
      if (!isWithin(instruction.code, LOCALS)) {
        this.#instruction(instruction, value);
        continue;
      }
      const list = I32 - types[value];
      const place = moveToFront(lists[list], value);
      this.#write('opcodes', instruction.head);
      if (place < 0) this.#act(`new locals ${list}`, ACTIONS.DECLARE + list);
      else this.#act(`locals ${list}`, ACTIONS.RECALL + list, place);
    }
    this.#act('functions', ACTIONS.END_FUNCTION);
  }

  #instruction({ code, head, operand, alignment }: Instruction, value: number): void {
    const isCommon = alignment === undefined ? code === I32_CONST && operand.length === 1 : value <= COMMON_OFFSET;
    if (isCommon || operand.length === 0) {
      this.#write('opcodes', [...head, ...operand]);
      return;
    }
    this.#write('opcodes', head);
    const isNegative = operand[operand.length - 1] & 0x40;
    if (code === CALL) this.#recall(this.#callees, value);
    else if (code === I32_CONST && !isNegative && isWithin(value, ADDRESSES)) this.#recall(this.#addresses, value);
    // The alignment tells the size of a field, and fields of one size have offsets in common.
    else this.#write(alignment === undefined ? `constants ${code}` : `offsets ${alignment}`, operand);
  }

  #recall({ stream, list, values, isNear }: Recent, value: number): void {
    const step = value - (values[0] ?? 0);
    const place = moveToFront(values, value);
    values.splice(LONGEST_RECALL);
    if (place >= 0) this.#act(stream, ACTIONS.RECALL + list, place);
    else if (isNear(step)) this.#act(stream, ACTIONS.STEP + list, step);
    else {
      this.#act(stream, ACTIONS.TURN_PAGE + list, value >> 8);
      this.#act(`${stream} in page`, ACTIONS.STEP + list, (value & 255) - 128);
    }
  }
}

export function toWords(module: Uint8Array): Word[] {
  return new Cutter(module).words;
}
