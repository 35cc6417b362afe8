/** What each wasm instruction can reveal. One that is not named here is refused, so that none escapes the trace. */

export type Leak = 'call' | 'branch' | 'address' | 'select' | 'bulk' | 'division';
export type ValueType = 'i32' | 'i64' | 'f32' | 'f64' | 'v128';

/** An operand: recorded whole, recorded as zero or not, or hidden from an observer. */
export interface Operand {
  readonly type: ValueType;
  readonly shows: 'value' | 'truth' | 'nothing';
}

export interface Observation {
  readonly leak: Leak;
  /** From the top of the stack, in the order they were pushed. */
  readonly operands: readonly Operand[];
}

const shown = (type: string): Operand => ({ type: type as ValueType, shows: 'value' });
const hidden = (type: string): Operand => ({ type: type as ValueType, shows: 'nothing' });
const CONDITION: Operand = { type: 'i32', shows: 'truth' };
const I32 = shown('i32');

/** Scalar float comparisons, minima and conversions are absent on purpose: engines compile some of them to branches. */
const SILENT = [
  /^(block|loop|else|end|br|return|call|drop|nop|unreachable)$/,
  /^(local|global)\.(get|set|tee)$/,
  /^\w+\.(const|reinterpret_\w+)$/,
  /^i(32|64)\.(add|sub|mul|and|or|xor|shl|shr_[su]|rot[lr]|clz|ctz|popcnt|eqz?|ne|[lg][te]_[su]|wrap_i64|extend\w+)$/,
  /^f64(x2)?\.(add|sub|mul|neg|abs)$/,
  /^f64\.convert_i(32_[su]|64_s)$/,
  /^f64x2\.(relaxed_n?madd|nearest|convert_low_i32x4_[su])$/,
  /^v128\.(and|andnot|or|xor|not|bitselect|any_true)$/,
  // Unlike `select`, this takes a mask for each lane, so it is a blend or a bitselect.
  /^i32x4\.relaxed_laneselect$/,
  /^[if]\d+x\d+\.(splat|extract_lane\w*|replace_lane)$/,
  /^i\d+x\d+\.(add|sub|mul|neg|abs|shl|shr_[su]|eq|ne|[lg][te]_[su]|(min|max)_[su]|all_true|bitmask|shuffle)$/,
  // These pick bytes within a register, by indices that may be secret. docs/security.md says what is assumed of them.
  /^i8x16\.(relaxed_)?swizzle$/,
  /^i\d+x\d+\.(extend|extmul|extadd|narrow|dot)_\w+$/,
];

/** What an observer learns from this instruction, or undefined if its time and its accesses depend on no operand. */
export function observe(opcode: string): Observation | undefined {
  if (SILENT.some((pattern) => pattern.test(opcode))) return undefined;
  if (opcode === 'if' || opcode === 'br_if') return { leak: 'branch', operands: [CONDITION] };
  if (opcode === 'br_table' || opcode === 'call_indirect') return { leak: 'branch', operands: [I32] };
  // An engine is free to compile a select to a branch, and V8's baseline compiler does.
  if (opcode === 'select') return { leak: 'select', operands: [CONDITION] };
  if (opcode === 'memory.copy') return { leak: 'bulk', operands: [I32, I32, I32] };
  if (opcode === 'memory.fill') return { leak: 'bulk', operands: [I32, hidden('i32'), I32] };

  const [, type, operation = ''] = /^(i32|i64|f32|f64|v128)\.(\w+)$/.exec(opcode) ?? [];
  if (/^(store|load\d+_lane)/.test(operation)) return { leak: 'address', operands: [I32, hidden(type)] };
  if (/^load/.test(operation)) return { leak: 'address', operands: [I32] };
  if (/^(div|rem)_[su]$/.test(operation)) return { leak: 'division', operands: [shown(type), shown(type)] };
  throw new Error(`unknown instruction ${opcode}: say in test/constant-time/opcodes.ts what it can reveal`);
}
