// The conventions of x86-32, as gcc has them on Linux.
import type { Convention } from '@callframe/codegen-x86';

/** The System V ABI for i386. */
export const cdecl: Convention = {
  name: 'cdecl',
  integerRegisters: [],
  floatRegisters: [],
  vectorRegisters: ['xmm0', 'xmm1', 'xmm2'],
  integerResults: ['eax', 'edx'],
  floatResults: [],
  preserved: ['ebx', 'ebp', 'esi', 'edi'],
  cleanup: 'caller',
  aggregates: 'stack',
  variadics: 'stack',
  calleePopsResultAddress: true,
};

export const stdcall: Convention = { ...cdecl, name: 'stdcall', cleanup: 'callee' };

export const fastcall: Convention = {
  ...stdcall,
  name: 'fastcall',
  integerRegisters: ['ecx', 'edx'],
  calleePopsResultAddress: false,
};

export const thiscall: Convention = { ...fastcall, name: 'thiscall', integerRegisters: ['ecx'] };

/** For functions that only their own module calls, much as gcc has for `static` ones. */
export const local: Convention = {
  ...cdecl,
  name: 'local',
  integerRegisters: ['eax', 'edx', 'ecx'],
  floatRegisters: ['xmm0', 'xmm1', 'xmm2', 'xmm3'],
  floatResults: ['xmm0'],
  calleePopsResultAddress: false,
};
