import { ClassTable } from './classes/class-table.ts';
import { Linker } from './classes/linker.ts';
import type { Program } from './classes/program.ts';
import { Heap } from './heap/heap.ts';
import { CallStack } from './interpreter/call-stack.ts';
import { classLibrary } from './library/class-library.ts';
import type { LibraryState } from './library/definition.ts';
import { ProcessFiles } from './library/io/process-files.ts';
import type { JvmOptions } from './options.ts';

const USUAL_MEMORY_LIMIT = 2 ** 30;

/** The parts of one running program. */
export class Runtime {
  readonly memoryLimit: number;
  readonly classes: ClassTable;
  readonly linker = new Linker(this);
  readonly heap: Heap;
  readonly stack: CallStack;
  readonly files: ProcessFiles;
  readonly library: LibraryState = { slept: 0, lastHash: 0x2545f491, openFiles: [] };
  /** Whether some frames are the variables of translated code, and so missing from the call stack. */
  isInTranslatedCode = false;

  constructor(
    program: Program,
    readonly options: JvmOptions,
  ) {
    this.memoryLimit = options.memoryLimit ?? USUAL_MEMORY_LIMIT;
    this.heap = new Heap(this);
    this.stack = new CallStack(this);
    this.files = new ProcessFiles(this);
    this.classes = new ClassTable(program, classLibrary(this));
  }

  /** What everything that the guest can change is reached from. */
  get roots(): object[] {
    return [this.stack.state, this.library, this.heap.usage, ...this.classes.loaded.map(({ state }) => state)];
  }
}
