import type { DynamicSite } from '@callframe/isa-jvm';
import { ClassTable } from './classes/class-table.ts';
import { Linker } from './classes/linker.ts';
import type { Method } from './classes/method.ts';
import type { Program } from './classes/program.ts';
import type { ClassDeclaration, RuntimeClass } from './classes/runtime-class.ts';
import { Heap } from './heap/heap.ts';
import { CallStack } from './interpreter/call-stack.ts';
import type { FileState } from './library/io/open-files.ts';
import { ProcessFiles } from './library/io/process-files.ts';
import type { JvmOptions } from './options.ts';

const USUAL_MEMORY_LIMIT = 2 ** 30;

/** What the class library keeps outside its objects. */
interface LibraryState extends FileState {
  /** Milliseconds that the guest's clock is ahead, because it slept on a host that cannot. */
  slept: number;
  lastHash: number;
  unnamedThreads: number;
}

/** The classes that the emulator supplies. They are written over a runtime, so a runtime is handed them. */
export interface ClassLibrary {
  /** Gives the declaration of a class of the library, if it has one of that name. */
  declarations(runtime: Runtime): (name: string) => ClassDeclaration | undefined;
  linkCallSite(runtime: Runtime, caller: RuntimeClass, site: DynamicSite): Method;
}

/** The parts of one running program. */
export class Runtime {
  readonly memoryLimit: number;
  readonly classes: ClassTable;
  readonly linker: Linker;
  readonly heap: Heap;
  readonly stack: CallStack;
  readonly files: ProcessFiles;
  readonly library: LibraryState = { slept: 0, unnamedThreads: 0, lastHash: 0x2545f491, openFiles: [] };
  /** Whether some frames are the variables of translated code, and so missing from the call stack. */
  isInTranslatedCode = false;

  constructor(
    program: Program,
    classLibrary: ClassLibrary,
    readonly options: JvmOptions,
  ) {
    this.memoryLimit = options.memoryLimit ?? USUAL_MEMORY_LIMIT;
    this.linker = new Linker(this, (caller, site) => classLibrary.linkCallSite(this, caller, site));
    this.heap = new Heap(this);
    this.stack = new CallStack(this);
    this.files = new ProcessFiles(this);
    this.classes = new ClassTable(program, classLibrary.declarations(this));
  }

  /** The roots of the graph of all that the guest can change. */
  get roots(): object[] {
    return [this.stack.state, this.library, this.heap.usage, ...this.classes.loaded.map(({ state }) => state)];
  }
}
