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

const VIEW_METHODS: Record<string, string> = { f64: 'Float64', f32: 'Float32', i32: 'Int32', u32: 'Uint32' };

function accessor(name: string, type: string, read: string, write: string): string {
  return `  get ${name}(): ${type} { return ${read}; }\n  set ${name}(value: ${type}) { ${write}; }\n`;
}

function fieldAccessor(member: Element, record: Class): string {
  const field = member.kind === ElementKind.PropertyPrototype ? (member as PropertyPrototype).instance : null;
  if (!field?.isField || /__[yzw]$/.test(field.name)) return '';
  const at = `this.address + ${field.memoryOffset}`;
  if (field.name.endsWith('__x')) {
    const name = field.name.slice(0, -3);
    return record.members?.has(`${name}__w`)
      ? accessor(name, 'Quat', `this.heap.rotation(${at})`, `this.heap.setRotation(${at}, value)`)
      : accessor(name, 'Vec3', `this.heap.vector(${at})`, `this.heap.setVector(${at}, value)`);
  }
  const type = field.type.toString();
  const view = 'this.heap.view';
  if (type === 'bool') {
    return accessor(field.name, 'boolean', `${view}.getUint8(${at}) === 1`, `${view}.setUint8(${at}, +value)`);
  }
  const method = VIEW_METHODS[type];
  if (!method) return '';
  return accessor(
    field.name,
    'number',
    `${view}.get${method}(${at}, true)`,
    `${view}.set${method}(${at}, value, true)`,
  );
}

function isShared(element: Element): boolean {
  if (element.kind !== ElementKind.Class) return false;
  const decorators = (element as Class).prototype.decoratorNodes ?? [];
  return decorators.some((decorator) => (decorator.name as IdentifierExpression).text === 'shared');
}

function recordClass(record: Class): string {
  const fields = [...(record.members?.values() ?? [])].map((member) => fieldAccessor(member, record)).join('');
  return `export class ${record.name}Record extends KernelRecord {\n${fields}}\n`;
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

export function writeBindings(program: Program): string {
  const index = program.filesByName.get('kernel/index');
  const exported = [index, ...(index?.exportsStar ?? [])].flatMap((file) => [...(file?.exports ?? [])]);
  const ofKind = (kind: ElementKind): [string, Element][] => exported.filter(([, element]) => element.kind === kind);
  return [
    "import type { Quat } from '../../math/quat.ts';\n",
    "import type { Vec3 } from '../../math/vec3.ts';\nimport { KernelRecord } from '../heap.ts';\n",
    ...[...program.instancesByName.values()].filter(isShared).map((record) => recordClass(record as Class)),
    ...ofKind(ElementKind.Enum).map(([name, element]) => enumObject(name, element as Enum)),
    'export interface KernelExports {\n  memory: WebAssembly.Memory;\n',
    ...ofKind(ElementKind.FunctionPrototype).map(([name, element]) => signature(name, element as FunctionPrototype)),
    '}\n',
  ].join('');
}
