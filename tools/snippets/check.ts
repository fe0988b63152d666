/**
 * Type-checks the `ts`, `tsx` and `js` blocks of Markdown pages against the sources. Each block is a module of its own. It is lent
 * what earlier blocks of its page declare and what `names.ts` does. A block with no imports is also lent the package's
 * exports: those of `hookean`, or of the entries that the page has imported since.
 */
import { join } from 'node:path';
import ts from 'typescript';

const ROOT: string = join(import.meta.dirname, '../..');
const NAMES: string = join(import.meta.dirname, 'names.ts');

interface Block {
  readonly page: string;
  /** The number of its fence's line in the page. */
  readonly line: number;
  readonly source: ts.SourceFile;
}

function blocksOf(page: string, text: string): Block[] {
  return [...text.matchAll(/^ *```([jt]sx?|javascript|typescript)\n(.*?)^ *```/gms)].map(
    ({ 1: language, 2: code, index }) => {
      const line = text.slice(0, index).split('\n').length;
      const path = join(ROOT, `${page.replace(/\W/g, '-')}-${line}.${language.endsWith('x') ? 'tsx' : 'ts'}`);
      return { page, line, source: ts.createSourceFile(path, code, ts.ScriptTarget.Latest) };
    },
  );
}

function identifiersIn(node: ts.Node, found: Set<string> = new Set()): Set<string> {
  if (ts.isIdentifier(node)) found.add(node.text);
  node.forEachChild((child) => void identifiersIn(child, found));
  return found;
}

/** The names that a statement, or a part of one, declares at the top level. */
function declaredBy(node: ts.Node | undefined): string[] {
  if (!node) return [];
  if (ts.isIdentifier(node)) return [node.text];
  if (ts.isVariableStatement(node)) return node.declarationList.declarations.flatMap(declaredBy);
  if (ts.isImportDeclaration(node))
    return [node.importClause?.name, node.importClause?.namedBindings].flatMap(declaredBy);
  if ('elements' in node) return (node.elements as readonly ts.Node[]).flatMap(declaredBy);
  return declaredBy((node as ts.NamedDeclaration).name);
}

function exportsOf(program: ts.Program, path: string): string[] {
  const checker = program.getTypeChecker();
  const source = program.getSourceFile(path);
  const module = source && checker.getSymbolAtLocation(source);
  return module ? checker.getExportsOfModule(module).map(({ name }) => name) : [];
}

/** The text of each block's module. What is added goes at the end, so that lines keep their numbers. */
function modulesOf(blocks: Block[], library: ts.Program, entries: Map<string, string>): Map<string, string> {
  const lendAll = (to: Map<string, string>, path: string): void => {
    for (const name of exportsOf(library, path)) to.set(name, path);
  };
  const [own, packaged] = [new Map<string, string>(), new Map<string, string>()];
  lendAll(own, NAMES);
  lendAll(packaged, entries.get('hookean') as string);
  return new Map(
    blocks.map(({ source }) => {
      const imports = source.statements.filter(ts.isImportDeclaration);
      const declared = source.statements.flatMap(declaredBy);
      const loans = [...identifiersIn(source)].flatMap((name) => {
        const from = own.get(name) ?? (imports.length === 0 ? packaged.get(name) : undefined);
        return from && !declared.includes(name) ? [`import { ${name} } from ${JSON.stringify(from)};`] : [];
      });
      for (const { moduleSpecifier } of imports) {
        const entry = entries.get((moduleSpecifier as ts.StringLiteral).text);
        if (entry) lendAll(packaged, entry);
      }
      for (const name of declared) own.set(name, source.fileName);
      return [source.fileName, `${source.text}\n${loans.join('\n')}\nexport { ${declared.join(', ')} };\n`];
    }),
  );
}

/** `pages` holds each page's text by its name. A fault reads `page:line: message`. */
export function checkSnippets(pages: ReadonlyMap<string, string>): { count: number; faults: string[] } {
  const { config } = ts.readConfigFile(join(ROOT, 'tsconfig.json'), ts.sys.readFile);
  // A `js` block cannot name the types of its parameters.
  const options = { ...ts.parseJsonConfigFileContent(config, ts.sys, ROOT).options, noImplicitAny: false };
  const entries = new Map(Object.entries(options.paths ?? {}).map(([name, [path]]) => [name, join(ROOT, path)]));
  const library = ts.createProgram([NAMES, ...entries.values()], options);

  const blocks = [...pages].map(([page, text]) => blocksOf(page, text));
  const modules = new Map(blocks.flatMap((ofPage) => [...modulesOf(ofPage, library, entries)]));
  const host = ts.createCompilerHost(options);
  const { getSourceFile } = host;
  host.fileExists = (path) => modules.has(path) || ts.sys.fileExists(path);
  host.readFile = (path) => modules.get(path) ?? ts.sys.readFile(path);
  host.getSourceFile = (path, ...rest) => library.getSourceFile(path) ?? getSourceFile(path, ...rest);
  const program = ts.createProgram([...modules.keys()], options, host);

  const faults = blocks.flat().flatMap(({ page, line, source }) => {
    const file = program.getSourceFile(source.fileName) as ts.SourceFile;
    return [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)].map((fault) => {
      const at = line + 1 + file.getLineAndCharacterOfPosition(fault.start ?? 0).line;
      return `${page}:${at}: ${ts.flattenDiagnosticMessageText(fault.messageText, '\n')}`;
    });
  });
  return { count: modules.size, faults };
}
