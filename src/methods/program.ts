/**
 * Programs: straight-line code over the registers and table entries of any group. A method writes them; the interpreter,
 * the cost counter and the bigint evaluator read them. The C is compiled with these numbers.
 *
 * An instruction is five words: `op | flags | table << 16`, then `to`, `a`, `b` and `c`.
 */
export const INSTRUCTION_WORDS = 5;
export const OP_MASK = 0xff;
export const TABLE_SHIFT = 16;

export const Op = {
  Identity: 0,
  Copy: 1,
  Square: 2,
  Multiply: 3,
  Invert: 4,
  Pick: 5,
  Place: 6,
  Store: 7,
  Finish: 8,
  // The four that read a table come last.
  LoadEntry: 9,
  MultiplyEntry: 10,
  LoadScan: 11,
  MultiplyScan: 12,
} as const;

export const Flag = {
  /** On an entry: use its inverse. On a scan: the digit may be negative. Only in a signed table. */
  Signed: 1 << 8,
  /**
   * Take as factors the entries of consecutive instructions with this flag, and the register before them. For any
   * exponent, no product of some of these factors or their inverses is the identity, provided that the base has a prime
   * order above 2^(exponentBits - 1). So however they are grouped, a curve may use a cheaper addition. That leaves the
   * register in other coordinates, so it must not be picked or placed afterwards.
   */
  Distinct: 1 << 9,
  /**
   * The exponent is public. A scan then reads only the entry that it needs, and a curve, whose bases are public, may branch on
   * its values.
   */
  Public: 1 << 10,
} as const;

/** The register that holds a power's result, and the base at the start of a build. */
export const RESULT = 0;
/** The register of a variable-base program's first base. Any further bases follow it. */
export const FIRST_INPUT = 1;

/** A call of a C recoder, `recode_<recoder>(digits, exponent, exponentBits, ...parameters)`. */
export interface Recoding {
  readonly recoder: string;
  /** The C function's name, which is kept because joining it for each call would be slow. */
  readonly exported: `recode_${string}`;
  readonly exponentBits: number;
  readonly parameters: readonly number[];
  /** Where its digits start among the program's. */
  readonly firstDigit: number;
}

export class Program {
  code = new Int32Array(64 * INSTRUCTION_WORDS);
  /** The number of instructions. */
  length = 0;
  /** The number of instructions that read a table. */
  lookups = 0;
  /** The most entries that one scan passes over. */
  widestRow = 0;
  inverts = false;
  registers = 1;
  digits = 0;
  /** One for each secret exponent, in order. */
  readonly recodings: Recoding[] = [];
  /** The table that the next instructions read. */
  table = 0;
  readonly #flags: number;

  constructor(variableTime = false) {
    this.#flags = variableTime ? Flag.Public : 0;
  }

  get isPublic(): boolean {
    return this.#flags !== 0;
  }

  /** Empties the program, so that a hot path can write the next one without allocating. */
  clear(): this {
    this.length = this.lookups = this.widestRow = this.digits = this.table = 0;
    this.inverts = false;
    this.registers = 1;
    if (this.recodings.length) this.recodings.length = 0;
    return this;
  }

  /** Has a C recoder turn the next secret exponent into `count` digits, and returns the number of the first. */
  recode(recoder: string, exponentBits: number, parameters: readonly number[], count: number): number {
    const firstDigit = this.digits;
    this.recodings.push({ recoder, exported: `recode_${recoder}`, exponentBits, parameters, firstDigit });
    this.digits += count;
    return firstDigit;
  }

  identity(to: number): void {
    this.#write(Op.Identity, to, 0, 0, 0);
  }

  copy(to: number, from: number): void {
    this.#write(Op.Copy, to, from, 0, 0);
  }

  /** to = from^(2^times), for times >= 1. Flag.Distinct says that a product with that flag comes next. */
  square(to: number, from: number, times = 1, flags = 0): void {
    this.#write(Op.Square | flags, to, from, times, 0);
  }

  multiply(to: number, a: number, b: number): void {
    this.#write(Op.Multiply, to, a, b, 0);
  }

  /** The interpreter reports a value with no inverse once the program has run. */
  invert(to: number, from: number): void {
    this.inverts = true;
    this.#write(Op.Invert, to, from, 0, 0);
  }

  /** to = register[first + d], where d is the value of digit number `digit` and 0 <= d < count. Reads them all. */
  pick(to: number, first: number, count: number, digit: number): void {
    this.#write(Op.Pick, to, first, count, digit);
  }

  /** register[first + d] = from, which must lie outside that range. Reads and writes them all. */
  place(from: number, first: number, count: number, digit: number): void {
    this.#write(Op.Place, from, first, count, digit);
  }

  /** table[entry] = from, once finished. A program that stores must read no table. */
  store(from: number, entry: number): void {
    this.#write(Op.Store, from, entry, 0, 0);
  }

  /** Brings everything stored so far to the form of entries. Whoever runs a program that stores ends it with this. */
  finish(): void {
    this.#write(Op.Finish, 0, 0, 0, 0);
  }

  /** to = table[entry], at a public position. */
  loadEntry(to: number, entry: number, flags = 0): void {
    this.#write(Op.LoadEntry | flags, to, entry, 0, 0);
  }

  /** to *= table[entry], at a public position. */
  multiplyEntry(to: number, entry: number, flags = 0): void {
    this.#write(Op.MultiplyEntry | flags, to, entry, 0, 0);
  }

  /**
   * Reads the whole row of `count` entries. With d the value of digit number `digit`: to = table[row + |d| - 1],
   * inverted if d < 0, and the identity if d = 0. So the identity is never stored.
   */
  loadScan(to: number, row: number, count: number, digit: number, flags = 0): void {
    this.#write(Op.LoadScan | flags, to, row, count, digit);
  }

  /** to *= what loadScan would load. */
  multiplyScan(to: number, row: number, count: number, digit: number, flags = 0): void {
    this.#write(Op.MultiplyScan | flags, to, row, count, digit);
  }

  /** A register is counted when it is first written, which comes before any read. */
  #write(op: number, to: number, a: number, b: number, c: number): void {
    const at = INSTRUCTION_WORDS * this.length++;
    if (at === this.code.length) {
      const longer = new Int32Array(2 * at);
      longer.set(this.code);
      this.code = longer;
    }
    const code = this.code;
    code[at] = op | this.#flags | (this.table << TABLE_SHIFT);
    code[at + 1] = to;
    code[at + 2] = a;
    code[at + 3] = b;
    code[at + 4] = c;
    if ((op & OP_MASK) >= Op.LoadEntry) this.lookups++;
    if ((op & OP_MASK) >= Op.LoadScan && b > this.widestRow) this.widestRow = b;
    if (to >= this.registers) this.registers = to + 1;
  }
}
