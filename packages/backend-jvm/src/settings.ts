import type { SettingDeclarations } from '@callframe/ir';

export const SETTINGS = {
  class: {
    kind: 'text',
    placeholder: 'name',
    makesLibrary: true,
    description: 'make the non-static functions the methods of a Java class',
  },
} as const satisfies SettingDeclarations;
