import { type FunctionBuilder, Op, Type, type Value } from '@callframe/ir';
import { Address } from '@callframe/isa-hack';
import type { Computer } from './computer.ts';

type Body = (code: FunctionBuilder, computer: Computer, ...parameters: Value[]) => void;

/**
 * The functions of the OS that are written in IR instead of Jack, so that the optimiser and backends can see what they
 * do.
 */
export const INTRINSICS: Readonly<Partial<Record<string, Body>>> = {
  'Math.multiply': (code, _, x, y) => code.return(code.binary(Op.Mul, x, y)),

  'Math.divide': (code, _, x, y) => {
    code.if(code.compare(Op.Eq, y, 0n, Type.I16), () => {
      code.call('Sys.error', [code.constant(Type.I16, 3)]);
      code.return(code.constant(Type.I16, 0));
    });
    // -32768 / -1 wraps around in Jack, and may fault in IR.
    code.if(code.compare(Op.Eq, y, -1n, Type.I16), () => code.return(code.unary(Op.Neg, x)));
    code.return(code.binary(Op.SDiv, x, y));
  },

  // Some programs read the VM's registers and statics to get an arbitrary number. Compiled code keeps those elsewhere,
  // so such a read must not fault.
  'Memory.peek': (code, computer, address) => {
    const zero = code.constant(Type.I16, 0);
    code.if(code.compare(Op.Eq, code.binary(Op.And, address, BigInt(-Address.stack)), 0n, Type.I16), () =>
      code.return(zero),
    );
    code.return(computer.load(code, address, zero, 'element'));
  },

  'Sys.turnsPerMillisecond': (code, computer) => code.return(code.constant(Type.I16, computer.turnsPerMillisecond)),
};
