// The backend's work on files: assembling, writing objects and archives, and linking.

import { completeObject, type LinkInput, link, writeArchive, writeObject } from '@callframe/elf';
import { type Artifact, type CompileOptions, compileError, type LinkFile, type NamedFile } from '@callframe/ir';
import { assemble, type Mode, ObjectStream } from '@callframe/isa-x86';
import { describeAssembly } from './program/describe-assembly.ts';
import { runtimeObject } from './program/runtime.ts';

function isAssembly({ name }: NamedFile): boolean {
  return /\.(s|asm)$/i.test(name);
}

function readInput(file: LinkFile, mode: Mode): LinkInput {
  if (file.memberDefining) return { name: file.name, content: { symbols: { get: file.memberDefining } } };
  const { name, bytes } = file;
  if (!isAssembly(file)) return { name, content: bytes };
  const stream = new ObjectStream(mode);
  assemble(bytes, stream, { file: name });
  return { name, content: completeObject(stream.finish()) };
}

function linkExecutable(inputs: readonly LinkInput[], mode: Mode, { entry = 'main' }: CompileOptions): Uint8Array {
  const runtime = { name: 'the start-up code', content: runtimeObject(mode, entry) };
  return link([...inputs, runtime], { machine: `x86-${mode}` }).bytes;
}

/** Finishes a compiled module's stream: as an object file with `emit: 'obj'`, and otherwise as a program. */
export function finishBinary(name: string, stream: ObjectStream, options: CompileOptions): Uint8Array {
  const content = completeObject(stream.finish());
  return options.emit === 'obj' ? writeObject(content) : linkExecutable([{ name, content }], stream.mode, options);
}

/** Links objects, archives and assembly files. With `emit: 'obj'`, assembles its one input instead. */
export function linkFiles(files: readonly NamedFile[], mode: Mode, options: CompileOptions): Artifact {
  const inputs = files.map((file) => readInput(file, mode));
  if (options.emit !== 'obj') {
    return {
      kind: 'exe',
      files: [{ name: 'a.out', bytes: linkExecutable(inputs, mode, options) }],
      get frames() {
        return files.filter(isAssembly).flatMap((file) => describeAssembly(file, mode));
      },
    };
  }
  const content = inputs.length === 1 ? inputs[0].content : undefined;
  if (!content || !('sections' in content))
    throw compileError('invalid-input', 'an object is made from one assembly file');
  return { kind: 'obj', files: [{ name: 'a.o', bytes: writeObject(content) }], frames: [] };
}

export function archiveObjects(objects: readonly NamedFile[]): Uint8Array {
  return writeArchive(objects);
}
