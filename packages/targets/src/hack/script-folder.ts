import { linkVmFiles } from '@callframe/backend-hack';
import type { ScriptEnvironment, ScriptProgram } from '@callframe/emulator-hack';
import { compileError, type FrameDescription, type NamedFile } from '@callframe/ir';
import { assemble, parseHackFile, type VmFile } from '@callframe/isa-hack';
import { vmProgramOf } from './jack-to-vm.ts';
import { isOsFile, programInFolder } from './programs.ts';

/** The files around a test script, by paths that count from its folder. */
export interface ScriptFiles {
  read(path: string): NamedFile | undefined;
  /** The files with these endings in a folder, or undefined if the path is not a folder's. */
  list(path: string, endings: readonly string[]): NamedFile[] | undefined;
}

/**
 * How much to build of a program that a script loads and its folder lacks.
 *
 * - `course`: what the course has students build with the supplied tools, which is a `.hack` file from its `.asm` and
 *   VM code from Jack. Our own work never stands in for theirs.
 * - `all`: also an `.asm` file from VM code, and the class of the OS that a script of project 12 tests.
 */
export type Building = 'nothing' | 'course' | 'all';

/** The folders of project 12, each named after the class of the OS that it tests. */
const CLASS_UNDER_TEST = /(?:^|[/\\])(\w+)(?:Test|Diag)\.tst$/;

/** The folder of a test script, from which the script's programs are loaded or built. */
export class ScriptFolder implements ScriptEnvironment {
  /** The files that the loaded program came from. */
  sources: readonly string[] = [];
  /** The sources that had to be compiled, assembled or translated. */
  built: readonly string[] = [];
  private describe: () => readonly FrameDescription[] = () => [];

  constructor(
    private readonly script: string,
    private readonly files: ScriptFiles,
    private readonly building: Building,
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
    const found =
      this.files.read(path) ??
      (this.building !== 'nothing' ? this.files.read(path.replace(/\.hack$/, '.asm')) : undefined);
    if (found) {
      this.sources = [found.name];
      this.built = path.endsWith('.hack') && found.name.endsWith('.asm') ? this.sources : [];
      const source = { name: found.name, content: found.bytes };
      return { words: found.name.endsWith('.asm') ? assemble(source).words : parseHackFile(source) };
    }
    const folder = path.replace(/[^/\\]*$/, '.');
    if (this.building === 'course' && this.files.list(folder, ['.vm', '.jack'])?.length)
      throw compileError('not-handed-in', `'${path}' is missing; --build would translate it from the code beside it`);
    const code = this.building === 'all' ? this.vmCode(folder) : undefined;
    if (!code) return undefined;
    this.built = this.sources;
    const { files, symbols, frames } = linkVmFiles(code);
    this.describe = () => frames;
    return { words: parseHackFile({ name: path, content: files[0].bytes }), symbols };
  }

  /** A file or a folder, with the classes of the OS that it lacks. */
  private vmCode(path: string): readonly VmFile[] | undefined {
    const endings = this.building === 'nothing' ? ['.vm'] : ['.vm', '.jack'];
    const listed = this.files.list(path, endings);
    const inputs = listed
      ? programInFolder(listed)
      : endings.flatMap((ending) => this.files.read(path.replace(/\.vm$/, ending)) ?? []).slice(0, 1);
    if (inputs.length === 0) return undefined;
    this.sources = inputs.map(({ name }) => name);
    this.built = this.sources.filter((name) => name.endsWith('.jack'));
    const { files, systemClasses } = vmProgramOf(inputs);
    const tested = CLASS_UNDER_TEST.exec(this.script)?.[1];
    const isOurs = ({ name, bytes }: NamedFile): boolean => name.endsWith(`${tested}.vm`) && isOsFile(bytes);
    if (tested && this.building !== 'all' && (systemClasses.includes(tested) || inputs.some(isOurs)))
      throw compileError(
        'not-handed-in',
        `the folder has no ${tested}.jack, which the script tests; --build would use the OS's own`,
      );
    return files;
  }
}
