/** What the build's plugins need to know of a script's syntax. */
import ts from 'typescript';

/** Every node of JavaScript or TypeScript, each before those inside it. */
export function nodesOf(code: string): ts.Node[] {
  const nodes: ts.Node[] = [];
  const visit = (node: ts.Node): void => {
    nodes.push(node);
    node.forEachChild(visit);
  };
  visit(ts.createSourceFile('script.ts', code, ts.ScriptTarget.Latest, true));
  return nodes;
}

/** In `{ name }`, as an object or a pattern, one word is both a property and a variable. */
export function isShorthand({ parent }: ts.Identifier): boolean {
  if (ts.isShorthandPropertyAssignment(parent)) return true;
  if (!ts.isBindingElement(parent)) return false;
  return ts.isObjectBindingPattern(parent.parent) && !parent.propertyName && !parent.dotDotDotToken;
}

function isProperty(node: ts.Node): node is ts.Identifier {
  if (!ts.isIdentifier(node)) return false;
  const { parent } = node;
  if (ts.isBindingElement(parent) && parent.propertyName === node) return true;
  if ((parent as ts.NamedDeclaration).name !== node) return false;
  return (
    [ts.isPropertyAccessExpression, ts.isObjectLiteralElement, ts.isClassElement].some((is) => is(parent)) ||
    isShorthand(node)
  );
}

export function propertiesIn(nodes: ts.Node[]): ts.Identifier[] {
  return nodes.filter(isProperty);
}

export function stringsIn(nodes: ts.Node[]): string[] {
  return nodes.flatMap((node) => (ts.isStringLiteralLike(node) || ts.isTemplateLiteralToken(node) ? node.text : []));
}
