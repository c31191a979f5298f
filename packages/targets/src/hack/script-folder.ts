import { linkVmFiles } from '@callframe/backend-hack';
import type { ScriptEnvironment, ScriptProgram } from '@callframe/emulator-hack';
import type { FrameDescription, NamedFile } from '@callframe/ir';
import { assemble, parseHackFile, type VmFile } from '@callframe/isa-hack';
import { vmProgramOf } from './jack-to-vm.ts';
import { programInFolder } from './programs.ts';

/** The files around a test script, by paths that count from its folder. */
export interface ScriptFiles {
  read(path: string): NamedFile | undefined;
  /** The files with these endings in a folder, or undefined if the path is not a folder's. */
  list(path: string, endings: readonly string[]): NamedFile[] | undefined;
}

/**
 * The folder of a test script. With `builds`, a program that the script loads and the folder lacks is built from what
 * is there: a `.hack` file from its `.asm`, an `.asm` file from the VM code, and VM code from Jack.
 */
export class ScriptFolder implements ScriptEnvironment {
  /** The files that the loaded program came from. */
  sources: readonly string[] = [];
  private describe: () => readonly FrameDescription[] = () => [];

  constructor(
    private readonly files: ScriptFiles,
    private readonly builds: boolean,
    readonly maxSteps: number | undefined,
  ) {}

  /** The loaded program's frames, for backtraces. */
  get frames(): readonly FrameDescription[] {
    return this.describe();
  }

  read(name: string): Uint8Array | undefined {
    return this.files.read(name)?.bytes;
  }

  load(name = '.'): ScriptProgram | undefined {
    if (/\.(hack|asm)$/.test(name)) return this.machineCode(name);
    const files = this.vmCode(name);
    if (files) this.describe = () => linkVmFiles(files, 'vm').frames;
    return files && { files };
  }

  private machineCode(path: string): ScriptProgram | undefined {
    const found = this.files.read(path) ?? (this.builds ? this.files.read(path.replace(/\.hack$/, '.asm')) : undefined);
    if (found) {
      this.sources = [found.name];
      const source = { name: found.name, content: found.bytes };
      return { words: found.name.endsWith('.asm') ? assemble(source).words : parseHackFile(source) };
    }
    const code = this.builds ? this.vmCode(path.replace(/[^/\\]*$/, '.')) : undefined;
    if (!code) return undefined;
    const { files, symbols, frames } = linkVmFiles(code);
    this.describe = () => frames;
    return { words: parseHackFile({ name: path, content: files[0].bytes }), symbols };
  }

  /** A file or a folder, with the classes of the OS that it lacks. */
  private vmCode(path: string): readonly VmFile[] | undefined {
    const endings = this.builds ? ['.vm', '.jack'] : ['.vm'];
    const listed = this.files.list(path, endings);
    const inputs = listed
      ? programInFolder(listed)
      : endings.flatMap((ending) => this.files.read(path.replace(/\.vm$/, ending)) ?? []).slice(0, 1);
    if (inputs.length === 0) return undefined;
    this.sources = inputs.map(({ name }) => name);
    return vmProgramOf(inputs).files;
  }
}
