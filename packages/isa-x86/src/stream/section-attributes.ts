import type { SectionAttributes } from './assembly.ts';

/** ELF's section types, under the names that `.section` gives them. */
export const SECTION_TYPES = {
  progbits: 1,
  note: 7,
  nobits: 8,
  init_array: 14,
  fini_array: 15,
  preinit_array: 16,
  unwind: 0x70000001,
};

/** ELF's section flags, under the letters that `.section` gives them. */
export const SECTION_FLAGS = {
  a: 0x2,
  w: 0x1,
  x: 0x4,
  M: 0x10,
  S: 0x20,
  G: 0x200,
  T: 0x400,
  R: 0x200000,
  e: 0x80000000,
};

/** The attributes that a section has by its name alone. */
export function impliedAttributes(name: string): SectionAttributes {
  const { a, w, x, T } = SECTION_FLAGS;
  const { progbits, nobits, note } = SECTION_TYPES;
  const family = name[0] === '.' ? name.split('.', 2)[1] : '';
  switch (family) {
    case 'text':
    case 'init':
    case 'fini':
      return { type: progbits, flags: a | x };
    case 'rodata':
    case 'eh_frame':
      return { type: progbits, flags: a };
    case 'data':
      return { type: progbits, flags: a | w };
    case 'bss':
      return { type: nobits, flags: a | w };
    case 'tdata':
      return { type: progbits, flags: a | w | T };
    case 'tbss':
      return { type: nobits, flags: a | w | T };
    case 'init_array':
    case 'fini_array':
    case 'preinit_array':
      return { type: SECTION_TYPES[family], flags: a | w };
    default:
      return { type: family === 'note' && name !== STACK_NOTE ? note : progbits, flags: 0 };
  }
}

/** An object without this section makes GNU ld give the program an executable stack. */
export const STACK_NOTE = '.note.GNU-stack';
