import type { FrameDescription } from '@callframe/ir';
import { type ClassFile, writeClass } from '@callframe/isa-jvm';

/** The line of each instruction of a class that was assembled from a file. Methods are named as the emulator names them. */
export function describeJasmin(classFile: ClassFile, file: string, isMain: boolean): FrameDescription[] {
  const { offsets } = writeClass(classFile);
  const prefix = isMain ? '' : `${classFile.name.replaceAll('/', '.')}.`;
  const methods = classFile.methods.filter(({ code }) => code);
  return methods.map((method) => {
    const isOverload = methods.find(({ name }) => name === method.name) !== method;
    const symbol = prefix + method.name + (isOverload ? method.descriptor : '');
    const lines = (method.code?.assemblyLines ?? []).map((line, index) => ({
      offset: offsets.get(method)?.[index] ?? 0,
      position: { file, line, column: 1 },
    }));
    return { function: symbol, symbol, slots: [], bodyOffset: 0, lines };
  });
}
