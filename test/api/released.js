/** Reads from the releases' records what the tables of calls and errors must cover. */
import { types } from 'node:util';
import { compile, hasParts, membersOf, pathOf } from '../../scripts/checks/api/compile.js';
import { RELEASES, readRecord } from '../../scripts/checks/api/records.js';
import { releasedExports, typeText } from '../../scripts/checks/api/released-exports.js';

/** Each export of each release, with its type and the checker that the type belongs to. */
export const released = RELEASES.map(readRecord).flatMap((record) => {
  const exports = releasedExports(record);
  const text = exports.map((exported, i) => `type T${i} = ${typeText(exported, 'released:')};`).join('\n');
  const program = compile({ 'record.d.ts': record, 'types.mts': text });
  const checker = program.getTypeChecker();
  const { statements } = program.getSourceFile(pathOf('types.mts'));
  return exports.map((exported, i) => ({
    ...exported,
    checker,
    type: checker.getTypeFromTypeNode(statements[i].type),
  }));
});

export const errorCodes = released
  .filter(({ name }) => name === 'ErrorCode')
  .flatMap(({ type }) => membersOf(type).map(({ value }) => value));

/** Values that a program gets from elsewhere and passes on whole, so that their members are not options. */
const WHOLE = { Key: (value) => Object.isFrozen(value) && value?.publicKey, NodeKeyObject: types.isKeyObject };
const kindOf = (value) => Object.prototype.toString.call(value).slice(8, -1).toLowerCase();
const anyValue = [{ path: '', isIn: (value) => value !== undefined }];

/** Each option and each named value that a type allows, as its path and a test of whether a value uses it. */
function usesOf(type, checker) {
  const members = membersOf(type).filter((member) => checker.typeToString(member) !== 'undefined');
  // Every call is made with each form of Integer.
  if (members.includes(checker.getBigIntType())) return [{ path: '', isIn: (value) => typeof value === 'bigint' }];
  return members.flatMap((member) => {
    const text = checker.typeToString(member);
    const use = (isIn) => [{ path: ` as ${text}`, isIn }];
    if (WHOLE[text]) return use(WHOLE[text]);
    if (member.isStringLiteral()) return use((value) => value === member.value);
    if (text === 'true' || text === 'false') return use((value) => value === (text === 'true'));
    if (!hasParts(member)) return use((value) => kindOf(value) === text.toLowerCase().replace(/<.*/, ''));
    if (checker.isArrayLikeType(member) || member.getCallSignatures().length > 0) return anyValue;

    const options = member.getProperties().map((option) => [option.name, checker.getTypeOfSymbol(option)]);
    const tags = options.filter(([, tag]) => tag.isStringLiteral());
    const variant = tags.map(([, tag]) => `{${tag.value}}`).join('');
    return options.flatMap(([name, option]) =>
      usesOf(option, checker).map(({ path, isIn }) => ({
        path: `${variant}.${name}${path}`,
        isIn: (value) => tags.every(([key, tag]) => value?.[key] === tag.value) && isIn(value?.[name]),
      })),
    );
  });
}

/** For each released function: `path` names an argument, option or value, and `isIn` finds it in a list of arguments. */
export const uses = released.flatMap(({ name, kind, type, checker }) =>
  (kind === 'value' ? type.getCallSignatures() : []).flatMap((signature) => {
    if (signature.parameters.length === 0) return [{ name, path: `${name}()`, isIn: () => true }];
    return signature.parameters.flatMap((parameter, i) => {
      // The forms of a key are covered once, under importKey's `input`; and a trace is a result that is passed back.
      const isWhole = parameter.name === 'key' || parameter.name === 'trace';
      return (isWhole ? anyValue : usesOf(signature.getTypeParameterAtPosition(i), checker)).map(({ path, isIn }) => ({
        name,
        path: `${name}(${parameter.name})${path}`,
        isIn: (args) => isIn(args[i]),
      }));
    });
  }),
);
