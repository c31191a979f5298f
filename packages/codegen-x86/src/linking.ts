// The backend's work on files: assembling, writing objects and archives, and linking.

import { type ElfObject, type LinkInput, link, writeArchive, writeObject } from '@callframe/elf';
import {
  type Artifact,
  type CompileOptions,
  compileError,
  type LinkFile,
  type NamedFile,
  readSettings,
} from '@callframe/ir';
import { type AssembleOptions, assemble, type Mode, ObjectStream, processorFor } from '@callframe/isa-x86';
import { completeObject, objectSymbol, SectionFlag, STACK_NOTE } from '@callframe/object';
import { assemblerConstants, type LinkSettings, linkOptions } from './link-settings.ts';
import { callingObject, exitProcessObject, exposeEntry, parseCall } from './listings.ts';
import { describeAssembly } from './program/describe-assembly.ts';
import { runtimeObject } from './program/runtime.ts';
import { SETTINGS } from './settings.ts';

function isAssembly({ name }: NamedFile): boolean {
  return /\.(s|asm)$/i.test(name);
}

function settingsOf(mode: Mode, options: CompileOptions): LinkSettings {
  return readSettings(processorFor(mode).name, SETTINGS, options.settings);
}

function assemblerOptions({ name, readMember }: LinkFile, settings: LinkSettings): AssembleOptions {
  const readFile = (path: string): Uint8Array | undefined =>
    settings['assembler-include'].reduce(
      (found, folder) => found ?? readMember?.(`${folder}/${path}`),
      readMember?.(path),
    );
  return { file: name, constants: assemblerConstants(settings), readFile };
}

function finishObject(stream: ObjectStream, { 'assembler-stack': stack }: LinkSettings): ElfObject {
  const object = completeObject(stream.finish());
  if (stack === 'as-needed') return object;
  const flags = stack === 'executable' ? SectionFlag.Execute : 0;
  return {
    ...object,
    sections: object.sections.map((section) => (section.name === STACK_NOTE ? { ...section, flags } : section)),
  };
}

function readInput(file: LinkFile, mode: Mode, settings: LinkSettings): LinkInput {
  const { name, memberDefining, wholeArchive, group, readMember } = file;
  if (memberDefining) return { name, content: { memberDefining } };
  if (!isAssembly(file)) return { name, content: file.bytes, wholeArchive, group, readMember };
  const stream = new ObjectStream(mode);
  assemble(file.bytes, stream, assemblerOptions(file, settings));
  return { name, content: finishObject(stream, settings), group };
}

/** Readies the listings among the inputs to run, and adds the code that they expect. `inputs[i]` was read from `files[i]`. */
function withListingSupport(
  inputs: readonly LinkInput[],
  files: readonly LinkFile[],
  mode: Mode,
  settings: LinkSettings,
): LinkInput[] {
  const call = settings.call === undefined ? undefined : parseCall(settings.call);
  const added: LinkInput[] = call ? [{ name: 'the call', content: callingObject(call, mode) }] : [];
  const readied = inputs.map((input, index) => {
    const { content } = input;
    if (!isAssembly(files[index]) || !('sections' in content)) return input;
    if (content.symbols.some(({ name, section }) => name === 'ExitProcess' && section === 'undefined'))
      added.push({ name: 'ExitProcess', content: exitProcessObject(mode) });
    return { ...input, content: exposeEntry(content, call) };
  });
  return [...added, ...readied];
}

/**
 * Links inputs with the start-up code. As with crt1.o, that code's references come before all inputs, so that an archive
 * can supply `main`. Its definitions come last, so that an archive can replace them.
 */
function linkExecutable(inputs: readonly LinkInput[], mode: Mode, options: CompileOptions): Uint8Array {
  const { entry = 'main' } = options;
  const processor = processorFor(mode);
  const name = 'the start-up code';
  const references = [entry, 'main'].map((symbol) => objectSymbol(symbol, 'undefined', { binding: 'global' }));
  const first = { name, content: { processor, sections: [], symbols: references } };
  const last = { name, content: runtimeObject(mode, entry) };
  return link([first, ...inputs, last], { processor, ...linkOptions(settingsOf(mode, options)) }).bytes;
}

/** Finishes a compiled module's stream: as an object file with `emit: 'obj'`, and otherwise as a program. */
export function finishBinary(name: string, stream: ObjectStream, options: CompileOptions): Uint8Array {
  const content = finishObject(stream, settingsOf(stream.mode, options));
  return options.emit === 'obj' ? writeObject(content) : linkExecutable([{ name, content }], stream.mode, options);
}

/** Links objects, archives and assembly files. With `emit: 'obj'`, assembles its one input instead. */
export function linkFiles(files: readonly LinkFile[], mode: Mode, options: CompileOptions): Artifact {
  const settings = settingsOf(mode, options);
  const inputs = files.map((file) => readInput(file, mode, settings));
  if (options.emit !== 'obj') {
    return {
      kind: 'exe',
      files: [
        { name: 'a.out', bytes: linkExecutable(withListingSupport(inputs, files, mode, settings), mode, options) },
      ],
      get frames() {
        return files
          .filter(isAssembly)
          .flatMap((file) => describeAssembly(file, mode, assemblerOptions(file, settings)));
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
