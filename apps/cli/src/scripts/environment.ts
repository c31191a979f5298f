import { existsSync, readFileSync, statSync } from 'node:fs';
import { dirname, extname, join } from 'node:path';
import { linkVmFiles } from '@callframe/backend-hack';
import { readFile } from '@callframe/driver/node';
import type { ScriptEnvironment, ScriptProgram } from '@callframe/emulator-hack';
import { compileJackToVm } from '@callframe/frontend-jack';
import { CompileError, type FrameDescription, type NamedFile } from '@callframe/ir';
import { assemble, parseHackFile, parseVmFile, type VmFile } from '@callframe/isa-hack';
import { namedFile, programAt } from '../inputs.ts';

/**
 * The folder of a test script. A program that the script loads and the folder lacks is built from what is there: a
 * `.hack` file from its `.asm`, an `.asm` file from the VM code, and VM code from Jack.
 */
export class ScriptFolder implements ScriptEnvironment {
  /** The files that the loaded program came from. */
  sources: readonly string[] = [];
  private describe: () => readonly FrameDescription[] = () => [];
  private readonly folder: string;

  constructor(
    script: string,
    private readonly builds: boolean,
    readonly maxSteps: number | undefined,
  ) {
    this.folder = dirname(script);
  }

  get frames(): readonly FrameDescription[] {
    return this.describe();
  }

  read(name: string): Uint8Array | undefined {
    return readFile(join(this.folder, name));
  }

  load(name = '.'): ScriptProgram | undefined {
    const path = join(this.folder, name);
    if (!['.hack', '.asm'].includes(extname(path))) {
      const files = this.vmCode(path);
      if (files) this.describe = () => linkVmFiles(files, 'vm').frames;
      return files && { files };
    }
    const found = [path, ...(this.builds ? [path.replace(/\.hack$/, '.asm')] : [])].find(existsSync);
    if (found) {
      this.sources = [found];
      const source = { name: found, content: readFileSync(found) };
      return { words: found.endsWith('.asm') ? assemble(source).words : parseHackFile(source) };
    }
    const files = this.builds ? this.vmCode(dirname(path)) : undefined;
    if (!files) return undefined;
    const {
      files: [image],
      symbols,
      frames,
    } = linkVmFiles(files);
    this.describe = () => frames;
    return { words: parseHackFile({ name, content: image.bytes }), symbols };
  }

  /** A file or a folder, with the classes of the OS that it lacks. */
  private vmCode(path: string): readonly VmFile[] | undefined {
    const endings = this.builds ? ['.vm', '.jack'] : ['.vm'];
    const isFolder = statSync(path, { throwIfNoEntry: false })?.isDirectory();
    const single = endings.map((ending) => path.replace(/\.vm$/, ending)).find(existsSync);
    const inputs: NamedFile[] = isFolder ? programAt(path, endings) : single ? [namedFile(single)] : [];
    if (inputs.length === 0) return undefined;
    this.sources = inputs.map(({ name }) => name);
    const isJack = ({ name }: NamedFile): boolean => name.endsWith('.jack');
    const given = inputs
      .filter((file) => !isJack(file))
      .map(({ name, bytes }) => parseVmFile({ name, content: bytes }));
    const { files, diagnostics } = compileJackToVm(inputs.filter(isJack), given);
    if (files.length === 0) throw new CompileError(diagnostics);
    return files;
  }
}
