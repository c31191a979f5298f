import type { Backend, CallSite, FrameDescription, GlobalDescription, SourcePosition } from '@callframe/ir';
import type { CodeSymbol, Machine, MachineControls, StackFrame } from '@callframe/machine';
import type { DebugFunction, DebugReader } from '@callframe/object/dwarf';
import { Observations } from './infer/observations.ts';
import { formatAddress } from './values/scalars.ts';

/** What is known of a program beside its code. */
export interface ProgramInfo {
  readonly backend: Pick<Backend, 'name' | 'layout' | 'locate' | 'inputs'>;
  /** The artifact's frame descriptions. A finished program has none. */
  readonly frames: readonly FrameDescription[];
  readonly globals?: readonly GlobalDescription[];
  /** The program's DWARF, which serves for the functions that have no description. */
  readonly debug?: DebugReader;
  /** The names of the user's source files, by which the user's functions are told from the library's. */
  readonly sources: readonly string[];
}

/** Whether a symbol is that of the function in which a program's own code starts. */
export function isMain(symbol: string): boolean {
  return /(^|\.)main$/.test(symbol);
}

/** Whether code with this symbol may be a dynamic linker's, which only leads to a function of a shared library. */
export function isStub(symbol: string | undefined): boolean {
  return symbol === undefined || symbol.endsWith('@plt');
}

/** A program's functions, as a machine has loaded them. */
export class FunctionTable {
  /** What has been learnt by watching the program run. */
  readonly observed = new Observations();
  /** The user's functions. If nothing says which those are, all whose names are not of the kind that libraries reserve. */
  readonly own: readonly CodeSymbol[];
  /** Whether a description or DWARF says which those are. */
  readonly knowsOwn: boolean;
  private readonly descriptions: Map<string, FrameDescription>;
  /** By the address of each of their stretches of code. */
  private readonly debugged: Map<number, DebugFunction>;
  private readonly found = new Map<number, CodeSymbol | undefined>();
  private ordered: readonly CodeSymbol[] = [];

  constructor(
    readonly program: ProgramInfo,
    readonly machine: Machine,
  ) {
    this.descriptions = new Map(program.frames.map((frame) => [frame.symbol, frame]));
    this.debugged = new Map(
      program.debug?.functions().flatMap((each) => each.ranges.map(({ start }) => [start, each])),
    );
    const isInSources = ({ name, address }: CodeSymbol): boolean =>
      this.debugged.has(address) ||
      this.descriptions.get(name)?.lines.some(({ position }) => program.sources.includes(position.file)) === true;
    this.knowsOwn = program.frames.length > 0 || this.debugged.size > 0;
    this.own = this.symbols.filter(this.knowsOwn ? isInSources : ({ name }) => !/^[_$]/.test(name) && !isStub(name));
  }

  /** In order of address. A machine learns of more as it loads libraries. */
  get symbols(): readonly CodeSymbol[] {
    const { symbols } = this.machine;
    if (symbols.length !== this.ordered.length) {
      this.ordered = symbols.toSorted((a, b) => a.address - b.address);
      this.found.clear();
    }
    return this.ordered;
  }

  describe(symbol: string | undefined): FrameDescription | undefined {
    return this.descriptions.get(symbol ?? '');
  }

  /** Whether the compiler has said what the function's frame holds. */
  isDescribed({ function: symbol }: StackFrame): boolean {
    return (this.describe(symbol)?.slots.length ?? 0) > 0;
  }

  debuggedAt({ address, offset = 0 }: StackFrame): DebugFunction | undefined {
    return this.debugged.get(address - offset);
  }

  symbolAt(address: number): CodeSymbol | undefined {
    const { symbols, found } = this;
    if (!found.has(address))
      found.set(
        address,
        symbols.find((each) => address >= each.address && address < each.address + each.size),
      );
    return found.get(address);
  }

  locate(address: number): StackFrame {
    const symbol = this.symbolAt(address);
    return symbol ? { function: symbol.name, address, offset: address - symbol.address } : { address };
  }

  addressOfData(symbol: string): number | undefined {
    return (this.machine as Partial<MachineControls>).dataSymbols?.find(({ name }) => name === symbol)?.address;
  }

  /** Whether a position is in one of the target's own languages, where each instruction has a line to itself. */
  isInAssembly({ file }: SourcePosition): boolean {
    return this.program.backend.inputs.some((ending) => file.toLowerCase().endsWith(ending));
  }

  /** The function's name in the source. In assembly language, code after a label belongs to the function that ran it. */
  nameOf(frame: StackFrame): string {
    const { function: symbol, address } = frame;
    const owner = this.isDescribed(frame) ? undefined : this.observed.shapes.get(address)?.owner;
    const place = `the code at ${formatAddress(owner?.entry ?? address, this.program.backend.layout.unitBits)}`;
    return this.debuggedAt(frame)?.name ?? owner?.name ?? this.describe(symbol)?.function ?? symbol ?? place;
  }

  positionOf({ function: symbol, address, offset = 0 }: StackFrame): SourcePosition | undefined {
    const lines = this.describe(symbol)?.lines;
    const described = (lines?.findLast((line) => line.offset <= offset) ?? lines?.[0])?.position;
    if (described || this.machine.calls?.kind !== 'managed')
      return described ?? this.program.debug?.positionAt(address);
    return this.machine.instructionAt(address)?.position;
  }

  /** The function whose inlined copy an instruction is a part of. */
  inlinedAt(frame: StackFrame): string | undefined {
    const calls = this.isDescribed(frame) ? [] : (this.program.debug?.framesAt(frame.address) ?? []);
    return calls.length > 1 ? calls[0].function : this.positionOf(frame)?.inlined?.function;
  }

  /** The call that `caller` is making of `callee`, if its compiler has described just one such call at that position. */
  siteOf(caller: StackFrame, callee: StackFrame): CallSite | undefined {
    const { line, column } = this.positionOf(caller) ?? {};
    const name = this.describe(callee.function)?.function ?? callee.function;
    const onLine = this.describe(caller.function)?.calls?.filter(({ position }) => position.line === line) ?? [];
    const possible = onLine.filter((site) => site.callee === undefined || site.callee === name);
    const exact = possible.filter(({ position }) => position.column === column);
    const sites = exact.length > 0 ? exact : possible;
    return sites.length === 1 && (exact.length > 0 || sites[0].callee === name) ? sites[0] : undefined;
  }
}
