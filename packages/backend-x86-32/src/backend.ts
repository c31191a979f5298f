import { X86Backend } from '@callframe/codegen-x86';
import { Type } from '@callframe/ir';
import { cdecl, fastcall, local, stdcall, thiscall } from './conventions.ts';

/** The backend for 32-bit x86 Linux, with SSE2. */
export const x86_32: X86Backend = new X86Backend({
  name: 'x86-32',
  layout: {
    unitBits: 8,
    pointer: Type.I32,
    maxAlignment: 4,
    vaList: Type.Ptr,
    c: { char: Type.I8, int: Type.I32, long: Type.I32, double: Type.F64, longDouble: Type.F80 },
  },
  conventions: [cdecl, stdcall, fastcall, thiscall],
  privateConvention: local,
  macros: { __i386__: '1', __i386: '1', __linux__: '1', __linux: '1', __unix__: '1', __unix: '1', __ELF__: '1' },
});
