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
function fieldMaker({ type, read, write }: Kind): string {
  return [
    `(offset: number): Field<${type}> => ({\n`,
    `  get(): ${type} { return this.heap.${read}; },\n`,
    `  set(value: ${type}): void { this.heap.${write}; },\n})`,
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

function fieldsOf(record: Class): Field[] {
  return [...(record.members?.values() ?? [])]
    .flatMap((member) => fieldOf(member, record))
    .sort((a, b) => a.offset - b.offset);
}

function sharedBaseOf({ base }: Class): Class | undefined {
  return base ? (isShared(base) ? base : sharedBaseOf(base)) : undefined;
}

function recordClass(record: Class): string {
  const base = sharedBaseOf(record);
  const fields = fieldsOf(record).slice(base ? fieldsOf(base).length : 0);
  const kinds = Object.keys(KINDS);
  const names = fields.map(({ name }) => name).join(' ');
  const steps = fields.map(
    ({ kind, offset }, i) => kinds.indexOf(kind) + kinds.length * (offset - (fields[i - 1]?.offset ?? 0)),
  );
  const type = `${record.name}Record`;
  return [
    `export interface ${type} extends ${base?.name ?? 'Kernel'}Record {\n`,
    ...fields.map(declaration),
    `}\nexport const ${type}: RecordClass<${type}> = /* @__PURE__ */ recordClass(\n`,
    `  KINDS, '${names}', [${steps}]${base ? `, ${base.name}Record` : ''});\n`,
  ].join('');
}

function signature(name: string, prototype: FunctionPrototype): string {
  const [instance] = prototype.instances?.values() ?? [];
  const { parameterTypes, returnType } = instance.signature;
  const parameters = parameterTypes.map((_, i) => `${instance.getParameterName(i)}: number`);
  return `  ${name}(${parameters.join(', ')}): ${returnType.toString() === 'void' ? 'void' : 'number'};\n`;
}

function enumDeclaration(name: string, element: Enum): string {
  return `export enum ${name} { ${[...(element.members?.keys() ?? [])].join(', ')} }\n`;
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
  // A base class is the smaller, and has to come first.
  const records = ([...program.instancesByName.values()].filter(isShared) as Class[]).sort(
    (a, b) => a.nextMemoryOffset - b.nextMemoryOffset,
  );
  return [
    "import type { Coordinates } from '../../input/read.ts';\n",
    "import type { Quat } from '../../math/quat.ts';\n",
    "import type { Vec3 } from '../../math/vec3.ts';\n",
    "import { type Field, type FieldKind, type KernelRecord, type RecordClass, recordClass } from '../heap.ts';\n",
    `const KINDS: FieldKind[] = [${Object.values(KINDS).map(fieldMaker).join(', ')}];\n`,
    ...records.map(recordClass),
    ...ofKind(ElementKind.Enum).map(([name, element]) => enumDeclaration(name, element as Enum)),
    'export interface KernelExports {\n  memory: WebAssembly.Memory;\n',
    ...ofKind(ElementKind.FunctionPrototype).map(([name, element]) => signature(name, element as FunctionPrototype)),
    '}\n',
    `export const EXPORT_ORDER: string = '${order.join(' ')}';\n`,
  ].join('');
}
