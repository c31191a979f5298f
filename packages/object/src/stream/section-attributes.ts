import { type SectionAttributes, SectionFlag, type SectionKind } from '../model/object-file.ts';

/** Says by its flags whether an object needs an executable stack. GNU ld assumes so of an object without it. */
export const STACK_NOTE = '.note.GNU-stack';

/** The kinds of section, under the names that `.section` gives them. */
export const SECTION_TYPE_NAMES: ReadonlyMap<string, SectionKind> = new Map([
  ['progbits', 'bytes'],
  ['note', 'note'],
  ['nobits', 'zeros'],
  ['init_array', 'init-array'],
  ['fini_array', 'fini-array'],
  ['preinit_array', 'preinit-array'],
  ['unwind', 'bytes'],
]);

/** The flags, under the letters that `.section` gives them. */
export const SECTION_FLAG_LETTERS: ReadonlyMap<string, SectionFlag> = new Map([
  ['a', SectionFlag.Allocate],
  ['w', SectionFlag.Write],
  ['x', SectionFlag.Execute],
  ['M', SectionFlag.Merge],
  ['S', SectionFlag.Strings],
  ['T', SectionFlag.ThreadLocal],
  ['R', SectionFlag.Retain],
  ['e', SectionFlag.Exclude],
]);

const WRITABLE = SectionFlag.Allocate | SectionFlag.Write;

/** The attributes that a section has by its name alone: `.text.f` is code, and `.bss.x` is writable zeros. */
export function impliedAttributes(name: string): SectionAttributes {
  const family = name[0] === '.' ? name.split('.', 2)[1] : '';
  switch (family) {
    case 'text':
    case 'init':
    case 'fini':
      return { kind: 'bytes', flags: SectionFlag.Allocate | SectionFlag.Execute };
    case 'rodata':
    case 'eh_frame':
      return { kind: 'bytes', flags: SectionFlag.Allocate };
    case 'data':
    case 'ctors':
    case 'dtors':
      return { kind: 'bytes', flags: WRITABLE };
    case 'bss':
      return { kind: 'zeros', flags: WRITABLE };
    case 'tdata':
      return { kind: 'bytes', flags: WRITABLE | SectionFlag.ThreadLocal };
    case 'tbss':
      return { kind: 'zeros', flags: WRITABLE | SectionFlag.ThreadLocal };
    case 'init_array':
      return { kind: 'init-array', flags: WRITABLE };
    case 'fini_array':
      return { kind: 'fini-array', flags: WRITABLE };
    case 'preinit_array':
      return { kind: 'preinit-array', flags: WRITABLE };
    default:
      return { kind: family === 'note' && name !== STACK_NOTE ? 'note' : 'bytes', flags: 0 };
  }
}
