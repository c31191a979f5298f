import { compileError, type NamedFile } from '@callframe/ir';
import { type ClassFile, printJasmin, writeJar } from '@callframe/isa-jvm';
import { INTRINSICS_PACKAGE } from './runtime/accessors.ts';

export const OUTPUTS = { exe: '.jar', asm: '.j' };

/** The system layer's record locks reflect on `FileLock`; `system/jvm/locks.c` says why. */
const LOCK_CLASS = 'java/nio/channels/FileLock';
const LOCK_PACKAGE = 'java.base/java.nio.channels';

export interface WrittenClass {
  readonly classFile: ClassFile;
  readonly bytes: Uint8Array;
}

/** A JAR, or one listing of all the classes. */
export function outputFiles(
  kind: string,
  classes: readonly WrittenClass[],
  mainClass?: string,
  level?: number,
): NamedFile[] {
  const stem = classes[0].classFile.name.replace(/.*\//, '');
  if (kind === 'asm') {
    const listing = classes.map(({ classFile }) => printJasmin(classFile)).join('\n');
    return [{ name: `${stem}.j`, bytes: new TextEncoder().encode(listing) }];
  }
  if (kind !== 'exe') throw compileError('unsupported-output', `the JVM backend emits 'exe' and 'asm', not '${kind}'`);
  const contents = new Map(classes.map(({ classFile, bytes }) => [classFile.name, bytes]));
  const opens = [INTRINSICS_PACKAGE, ...(classes.some(({ classFile }) => usesLocks(classFile)) ? [LOCK_PACKAGE] : [])];
  // CMake learns the sizes of types by searching an unoptimised program for strings, so such a JAR is not compressed.
  return [{ name: `${stem}.jar`, bytes: writeJar({ mainClass, classes: contents, opens }, level !== 0) }];
}

function usesLocks({ methods }: ClassFile): boolean {
  return methods.some(({ code }) =>
    code?.instructions.some((each) => each.form === 'member' && each.member.owner === LOCK_CLASS),
  );
}
