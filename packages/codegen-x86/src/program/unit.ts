import type { CompileOptions, Global, IrFunction, Module } from '@callframe/ir';
import { readSettings } from '@callframe/ir';
import { type CodeStream, type Fixup, immediate, type Label, ListingStream } from '@callframe/isa-x86';
import { impliedAttributes, type SectionAttributes, SectionFlag } from '@callframe/object';
import type { Architecture } from '../architecture.ts';
import { X86Code } from '../code/code.ts';
import { SETTINGS, type X86Settings } from '../settings.ts';
import { Callees } from './callees.ts';

/** The routines that a module carries for itself if it needs them. */
export type Routine = '__divide_unsigned_64' | '__divide_signed_64' | '__report_stack_mismatch';

/** A reference to a label's address. */
export function fixupFor(symbol: Label, modifier?: Fixup['modifier']): Fixup {
  return { symbol, minus: undefined, modifier };
}

/** A section that the source names allows whatever any of its definitions needs. */
function namedSectionAttributes(module: Module, section: string): SectionAttributes {
  let flags = SectionFlag.Allocate;
  for (const symbol of module.symbols.values()) {
    if (symbol.section !== section) continue;
    if (symbol.kind === 'function') flags |= SectionFlag.Execute;
    if (symbol.kind !== 'global') continue;
    if (!symbol.readOnly || (symbol.initializer?.kind === 'image' && symbol.initializer.relocations.length > 0))
      flags |= SectionFlag.Write;
  }
  return { kind: impliedAttributes(section).kind, flags };
}

/** What the functions of one module share while it is compiled. */
export class Unit {
  readonly architecture: Architecture;
  readonly module: Module;
  readonly options: CompileOptions;
  readonly settings: X86Settings;
  readonly stream: CodeStream;
  readonly optimizes: boolean;
  /** Whether frames are filled and checked as in a Visual C++ debug build. */
  readonly checksFrames: boolean;
  readonly keepsFramePointer: boolean;
  /** Whether every symbol's address fits in an instruction: in 32-bit code, and in code for a static executable. */
  readonly hasShortAddresses: boolean;
  /** Whether addresses count from a register that points at the global offset table, as in 32-bit shared code. */
  readonly usesGotPointer: boolean;
  readonly probesStack: boolean;
  /** Whether every place that an indirect branch may reach starts with `endbr`. */
  readonly marksBranchTargets: boolean;
  readonly describesFrames: boolean;
  /** Whether anything wants to know which code comes from where. */
  readonly tracksLines: boolean;
  readonly entry: string;
  readonly callees: Callees;
  /** Each function is built here in turn. */
  readonly code = new X86Code();
  readonly routines = new Set<Routine>();
  /** By size, then by bits. */
  private readonly constants = new Map<number, Map<bigint, Fixup>>();
  private readonly fileNumbers = new Map<string, number>();
  private assemblyCount = 0;

  constructor(
    architecture: Architecture,
    module: Module,
    options: CompileOptions,
    stream: CodeStream,
    describesFrames = false,
  ) {
    this.architecture = architecture;
    this.module = module;
    this.options = options;
    this.stream = stream;
    this.optimizes = options.level !== 0;
    this.settings = readSettings(`x86-${architecture.mode}`, SETTINGS, options.settings);
    this.checksFrames = this.settings['debug-frames'];
    this.keepsFramePointer = !this.optimizes || this.checksFrames || this.settings['frame-pointer'];
    const isStatic = (options.emit ?? 'exe') === 'exe' || options.forExecutable === true;
    this.hasShortAddresses = isStatic || (architecture.word === 4 && !this.settings.pic);
    this.usesGotPointer = architecture.word === 4 && !this.hasShortAddresses;
    this.probesStack = this.settings['stack-clash-protection'];
    this.marksBranchTargets = ['branch', 'full'].includes(this.settings['cf-protection']);
    this.describesFrames = describesFrames;
    this.tracksLines = describesFrames || options.debug === true;
    this.entry = options.entry ?? 'main';
    this.callees = new Callees(architecture, module, this.entry, this.optimizes && !this.checksFrames);
  }

  /** In an object each definition has a section of its own, so that the linker can drop it. A listing is for reading. */
  enterSection(family: string, name: string): void {
    const { stream } = this;
    const section = stream instanceof ListingStream ? family : `${family}.${name}`;
    if (section !== stream.currentSection) stream.section(section);
  }

  /** Moves to the section that the source names for a definition, or else to one of the usual family. */
  enterSectionOf({ name, section }: IrFunction | Global, family: string): void {
    if (section === undefined) this.enterSection(family, name);
    else this.stream.section(section, namedSectionAttributes(this.module, section));
  }

  /** Starts a definition here. */
  define(
    { name, linkage, visibility }: Pick<Global, 'name' | 'linkage' | 'visibility'>,
    type: 'function' | 'object',
  ): void {
    const binding = linkage === 'internal' ? undefined : linkage === 'weak' ? 'weak' : 'global';
    this.stream.declare(name, { binding, type, visibility: binding && visibility });
    this.stream.label(name);
  }

  /** A number for each piece of inline assembly, as `%=` gives it. */
  nextAssemblyNumber(): number {
    return ++this.assemblyCount;
  }

  /** Read-only memory that holds these bits, aligned to its size. */
  constant(bits: bigint, size: number): Fixup {
    const pool = this.constants.get(size) ?? new Map<bigint, Fixup>();
    const fixup = pool.get(bits) ?? fixupFor(this.stream.newLabel());
    this.constants.set(size, pool.set(bits, fixup));
    return fixup;
  }

  writeConstants(): void {
    const { stream } = this;
    for (const [size, pool] of this.constants) {
      stream.section(`.rodata.constants${size}`);
      stream.align(size);
      for (const [bits, { symbol }] of pool) {
        stream.label(symbol);
        stream.data(Math.min(size, 8), immediate(BigInt.asUintN(64, bits)));
        if (size > 8) stream.data(8, immediate(bits >> 64n));
      }
    }
  }

  /**
   * Whether 64-bit code must read a symbol's address from the global offset table, because it may be null or lie in a
   * shared library. The linker copies a library's data into an executable, so that is always within reach.
   */
  isOutOfReach(name: string): boolean {
    const symbol = this.module.symbols.get(name);
    if (this.hasShortAddresses || symbol?.linkage === 'internal') return false;
    if (symbol?.visibility === 'hidden') return symbol.kind === 'import' && symbol.linkage === 'weak';
    if (symbol?.visibility === 'protected' && symbol.kind === 'function') return false;
    if (this.settings.pic || symbol?.interposable) return true;
    return symbol?.kind === 'import' && (symbol.signature !== undefined || symbol.linkage === 'weak');
  }

  fileNumber(path: string): number {
    const known = this.fileNumbers.get(path);
    if (known) return known;
    this.fileNumbers.set(path, this.fileNumbers.size + 1);
    this.stream.sourceFile(this.fileNumbers.size, path);
    return this.fileNumbers.size;
  }
}
