/** What a value is: a leaf, a block parameter, or an instruction's operation. `opcode-table.ts` describes each. */
export enum Op {
  /** Neither of these is ever seen as an operand: the first marks what is deleted, the second what is replaced. */
  Removed,
  Alias,

  Constant,
  Symbol,
  Slot,
  Parameter,

  Add,
  Sub,
  Mul,
  SMulHigh,
  UMulHigh,
  SDiv,
  UDiv,
  SRem,
  URem,
  And,
  Or,
  Xor,
  Shl,
  LShr,
  AShr,
  Rotl,
  Rotr,
  Neg,
  Not,
  Clz,
  Ctz,
  Popcount,
  ByteSwap,

  FAdd,
  FSub,
  FMul,
  FDiv,
  FNeg,
  FAbs,
  FSqrt,

  Eq,
  Ne,
  SLt,
  SGe,
  SGt,
  SLe,
  ULt,
  UGe,
  UGt,
  ULe,
  FEq,
  FNe,
  FLt,
  FLe,
  FGt,
  FGe,

  SExt,
  ZExt,
  Trunc,
  FExt,
  FTrunc,
  SToF,
  UToF,
  FToS,
  FToU,
  Bitcast,
  PtrToInt,
  IntToPtr,

  Select,
  Offset,
  SizeOf,
  Field,
  Element,
  Load,
  Store,
  Copy,
  Fill,
  Alloca,
  StackSave,
  StackRestore,

  Call,
  Result,
  VaStart,
  VaArg,
  SetJump,
  Assembly,

  Jump,
  Branch,
  Switch,
  JumpTable,
  Return,
  LongJump,
  Trap,
  Unreachable,
}

/** Marks on an instruction; they combine with `|`. */
export enum Flag {
  None = 0,
  /** A load, store, copy or fill that must happen just as written. */
  Volatile = 1,
  /** An add, sub, mul, neg or shl whose signed result the program promises to fit. */
  NoSignedWrap = 2,
  /** A call whose result the next instruction returns and that needs nothing in this frame: it may reuse the frame. */
  Tail = 4,
  /** A tail call that must reuse the frame, or be refused. */
  MustTail = 8,
}

/** True for constants and for the addresses of symbols and slots, which stand in no block and are usable in all. */
export function isLeaf(op: Op): boolean {
  return op >= Op.Constant && op <= Op.Slot;
}

/** True for the instructions that end a block. */
export function isTerminator(op: Op): boolean {
  return op >= Op.Jump;
}

/** True for integer and float comparisons. */
export function isComparison(op: Op): boolean {
  return op >= Op.Eq && op <= Op.FGe;
}

/** The comparison with the opposite answer. The ordered float comparisons have none, because of NaN. */
export function invertComparison(op: Op): Op | undefined {
  return op <= Op.FNe ? Op.Eq + ((op - Op.Eq) ^ 1) : undefined;
}

/** The comparison with the same answer when its operands change places. */
export function swapComparison(op: Op): Op {
  for (const first of [Op.SLt, Op.ULt, Op.FLt]) {
    if (op >= first && op < first + 4) return first + ((op - first) ^ 2);
  }
  return op;
}
