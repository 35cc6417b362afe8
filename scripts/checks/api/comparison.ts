/**
 * Compares a released type with today's, part by part. The compiler's own assignability will not do: it lets an optional
 * member vanish, and a method's parameter narrow. It is asked only about primitives and the platform's types.
 *
 * A break is text that starts with the path to it, such as `(options).hash is gone`.
 */
import ts from 'typescript';
import { hasParts, membersOf } from './compile.js';

/** Which way values go: into the library, whose types may then only widen, or out of it, where they may only narrow. */
type Flow = 'in' | 'out';

/** A list of names that may grow even in a result. */
interface OpenList {
  readonly was: readonly ts.Type[];
  readonly is: readonly ts.Type[];
}

const under = (path: string, breaks: string[]): string[] => breaks.map((text) => path + text);
const fewest = (lists: string[][]): string[] | undefined => lists.toSorted((a, b) => a.length - b.length)[0];
const isOptional = (symbol: ts.Symbol): boolean => Boolean(symbol.flags & ts.SymbolFlags.Optional);
const declarationOf = (parameter: ts.Symbol) => parameter.valueDeclaration as ts.ParameterDeclaration;
const hasRest = ({ parameters }: ts.Signature): boolean => parameters.some((p) => declarationOf(p).dotDotDotToken);

export class Comparison {
  /** The pairs that are being compared further up. A type that holds itself, as `Key` does, stops there. */
  private readonly open: [ts.Type, ts.Type, Flow][] = [];

  constructor(
    private readonly checker: ts.TypeChecker,
    private readonly openLists: readonly OpenList[],
  ) {}

  types(released: ts.Type, today: ts.Type, flow: Flow): string[] {
    const [was, is] = [released, today].map((type) => this.checker.getBaseConstraintOfType(type) ?? type);
    if (was === is || this.open.some(([a, b, c]) => a === was && b === is && c === flow)) return [];
    this.open.push([was, is, flow]);
    const breaks = flow === 'in' ? this.input(was, is) : this.output(was, is);
    this.open.pop();
    return [...new Set(breaks)];
  }

  private input(was: ts.Type, is: ts.Type): string[] {
    return membersOf(was).flatMap((old) => {
      const refused = () => [` no longer takes ${this.checker.typeToString(old)}`];
      if (!hasParts(old)) return this.checker.isTypeAssignableTo(old, is) ? [] : refused();
      return fewest(this.counterparts(old, is).map((now) => this.parts(old, now, 'in'))) ?? refused();
    });
  }

  private output(was: ts.Type, is: ts.Type): string[] {
    if (was.flags & (ts.TypeFlags.Void | ts.TypeFlags.Unknown)) return [];
    if (is.flags & ts.TypeFlags.Any) return [' may now be anything'];
    const gained = membersOf(is).flatMap((now) => {
      const fits = membersOf(was).some((old) => !hasParts(old) && this.checker.isTypeAssignableTo(now, old));
      if (fits || this.isNewName(now, was)) return [];
      const breaks = fewest(this.counterparts(now, was).map((old) => this.parts(old, now, 'out')));
      return breaks ?? [` may now be ${this.checker.typeToString(now)}`];
    });
    // A program that tests a result for a name or a variant stops compiling when that is gone.
    const lost = membersOf(was).filter((old) =>
      hasParts(old)
        ? this.counterparts(old, is).length === 0
        : old.isStringLiteral() && !this.checker.isTypeAssignableTo(old, is),
    );
    return [...gained, ...lost.map((old) => ` can no longer be ${this.checker.typeToString(old)}`)];
  }

  /** The members that tell a variant from the others in its union, such as `type: 'rsa'`. */
  private tagsOf(type: ts.Type): [string, ts.Type][] {
    return (hasParts(type) ? type.getProperties() : [])
      .map((member): [string, ts.Type] => [member.name, this.checker.getTypeOfSymbol(member)])
      .filter(([, tag]) => tag.isStringLiteral());
  }

  /** The members of a union that could be another version of `type`: those with parts, and with no tag against it. */
  private counterparts(type: ts.Type, union: ts.Type): ts.Type[] {
    if (!hasParts(type)) return [];
    const tags = new Map(this.tagsOf(type));
    const agrees = (other: ts.Type) => this.tagsOf(other).every(([name, tag]) => (tags.get(name) ?? tag) === tag);
    return membersOf(union).filter((other) => hasParts(other) && agrees(other));
  }

  /** Whether `now` is new in an open list that `was` draws on, or is a variant with such a name as its tag. */
  private isNewName(now: ts.Type, was: ts.Type): boolean {
    const namesOf = (type: ts.Type) => [type, ...this.tagsOf(type).map(([, tag]) => tag)];
    const released = membersOf(was).flatMap(namesOf);
    return this.openLists.some(
      (list) =>
        was.isUnion() &&
        released.some((name) => list.was.includes(name)) &&
        namesOf(now).some((name) => name.isStringLiteral() && list.is.includes(name) && !list.was.includes(name)),
    );
  }

  private parts(was: ts.Type, is: ts.Type, flow: Flow): string[] {
    const isContainer = (type: ts.Type) => this.checker.isArrayLikeType(type) || type.symbol?.name === 'Promise';
    if (isContainer(was)) return this.contents(was, is, flow);
    return [
      ...this.members(was, is, flow),
      ...this.overloads(was.getCallSignatures(), is.getCallSignatures(), flow),
      ...this.overloads(was.getConstructSignatures(), is.getConstructSignatures(), flow),
    ];
  }

