/**
 * One change to how a function's caller is found, named as its `.cfi_` directive is. Registers have their DWARF
 * numbers. The CFA, or canonical frame address, is the value that the stack pointer had just before the call.
 */
export type UnwindRule =
  | { readonly kind: 'def_cfa' | 'offset'; readonly register: number; readonly offset: number }
  | { readonly kind: 'def_cfa_offset'; readonly offset: number }
  | { readonly kind: 'adjust_cfa_offset'; readonly offset: number }
  | { readonly kind: 'rel_offset'; readonly register: number; readonly offset: number }
  | { readonly kind: 'def_cfa_register' | 'restore' | 'undefined' | 'same_value'; readonly register: number }
  | { readonly kind: 'register'; readonly register: number; readonly holder: number }
  | { readonly kind: 'remember_state' | 'restore_state' }
  | { readonly kind: 'escape'; readonly bytes: readonly number[] };
