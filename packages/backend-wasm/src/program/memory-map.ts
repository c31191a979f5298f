// The stack comes first, so that it overflows out of memory, which traps, and not into the data:
//
//   0        FIRST_ADDRESS               STACK_TOP                         memory.size
//   | unused |            <- stack grows | globals | heap grows ->         |

export const PAGE = 65_536;
/** No object lies below this, so adding a smaller displacement to a valid address's base never wraps. */
export const FIRST_ADDRESS = PAGE;
export const STACK_TOP = FIRST_ADDRESS + 8 * 2 ** 20;
export const STACK_ALIGNMENT = 16;
/** Addresses stay positive as signed integers, so a stack pointer that has run past zero is beyond the memory. */
export const MEMORY_LIMIT = 2 ** 31;

/** The module's globals. */
export enum Register {
  StackPointer,
  /** The buffer and the value of the long jump that is under way. */
  JumpBuffer,
  JumpValue,
}

export const STACK_POINTER_EXPORT = '__stack_pointer';
export const LONG_JUMP_TAG = 0;
export const WASI_MODULE = 'wasi_snapshot_preview1';
export const WASI_PREFIX = '__wasi_';
/** The system layer's way to `memory.grow`. */
export const GROW_MEMORY = '__wasm_grow_memory';

/** The first function's address. C gives 0 and 1 other meanings: null and `SIG_IGN`. */
export const FIRST_FUNCTION = 2;
