import { parseSync, Visitor } from 'rolldown/utils';

/**
 * Puts a statement at the start of the body of each function, `if`, loop and `catch`. It works on the syntax tree,
 * since the bundler drops the braces around a lone statement. An arrow function that is one expression has no block.
 */
export function atEachBlock(code, nextStatement) {
  const insertions = [];
  const enter = ({ type, start, end }) => {
    if (type === 'BlockStatement') insertions.push([start + 1, nextStatement()]);
    else insertions.push([start, `{ ${nextStatement()}`], [end, '}']);
  };
  const enterBody = ({ body }) => enter(body);
  const { program, errors } = parseSync('chunk.cjs', code);
  if (errors.length > 0) throw new SyntaxError(errors[0].message);
  new Visitor({
    FunctionDeclaration: enterBody,
    FunctionExpression: enterBody,
    ArrowFunctionExpression: (arrow) => arrow.expression || enterBody(arrow),
    IfStatement: ({ consequent }) => enter(consequent),
    ForStatement: enterBody,
    ForInStatement: enterBody,
    ForOfStatement: enterBody,
    WhileStatement: enterBody,
    CatchClause: enterBody,
  }).visit(program);

  insertions.sort(([a], [b]) => a - b);
  const pieces = insertions.map(([at, text], i) => code.slice(insertions[i - 1]?.[0] ?? 0, at) + text);
  return pieces.join('') + code.slice(insertions.at(-1)?.[0] ?? 0);
}