  /** Arrays, tuples and promises. */
  private contents(was: ts.Type, is: ts.Type, flow: Flow): string[] {
    const [from, to] = (flow === 'in' ? [was, is] : [is, was]) as ts.TypeReference[];
    const [oldTypes, newTypes] = [was, is].map((type) => (type as ts.TypeReference).typeArguments ?? []);
    if (this.fitsShape(from, to)) return oldTypes.flatMap((old, i) => under('[]', this.types(old, newTypes[i], flow)));
    return this.checker.isTypeAssignableTo(from, to) ? [] : [` is now ${this.checker.typeToString(is)}`];
  }

  /** Whether one container would pass for another, if their contents did. */
  private fitsShape(from: ts.TypeReference, to: ts.TypeReference): boolean {
    if (!this.checker.isTupleType(from) || !this.checker.isTupleType(to))
      return from.target === to.target || (from.symbol?.name === 'Array' && this.checker.isArrayType(to));
    const [a, b] = [from.target, to.target] as ts.TupleType[];
    return a.elementFlags.join() === b.elementFlags.join() && (b.readonly || !a.readonly);
  }

  private members(was: ts.Type, is: ts.Type, flow: Flow): string[] {
    const { checker } = this;
    const byName = (type: ts.Type) => new Map(type.getProperties().map((member) => [member.escapedName, member]));
    const [before, after] = [byName(was), byName(is)];
    const changed = [...before].flatMap(([name, old]) => {
      const now = after.get(name);
      return under(`.${checker.symbolToString(old)}`, now ? this.member(old, now, flow) : [' is gone']);
    });
    const required = [...after].filter(([name, now]) => flow === 'in' && !before.has(name) && !isOptional(now));
    const indexed = checker.getIndexInfosOfType(was).flatMap(({ keyType, type }) => {
      const now = checker.getIndexInfosOfType(is).find((info) => info.keyType === keyType);
      return under('[key]', now ? this.types(type, now.type, flow) : [' is gone']);
    });
    return [...changed, ...required.map(([, { name }]) => `.${name} is new and required`), ...indexed];
  }

  private member(old: ts.Symbol, now: ts.Symbol, flow: Flow): string[] {
    const [was, is] = [old, now].map((member) => this.checker.getTypeOfSymbol(member));
    if (flow === 'out') return isOptional(now) && !isOptional(old) ? [' may now be absent'] : this.types(was, is, flow);
    if (isOptional(old) && !isOptional(now)) return [' is now required'];
    if (old.flags & ts.SymbolFlags.Method) {
      // Programs both call an exported type's methods and write their own, for which the compiler's rule holds.
      const breaks = this.types(was, is, 'out');
      return breaks.length > 0 || this.checker.isTypeAssignableTo(was, is)
        ? breaks
        : [' must now be written another way'];
    }
    // Under exactOptionalPropertyTypes, `name?: T` refuses what `name?: T | undefined` takes.
    const takesUndefined = (type: ts.Type) => membersOf(type).includes(this.checker.getUndefinedType());
    if (takesUndefined(was) && is.isUnion() && !takesUndefined(is)) return [' no longer takes undefined'];
    return this.types(was, is, flow);
  }

  /** As in a call, each released overload gets the first of today's that takes its arguments. */
  private overloads(was: readonly ts.Signature[], is: readonly ts.Signature[], flow: Flow): string[] {
    return was.flatMap((old) => {
      const refusals = is.map((now) => this.parameters(old, now, flow));
      const taking = is.filter((_, i) => refusals[i].length === 0);
      if (taking.length === 0) return fewest(refusals) ?? [' can no longer be called'];
      const result = (now: ts.Signature) => under('()', this.types(old.getReturnType(), now.getReturnType(), flow));
      const breaks = result(taking[0]);
      if (breaks.length > 0 || flow === 'in' || !this.suitsMap(old)) return breaks;
      // `map` needs some overload that suits it, but infers its result from the last.
      const stillSuits =
        taking.some((now) => this.suitsMap(now)) && (was.length > 1 || !result(is[is.length - 1]).length);
      return stillSuits ? [] : [' can no longer be passed to map; keep an overload without the new parameter'];
    });
  }

  /** `flow` is the function's own. One that comes out of the library takes its arguments in, and a callback the reverse. */
  private parameters(was: ts.Signature, is: ts.Signature, flow: Flow): string[] {
    const changed = was.parameters.flatMap(({ name }, i) => {
      if (i >= is.parameters.length && !hasRest(is)) return [`(${name}) is gone`];
      const [old, now] = [was, is].map((signature) => signature.getTypeParameterAtPosition(i));
      return under(`(${name})`, this.types(old, now, flow === 'in' ? 'out' : 'in'));
    });
    const required = flow === 'out' ? this.required(is).slice(this.required(was).length) : [];
    return [...changed, ...required.map(({ name }) => `(${name}) is now required`)];
  }

  private required({ parameters }: ts.Signature): ts.Symbol[] {
    return parameters.filter(
      (p) => !declarationOf(p).dotDotDotToken && !this.checker.isOptionalParameter(declarationOf(p)),
    );
  }

  /** `map` passes an index and the array after each element. */
  private suitsMap(signature: ts.Signature): boolean {
    const { checker } = this;
    const passed = [checker.getNumberType(), checker.getUnknownType()];
    return passed.every((type, i) => checker.isTypeAssignableTo(type, signature.getTypeParameterAtPosition(i + 1)));
  }
}
