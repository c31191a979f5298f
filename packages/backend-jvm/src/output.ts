import { compileError, type NamedFile } from '@callframe/ir';
import { type ClassFile, printJasmin, writeJar } from '@callframe/isa-jvm';

export const OUTPUTS = { exe: '.jar', asm: '.j' };

export interface WrittenClass {
  readonly classFile: ClassFile;
  readonly bytes: Uint8Array;
}

/** A JAR, or one listing of all the classes. */
export function outputFiles(kind: string, classes: readonly WrittenClass[], mainClass?: string): NamedFile[] {
  const stem = classes[0].classFile.name.replace(/.*\//, '');
  if (kind === 'asm') {
    const listing = classes.map(({ classFile }) => printJasmin(classFile)).join('\n');
    return [{ name: `${stem}.j`, bytes: new TextEncoder().encode(listing) }];
  }
  if (kind !== 'exe') throw compileError('unsupported-output', `the JVM backend emits 'exe' and 'asm', not '${kind}'`);
  const contents = new Map(classes.map(({ classFile, bytes }) => [classFile.name, bytes]));
  return [{ name: `${stem}.jar`, bytes: writeJar({ mainClass, classes: contents }) }];
}
