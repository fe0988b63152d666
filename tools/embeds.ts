/**
 * In AssemblyScript a field of class type is a pointer. `@embed position: Vector;` asks for the record's fields to lie in
 * this one, behind a getter that gives their address.
 */
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const KERNEL: string = readdirSync('kernel', { recursive: true, encoding: 'utf8' })
  .filter((file) => file.endsWith('.ts'))
  .map((file) => readFileSync(join('kernel', file), 'utf8'))
  .join('\n');

/** The name and type of each number in a record, with those of the records inside it. */
function fieldsOf(prefix: string, type: string): [string, string][] {
  const body = new RegExp(`class ${type} \\{\n(.*?)\n\\}`, 's').exec(KERNEL)?.[1];
  if (!body) throw new Error(`@embed ${prefix}: the kernel has no class ${type}`);
  return [...body.matchAll(/^ {2}(@embed )?(\w+): (\w+);/gm)].flatMap(([, embed, name, inner]): [string, string][] =>
    embed
      ? fieldsOf(`${prefix}__${name}`, inner)
      : [[`${prefix}__${name}`, inner === 'Wide' || inner === 'Vec3' ? 'v128' : inner]],
  );
}

export function expandEmbeds(source: string): string {
  return source.replace(/@embed (\w+): (\w+);/g, (_, name: string, type: string): string => {
    const fields = fieldsOf(name, type);
    const address = `changetype<usize>(this) + offsetof<this>("${fields[0][0]}")`;
    const declarations = fields.map((field) => `${field.join(': ')}; `).join('');
    return `${declarations}@inline get ${name}(): ${type} { return changetype<${type}>(${address}); }`;
  });
}
