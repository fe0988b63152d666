/**
 * Writes the TypeScript view of the kernel from the compiler's own tables, so that a layout or a signature is stated
 * once: an accessor class for each `@shared` record, and the functions and enums that `kernel/index.ts` exports.
 */
import {
  type Class,
  type Element,
  ElementKind,
  type Enum,
  type FunctionPrototype,
  type IdentifierExpression,
  type Program,
  type PropertyPrototype,
} from 'assemblyscript';
import { isForThreads } from './exports.ts';

/** A type of field, and the calls on a `Heap` that read and write one. */
interface Kind {
  type: string;
  /** What may be written, where that is more than `type`. */
  takes?: string;
  read: string;
  write: string;
}

interface Field {
  name: string;
  kind: string;
  offset: number;
}

const AT: string = 'this.address + offset';

function numberKind(method: string): Kind {
  return { type: 'number', read: `view.get${method}(${AT}, true)`, write: `view.set${method}(${AT}, value, true)` };
}

const KINDS: Record<string, Kind> = {
  f64: numberKind('Float64'),
  f32: numberKind('Float32'),
  i32: numberKind('Int32'),
  u32: numberKind('Uint32'),
  bool: { type: 'boolean', read: `view.getUint8(${AT}) === 1`, write: `view.setUint8(${AT}, +value)` },
  vector: { type: 'Vec3', takes: 'Coordinates', read: `vector(${AT})`, write: `setVector(${AT}, value)` },
  rotation: { type: 'Quat', read: `rotation(${AT})`, write: `setRotation(${AT}, value)` },
};

/** Each kind has accessors of its own, so that V8 can inline the call within them and need not box the number. */
function fieldMaker([name, { type, read, write }]: [string, Kind]): string {
  return [
    `const ${name} = (offset: number): Field<${type}> => ({\n  offset,\n`,
    `  get(): ${type} { return this.heap.${read}; },\n`,
    `  set(value: ${type}): void { this.heap.${write}; },\n});\n`,
  ].join('');
}

function fieldOf(member: Element, record: Class): Field[] {
  const field = member.kind === ElementKind.PropertyPrototype ? (member as PropertyPrototype).instance : null;
  if (!field?.isField || /__[yzw]$/.test(field.name)) return [];
  const offset = field.memoryOffset;
  if (field.name.endsWith('__x')) {
    const name = field.name.slice(0, -3);
    return [{ name, kind: record.members?.has(`${name}__w`) ? 'rotation' : 'vector', offset }];
  }
  const kind = field.type.toString();
  return kind in KINDS ? [{ name: field.name, kind, offset }] : [];
}

function isShared(element: Element): boolean {
  if (element.kind !== ElementKind.Class) return false;
  const decorators = (element as Class).prototype.decoratorNodes ?? [];
  return decorators.some((decorator) => (decorator.name as IdentifierExpression).text === 'shared');
}

function declaration({ name, kind }: Field): string {
  const { type, takes } = KINDS[kind];
  return takes ? `  get ${name}(): ${type};\n  set ${name}(value: ${takes});\n` : `  ${name}: ${type};\n`;
}

function recordClass(record: Class): string {
  const fields = [...(record.members?.values() ?? [])].flatMap((member) => fieldOf(member, record));
  const type = `${record.name}Record`;
  return [
    `export interface ${type} extends KernelRecord {\n`,
    ...fields.map(declaration),
    `}\nexport const ${type}: RecordClass<${type}> = recordClass({\n`,
    ...fields.map(({ name, kind, offset }) => `  ${name}: ${kind}(${offset}),\n`),
    '});\n',
  ].join('');
}

function signature(name: string, prototype: FunctionPrototype): string {
  const [instance] = prototype.instances?.values() ?? [];
  const { parameterTypes, returnType } = instance.signature;
  const parameters = parameterTypes.map((_, i) => `${instance.getParameterName(i)}: number`);
  return `  ${name}(${parameters.join(', ')}): ${returnType.toString() === 'void' ? 'void' : 'number'};\n`;
}

function enumObject(name: string, element: Enum): string {
  const values = [...(element.members?.keys() ?? [])].map((key, i) => `${key}: ${i}`);
  return `export const ${name} = { ${values.join(', ')} } as const;\n`;
}

function exportsOf(program: Program): [string, Element][] {
  const index = program.filesByName.get('kernel/index');
  return [index, ...(index?.exportsStar ?? [])].flatMap((file) => [...(file?.exports ?? [])]);
}

export function writeThreadBindings(program: Program): string {
  const signatures = exportsOf(program)
    .filter(([, element]) => isForThreads(element.internalName))
    .map(([name, element]) => signature(name, element as FunctionPrototype));
  return `export interface ThreadExports {\n${signatures.join('')}}\n`;
}

/** `order` has the name for each number that the module exports something under. */
export function writeBindings(program: Program, order: string[]): string {
  const exported = exportsOf(program).filter(([, element]) => !isForThreads(element.internalName));
  // The compiler would keep one of two exports with one name, and say nothing.
  const twice = exported.find(([name, element]) =>
    exported.some(([like, other]) => like === name && other !== element),
  );
  if (twice) throw new Error(`kernel/index.ts exports two things named ${twice[0]}`);
  const ofKind = (kind: ElementKind): [string, Element][] => exported.filter(([, element]) => element.kind === kind);
  return [
    "import type { Coordinates } from '../../input/read.ts';\n",
    "import type { Quat } from '../../math/quat.ts';\n",
    "import type { Vec3 } from '../../math/vec3.ts';\n",
    "import { type Field, type KernelRecord, type RecordClass, recordClass } from '../heap.ts';\n",
    ...Object.entries(KINDS).map(fieldMaker),
    ...[...program.instancesByName.values()].filter(isShared).map((record) => recordClass(record as Class)),
    ...ofKind(ElementKind.Enum).map(([name, element]) => enumObject(name, element as Enum)),
    'export interface KernelExports {\n  memory: WebAssembly.Memory;\n',
    ...ofKind(ElementKind.FunctionPrototype).map(([name, element]) => signature(name, element as FunctionPrototype)),
    '}\n',
    `export const EXPORT_ORDER = { ${order.map((name) => `${name}: 0`).join(', ')} };\n`,
  ].join('');
}
