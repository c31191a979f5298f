import type { FunctionConvention } from '@callframe/emulator-core';
import type { Mode } from '@callframe/isa-x86';
import { General } from './registers.ts';

const { Ax, Cx, Dx, Si, Di } = General;
const cdecl: FunctionConvention = { integerRegisters: [], floatRegisters: [], resultRegisters: [Ax, Dx] };

/** The conventions by which the host can call and hook functions, under the names of gcc's attributes. */
export const conventions: Readonly<Record<Mode, Record<string, FunctionConvention>>> = {
  64: {
    sysv_abi: {
      integerRegisters: [Di, Si, Dx, Cx, 8, 9],
      floatRegisters: [0, 1, 2, 3, 4, 5, 6, 7],
      resultRegisters: [Ax],
      vectorCountRegister: Ax,
    },
    ms_abi: {
      integerRegisters: [Cx, Dx, 8, 9],
      floatRegisters: [0, 1, 2, 3],
      resultRegisters: [Ax],
      isPositional: true,
      shadowSpace: 32,
    },
  },
  32: {
    cdecl,
    stdcall: { ...cdecl, calleePops: true },
    fastcall: { ...cdecl, calleePops: true, integerRegisters: [Cx, Dx] },
    thiscall: { ...cdecl, calleePops: true, integerRegisters: [Cx] },
  },
};
