import { Flag, type FunctionBuilder, Op, Type, type Value } from '@callframe/ir';

/** What a Jack program needs of the Hack computer, on a target that is one or that has to stand in for one. */
export interface Computer {
  /** How many iterations of the inner loop of `Sys.wait` take a millisecond. */
  readonly turnsPerMillisecond: number;
  /** Reads the word at `base + offset`. An array's element may be a device, and an object's field may not. */
  load(code: FunctionBuilder, base: Value, offset: Value, kind: 'element' | 'field'): Value;
  store(code: FunctionBuilder, base: Value, offset: Value, value: Value): void;
  /** Written at the start of each function of `Sys` that an emulator would watch for. */
  announce(code: FunctionBuilder, event: 'wait' | 'error' | 'halt', argument: Value): void;
  /** Writes the code for an empty endless loop. */
  hang(code: FunctionBuilder): void;
}

function pointer(code: FunctionBuilder, base: Value, offset: Value): Value {
  return code.offset(code.convert(Op.IntToPtr, Type.Ptr, base), offset);
}

/** The Hack computer itself. `Sys.wait` assumes about three million cycles a second. */
export const hackComputer: Computer = {
  turnsPerMillisecond: 500,
  load: (code, base, offset, kind) =>
    code.load(Type.I16, pointer(code, base, offset), kind === 'element' ? Flag.Volatile : Flag.None),
  store: (code, base, offset, value) => code.store(pointer(code, base, offset), value),
  announce(code: FunctionBuilder): void {
    code.fn.attributes = { inline: 'never', used: true };
  },
  hang(code: FunctionBuilder): void {
    const loop = code.addBlock();
    code.jump(loop);
    code.moveTo(loop);
    code.jump(loop);
  },
};
