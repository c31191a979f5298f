import type { Backend, FrameDescription, SourcePosition } from '@callframe/ir';
import type { CodeSymbol, Machine, StackFrame } from '@callframe/machine';

/** What is known of a program beside its code. */
export interface ProgramInfo {
  readonly backend: Pick<Backend, 'name' | 'layout' | 'locate' | 'inputs'>;
  /** The artifact's frame descriptions. A finished program has none. */
  readonly frames: readonly FrameDescription[];
  /** The names of the user's source files, by which the user's functions are told from the library's. */
  readonly sources: readonly string[];
}

/** A program's functions, as a machine has loaded them. */
export class FunctionTable {
  private readonly descriptions: Map<string, FrameDescription>;
  private readonly ordered: readonly CodeSymbol[];
  /** The user's functions. Without descriptions, all whose names are not of the kind that libraries reserve. */
  readonly own: readonly CodeSymbol[];

  constructor(
    readonly program: ProgramInfo,
    machine: Machine,
  ) {
    this.descriptions = new Map(program.frames.map((frame) => [frame.symbol, frame]));
    this.ordered = machine.symbols.toSorted((first, second) => first.address - second.address);
    const isInSources = ({ name }: CodeSymbol): boolean =>
      this.descriptions.get(name)?.lines.some(({ position }) => program.sources.includes(position.file)) === true;
    this.own = this.ordered.filter(program.frames.length > 0 ? isInSources : ({ name }) => !/^[_$]/.test(name));
  }

  describe(symbol: string | undefined): FrameDescription | undefined {
    return this.descriptions.get(symbol ?? '');
  }

  /** Records a frame that was inferred from a run, and keeps the function's known source lines. */
  learn(found: Omit<FrameDescription, 'lines'>): void {
    this.descriptions.set(found.symbol, { ...found, lines: this.describe(found.symbol)?.lines ?? [] });
  }

  locate(address: number): StackFrame {
    const symbol = this.ordered.find((each) => address >= each.address && address < each.address + each.size);
    return symbol ? { function: symbol.name, address, offset: address - symbol.address } : { address };
  }

  /** Whether a position is in one of the target's own languages, where each instruction has a line to itself. */
  isInAssembly({ file }: SourcePosition): boolean {
    return this.program.backend.inputs.some((ending) => file.toLowerCase().endsWith(ending));
  }

  /** The function's name in the source. */
  nameOf({ function: symbol, address }: StackFrame): string {
    return this.describe(symbol)?.function ?? symbol ?? `0x${address.toString(16)}`;
  }

  positionOf({ function: symbol, offset = 0 }: StackFrame): SourcePosition | undefined {
    const lines = this.describe(symbol)?.lines;
    return (lines?.findLast((line) => line.offset <= offset) ?? lines?.[0])?.position;
  }
}
