/** Finds the expressions and the calls in a module of Binaryen's. */
import binaryen from 'assemblyscript/binaryen';

type Expression = binaryen.ExpressionRef;

export interface Call {
  expression: Expression;
  caller: binaryen.FunctionInfo;
  callee: binaryen.FunctionInfo;
  /** Of the callee, in expressions. An import has 0. */
  size: number;
}

interface WithBody {
  getBody(owner: number): Expression;
  setBody(owner: number, body: Expression): void;
}

/** Binaryen's declarations leave these out. */
export const accessors = binaryen as unknown as {
  Call: { getTarget(call: Expression): string; setTarget(call: Expression, name: string): void };
  Loop: WithBody;
  Function: WithBody;
};

const LEAVES: number[] = [binaryen.NopId, binaryen.UnreachableId, binaryen.ConstId, binaryen.LocalGetId];
/** The members of an expression that hold others. Binaryen has no walker for JavaScript. */
const PARTS: string[] =
  'children operands condition ifTrue ifFalse body value ptr left right vec shift a b c dest source size delta expected replacement'.split(
    ' ',
  );

/** The root and all that it holds. */
export function expressionsIn(root: Expression, found: Expression[] = []): Expression[] {
  if (!root) return found;
  found.push(root);
  if (LEAVES.includes(binaryen.getExpressionId(root))) return found;
  const info = binaryen.getExpressionInfo(root) as unknown as Record<string, Expression | Expression[]>;
  for (const part of PARTS.flatMap((name) => info[name] ?? [])) expressionsIn(part, found);
  return found;
}

export function functionsIn(module: binaryen.Module): binaryen.FunctionInfo[] {
  return Array.from({ length: module.getNumFunctions() }, (_, i) =>
    binaryen.getFunctionInfo(module.getFunctionByIndex(i)),
  );
}

/** Each direct call. */
export function callsIn(module: binaryen.Module): Call[] {
  const functions = functionsIn(module).map((info) => ({ info, expressions: expressionsIn(info.body) }));
  const byName = Object.fromEntries(functions.map((own) => [own.info.name, own]));
  return functions.flatMap(({ info: caller, expressions }) =>
    expressions
      .filter((expression) => binaryen.getExpressionId(expression) === binaryen.CallId)
      .map((expression) => {
        const target = byName[accessors.Call.getTarget(expression)];
        return { expression, caller, callee: target.info, size: target.expressions.length };
      }),
  );
}
