import type { CallPlan, RegisterMachine } from '@callframe/codegen';
import { compileError, type DataLayout, isFloat, isVector, type Signature, sizeOf, Type } from '@callframe/ir';
import { dwarfNumber, View } from '@callframe/isa-aarch64';
import { CONVENTION, planCall } from './convention.ts';
import { Bank, FRAME_POINTER, LINK_REGISTER, named, STACK_POINTER, V0 } from './registers.ts';

/** The data of AAPCS64, as Linux has it. */
export const LAYOUT: DataLayout = {
  unitBits: 8,
  pointer: Type.I64,
  maxAlignment: 16,
  vaList: { kind: 'struct', fields: [Type.Ptr, Type.Ptr, Type.Ptr, Type.I32, Type.I32] },
  c: {
    char: Type.I8,
    int: Type.I32,
    long: Type.I64,
    double: Type.F64,
    longDouble: Type.F128,
    rules: [
      'unsigned-char',
      'unsigned-wchar',
      'struct-va-list',
      'aligning-padding',
      'capped-vectors',
      'memory-constraint-q',
    ],
  },
};

const plans = new WeakMap<Signature, CallPlan>();

/** The processor, as the kit sees it. */
export const MACHINE: RegisterMachine = {
  name: 'aarch64',
  layout: LAYOUT,
  word: 8,
  stackPointer: STACK_POINTER,
  framePointer: FRAME_POINTER,
  linkRegister: LINK_REGISTER,
  stackAlignment: 16,
  leafStackAlignment: 16,
  pushesArguments: false,
  instructionAlignment: 4,
  codeAlignment: 4,

  describeType(type) {
    const size = sizeOf(LAYOUT, type);
    if (!isFloat(type) && !isVector(type)) return { registerClass: Bank.General, size };
    return { registerClass: size > 8 ? Bank.Vector : Bank.Float, size };
  },
  classOf: (register) => (register < V0 ? Bank.General : Bank.Float),
  nameOf: (register) => (register === STACK_POINTER ? 'sp' : `${register < V0 ? 'x' : 'v'}${register % V0}`),
  dwarfNumberOf: (register) => dwarfNumber(named(register, register < V0 ? View.X : View.D)),
  savedSizeOf: () => 8,

  plan(signature, where) {
    const { convention = CONVENTION } = signature;
    if (convention !== CONVENTION) {
      const message = `aarch64 has no calling convention '${convention}'; it has ${CONVENTION}`;
      throw compileError('unknown-convention', message, where);
    }
    const plan = plans.get(signature) ?? planCall(LAYOUT, signature, MACHINE.describeType);
    plans.set(signature, plan);
    return plan;
  },
};
