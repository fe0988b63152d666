import { readFileSync } from 'node:fs';
import { extname, join, relative } from 'node:path';
import { DocumentReflection, type NormalizedPath, type ProjectReflection } from 'typedoc';

const LANGUAGES: string[] = ['ts', 'tsx', 'js', 'html'];

/** Gives each source file that the manual links to a page, under one that stands for `examples/`. A browser would download it. */
export function addSources(project: ProjectReflection, root: string): void {
  const add = (parent: ProjectReflection | DocumentReflection, name: string, path: string): DocumentReflection => {
    const page = new DocumentReflection(name, parent, [], {});
    project.registerReflection(page, undefined, path as NormalizedPath);
    parent.addChild(page);
    return page;
  };
  const linked = [...project.files.getMediaPaths()].sort();
  const index = add(project, 'Examples', join(root, 'examples'));
  index.content.push({ kind: 'text', text: '# Examples\n\nThe programs that the manual refers to.\n' });
  for (const path of linked) {
    const language = extname(path).slice(1);
    if (!LANGUAGES.includes(language)) continue;
    const name = relative(root, path);
    const page = add(index, name, path);
    page.content.push(
      { kind: 'text', text: `# ${name}\n\n` },
      { kind: 'code', text: `\`\`\`\`${language}\n${readFileSync(path, 'utf8')}\`\`\`\`` },
    );
    index.content.push({ kind: 'text', text: '\n- ' }, { kind: 'inline-tag', tag: '@link', text: name, target: page });
  }
}
