import type { SettingDeclarations } from '@callframe/ir';

export const SETTINGS = {
  console: {
    kind: 'choice',
    choices: ['ports', 'screen'],
    description: "where C's streams go: the emulator's ports, or a stock machine's screen and keyboard",
  },
  frames: { kind: 'choice', choices: ['fixed', 'standard'], description: 'the frames of optimised machine code' },
} as const satisfies SettingDeclarations;
