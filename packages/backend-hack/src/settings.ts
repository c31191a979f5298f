import type { SettingDeclarations } from '@callframe/ir';

export const SETTINGS = {
  console: {
    kind: 'choice',
    choices: ['ports', 'screen'],
    description: "where C's streams go: the emulator's ports, or a stock machine's screen and keyboard",
  },
  frames: { kind: 'choice', choices: ['fixed', 'standard'], description: 'the frames of optimised machine code' },
  'owns-heap': {
    kind: 'switch',
    hidden: true,
    description: 'leave the addresses from 2048 up to the program, which manages them itself',
  },
  watched: {
    kind: 'list',
    placeholder: 'function',
    hidden: true,
    description: 'a function whose calls an emulator notices: it keeps its name, and its first argument is at ARG',
  },
} as const satisfies SettingDeclarations;
