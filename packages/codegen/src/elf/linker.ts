// A backend's work on files: assembling, writing objects, and linking.

import { type ElfObject, type ElfProcessor, type LinkInput, link, writeObject } from '@callframe/elf';
import { type Artifact, type CompileOptions, compileError, type LinkFile, type NamedFile } from '@callframe/ir';
import { type BinaryStream, completeObject, objectSymbol, SectionFlag, STACK_NOTE } from '@callframe/object';
import type { AssemblerOptions } from '@callframe/object/assembler';
import { describeAssembly } from './describe-assembly.ts';
import { exposeEntry, parseCall } from './listings.ts';
import { assemblerConstants, type LinkSettings, linkOptions } from './settings.ts';
import type { Toolchain } from './toolchain.ts';

function isAssembly({ name }: NamedFile): boolean {
  return /\.(s|asm)$/i.test(name);
}

function assemblerOptions({ name, readMember }: LinkFile, settings: LinkSettings): AssemblerOptions & { file: string } {
  const readFile = (path: string): Uint8Array | undefined =>
    settings['assembler-include'].reduce(
      (found, folder) => found ?? readMember?.(`${folder}/${path}`),
      readMember?.(path),
    );
  return { file: name, constants: assemblerConstants(settings), readFile };
}

function finishObject(stream: BinaryStream<ElfProcessor>, { 'assembler-stack': stack }: LinkSettings): ElfObject {
  const object = completeObject(stream.finish());
  if (stack === 'as-needed') return object;
  const flags = stack === 'executable' ? SectionFlag.Execute : 0;
  return {
    ...object,
    sections: object.sections.map((section) => (section.name === STACK_NOTE ? { ...section, flags } : section)),
  };
}

/** Makes objects and programs for one processor, under one choice of options. */
export class Linker {
  constructor(
    private readonly toolchain: Toolchain,
    private readonly options: CompileOptions,
    private readonly settings: LinkSettings,
  ) {}

  /** Finishes a compiled module's stream: as an object file with `emit: 'obj'`, and otherwise as a program. */
  finish(name: string, stream: BinaryStream<ElfProcessor>): Uint8Array {
    const content = finishObject(stream, this.settings);
    return this.options.emit === 'obj' ? writeObject(content) : this.linkExecutable([{ name, content }]);
  }

  /** Links objects, archives and assembly files. With `emit: 'obj'`, assembles its one input instead. */
  linkFiles(files: readonly LinkFile[]): Artifact {
    const { toolchain, settings } = this;
    const inputs = files.map((file) => this.readInput(file));
    if (this.options.emit !== 'obj') {
      return {
        kind: 'exe',
        files: [{ name: 'a.out', bytes: this.linkExecutable(this.withListingSupport(inputs, files)) }],
        get frames() {
          return files
            .filter(isAssembly)
            .flatMap((file) => describeAssembly(file, toolchain, assemblerOptions(file, settings)));
        },
      };
    }
    const content = inputs.length === 1 ? inputs[0].content : undefined;
    if (!content || !('sections' in content))
      throw compileError('invalid-input', 'an object is made from one assembly file');
    return { kind: 'obj', files: [{ name: 'a.o', bytes: writeObject(content) }], frames: [] };
  }

  private readInput(file: LinkFile): LinkInput {
    const { toolchain, settings } = this;
    const { name, memberDefining, wholeArchive, group, readMember } = file;
    if (memberDefining) return { name, content: { memberDefining } };
    if (!isAssembly(file)) return { name, content: file.bytes, wholeArchive, group, readMember };
    const stream = toolchain.createObjectStream();
    toolchain.assemble(file.bytes, stream, assemblerOptions(file, settings));
    return { name, content: finishObject(stream, settings), group };
  }

  /** Readies the listings among the inputs to run, and adds the code that they expect. `inputs[i]` was read from `files[i]`. */
  private withListingSupport(inputs: readonly LinkInput[], files: readonly LinkFile[]): LinkInput[] {
    const { toolchain, settings } = this;
    const call = settings.call === undefined ? undefined : parseCall(settings.call);
    const added: LinkInput[] = call ? [{ name: 'the call', content: toolchain.callingObject(call) }] : [];
    const readied = inputs.map((input, index) => {
      const { content } = input;
      if (!isAssembly(files[index]) || !('sections' in content)) return input;
      added.push(...(toolchain.supportFor?.(content) ?? []));
      return { ...input, content: exposeEntry(content, call) };
    });
    return [...added, ...readied];
  }

  /**
   * Links inputs with the start-up code. As with crt1.o, that code's references come before all inputs, so that an
   * archive can supply `main`. Its definitions come last, so that an archive can replace them.
   */
  private linkExecutable(inputs: readonly LinkInput[]): Uint8Array {
    const { entry = 'main' } = this.options;
    const { processor } = this.toolchain;
    const name = 'the start-up code';
    const references = [entry, 'main'].map((symbol) => objectSymbol(symbol, 'undefined', { binding: 'global' }));
    const first = { name, content: { processor, sections: [], symbols: references } };
    const last = { name, content: this.toolchain.runtimeObject(entry) };
    return link([first, ...inputs, last], { processor, ...linkOptions(this.settings) }).bytes;
  }
}
