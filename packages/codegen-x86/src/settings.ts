import { LINK_SETTINGS } from '@callframe/codegen/elf';
import type { SettingDeclarations, SettingsOf } from '@callframe/ir';

/** The settings of both x86 backends. */
export const SETTINGS = {
  march: {
    kind: 'text',
    placeholder: 'processor',
    description: 'the oldest processor to run on: x86-64, x86-64-v2, x86-64-v3, or a name that gcc knows',
  },
  extension: {
    kind: 'list',
    placeholder: 'name',
    description: 'use an extension of the instruction set, such as avx2, or avoid one, as with no-bmi',
  },
  syntax: { kind: 'choice', choices: ['intel', 'att'], outputs: ['asm'], description: 'the syntax of listings' },
  'debug-frames': { kind: 'switch', description: 'fill new frames with 0xCC and check the stack pointer around calls' },
  pic: { kind: 'switch', hidden: true, description: 'make position-independent code' },
  'frame-pointer': { kind: 'switch', hidden: true, description: 'keep the frame pointer in optimised code' },
  'no-red-zone': { kind: 'switch', hidden: true, description: 'keep nothing below the stack pointer' },
  'stack-clash-protection': {
    kind: 'switch',
    hidden: true,
    description: 'touch each page as the stack grows, so that no frame can skip a guard page',
  },
  'cf-protection': {
    kind: 'choice',
    choices: ['none', 'branch', 'return', 'full'],
    hidden: true,
    description: "prepare code for the processor's checks of indirect branches, of returns, or of both",
  },
  ...LINK_SETTINGS,
} as const satisfies SettingDeclarations;

export type X86Settings = SettingsOf<typeof SETTINGS>;
