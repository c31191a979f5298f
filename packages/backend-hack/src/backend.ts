import type { Backend } from '@callframe/ir';
import { compile } from './compile.ts';
import { link } from './link.ts';
import { SETTINGS } from './settings.ts';
import { CAPABILITIES, LAYOUT, locate } from './target.ts';

/**
 * The backend for nand2tetris's Hack computer. It compiles whole programs. At level 2 its `asm` and `exe` outputs use
 * fixed frames, unless the setting `frames` is `standard`; `vm` is always standard VM code.
 */
export const hack: Backend = {
  name: 'hack',
  layout: LAYOUT,
  capabilities: CAPABILITIES,
  conventions: ['vm'],
  macros: { __hack__: '1', __STDC_NO_THREADS__: '1' },
  outputs: { exe: '.hack', asm: '.asm', vm: '/' },
  inputs: ['.vm', '.asm', '.hack'],
  settings: SETTINGS,
  locate,
  compile,
  link,
};
