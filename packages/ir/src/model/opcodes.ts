/**
 * What a value is: a leaf, a block parameter, or an instruction's operation. `opcode-table.ts` describes each. The
 * order means nothing, so classify an operation with `hasTrait`, never by comparing it with another.
 */
export enum Op {
  /** Marks a deleted instruction. It is 0, so that `NO_VALUE` has it too. */
  Removed,
  /** Marks a replaced value. Reading an operand gives the replacement instead. */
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
  FrameAddress,
  ReturnAddress,

  Call,
  Result,
  VaStart,
  VaArg,
  SetJump,
  Assembly,
  PureAssembly,

  Jump,
  Branch,
  Switch,
  JumpTable,
  Return,
  LongJump,
  Trap,
  Unreachable,

  SAddOverflow,
  UAddOverflow,
  SSubOverflow,
  USubOverflow,
  SMulOverflow,
  UMulOverflow,

  AtomicLoad,
  AtomicStore,
  AtomicUpdate,
  CompareExchange,
  Fence,

  Try,
  Catch,
  Throw,

  Splat,
  ExtractLane,
  InsertLane,
  Shuffle,
  SMin,
  SMax,
  UMin,
  UMax,
  Abs,
  SAddSat,
  UAddSat,
  SSubSat,
  USubSat,
  UAverage,
  SWidenLow,
  SWidenHigh,
  UWidenLow,
  UWidenHigh,
  Narrow,
  DotPairs,
  SumDiffs,
  MaskedLoad,
  MaskedStore,

  Prefetch,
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
  /**
   * A tail call that must run in constant stack. Legalisation uses a loop or a trampoline where the backend cannot
   * reuse the frame.
   */
  MustTail = 8,
  /** A load or store whose address the program promises to be a multiple of its type's size. */
  Aligned = 16,
}

/** The classes that an operation belongs to; they combine with `|`. Each row of the opcode table lists its own. */
export enum Trait {
  None = 0,
  /** A constant, or the address of a symbol or slot. It stands in no block and is usable in all. */
  Leaf = 1 << 0,
  /** It stands in a block's list of instructions, as all do but leaves and block parameters. */
  Instruction = 1 << 1,

  /** It computes an integer from integers, and its result has the type of its first operand. */
  IntegerArithmetic = 1 << 2,
  /** A quotient or a remainder. */
  Division = 1 << 3,
  /** `and`, `or` and `xor`. */
  Logic = 1 << 4,
  /** `shl`, `lshr` and `ashr`. The second operand is a count, of any integer type. */
  Shift = 1 << 5,
  /** `rotl` and `rotr`, whose second operand is also a count. */
  Rotation = 1 << 6,
  /** `clz`, `ctz` and `popcount`. */
  BitCount = 1 << 7,
  /** It computes a float from floats of the same type. */
  FloatArithmetic = 1 << 8,
  /** It compares integers or pointers. */
  IntegerComparison = 1 << 9,
  FloatComparison = 1 << 10,
  /** It gives its one operand as another type. */
  Conversion = 1 << 11,
  /** A conversion between integers: `sext`, `zext` and `trunc`. */
  Resize = 1 << 12,
  /** It treats integers as signed, and has an unsigned counterpart. */
  Signed = 1 << 13,
  Unsigned = 1 << 14,
  /** Its integer operands are sizes or offsets, which are as wide as a pointer in a bound module. */
  CountsUnits = 1 << 15,

  /** It reads or writes one scalar at the address that is its first operand, and does nothing else. */
  ScalarAccess = 1 << 16,
  /** It writes a range of memory that starts at its first operand and whose size is its third: `copy` and `fill`. */
  BlockAccess = 1 << 17,
  /** It moves the stack pointer or reads it: `alloca`, `stacksave` and `stackrestore`. */
  DynamicStack = 1 << 18,

  /** It ends a block. */
  Terminator = 1 << 19,
  /** A terminator that picks one of its successors by its integer operand. */
  Conditional = 1 << 20,
  /** A terminator that leaves the function without returning, so its block is taken to be cold. */
  AbnormalExit = 1 << 21,

  /** Every backend takes it on each type that the backend holds. */
  Required = 1 << 22,
  /** Every backend takes it on the backend's widest integer. */
  RequiredOnWords = 1 << 23,

  /** It gives 1 if a sum, difference or product of its operands does not fit their type, else 0. */
  OverflowTest = 1 << 24,
  /** It orders memory between threads. Its detail is an `AtomicAccess`. */
  Atomic = 1 << 25,
  /** `bind` replaces it, so no backend or pass sees it. */
  Portable = 1 << 26,

  /** It exists only for vectors, so a backend without them never sees it. */
  Vector = 1 << 27,
  /** It makes half of a vector's lanes twice as wide. */
  Widening = 1 << 28,
}
