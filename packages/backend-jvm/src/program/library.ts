// Beside a library's class stands one through which Java reaches C's memory: `NameMemory` for `Name`.
import type { ClassFile } from '@callframe/isa-jvm';
import { ALLOCATION, MEMORY_ACCESS } from '../runtime/java-access.ts';
import { assembleMembers } from '../runtime/runtime.ts';
import { classOf } from './classes.ts';
import type { Symbols } from './symbols.ts';

/** It can allocate only if the module has C's `malloc` and `free`. */
export function memoryClass(symbols: Symbols): ClassFile {
  const { runtime } = symbols;
  const canAllocate =
    symbols.methodOf('malloc')?.descriptor === '(I)I' && symbols.methodOf('free')?.descriptor === '(I)V';
  const name = `${runtime.className}Memory`;
  const { methods } = assembleMembers(MEMORY_ACCESS + (canAllocate ? ALLOCATION : ''));
  return classOf(
    name,
    methods.map((method) => runtime.adopt(method, name)),
  );
}
