import { X86Backend } from '@callframe/codegen-x86';
import { Type } from '@callframe/ir';
import { microsoft, systemV } from './conventions.ts';

/** The backend for x86-64 Linux. */
export const x86_64: X86Backend = new X86Backend({
  name: 'x86-64',
  layout: {
    unitBits: 8,
    pointer: Type.I64,
    maxAlignment: 16,
    vaList: { kind: 'struct', fields: [Type.I32, Type.I32, Type.Ptr, Type.Ptr] },
    c: { char: Type.I8, int: Type.I32, long: Type.I64, double: Type.F64, longDouble: Type.F80 },
  },
  conventions: [systemV, microsoft],
  macros: {
    __x86_64__: '1',
    __x86_64: '1',
    __amd64__: '1',
    __amd64: '1',
    __linux__: '1',
    __linux: '1',
    __unix__: '1',
    __unix: '1',
    __ELF__: '1',
  },
});
