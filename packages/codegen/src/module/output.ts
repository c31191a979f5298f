import type { Global, IrFunction } from '@callframe/ir';
import { impliedAttributes, type SectionAttributes, SectionFlag, type Stream, TextStream } from '@callframe/object';
import type { Unit } from './unit.ts';

/** The ELF binding for each linkage. A symbol without one is local. */
export const BINDINGS = { internal: undefined, external: 'global', weak: 'weak' } as const;

/** Whether a global's first content has addresses, which the dynamic linker may have to write. */
export function hasAddresses({ initializer }: Global): boolean {
  return initializer?.kind === 'image' && initializer.relocations.length > 0;
}

/** The stream that a module is written to, with the rules for its sections and symbols. */
export class Output<Out extends Stream = Stream> {
  /** The names of the target's helper routines that the code written so far calls. */
  readonly routines = new Set<string>();
  /** Whether the code of each source position gets a label, for debug information or frame descriptions. */
  readonly tracksLines: boolean;
  private readonly isListing: boolean;
  private readonly fileNumbers = new Map<string, number>();
  private namedSections: ReadonlyMap<string, SectionAttributes> | undefined;

  constructor(
    readonly unit: Unit,
    readonly stream: Out,
  ) {
    this.isListing = stream instanceof TextStream;
    this.tracksLines = unit.options.debug === true || !(this.isListing || unit.options.skipsFrames);
  }

  /**
   * Moves to the section for a definition: the one that its source names, or else one of the `family`. In an object
   * each definition gets its own, as in `.text.main`, so that the linker can drop it. A listing is meant for reading.
   */
  enterSection(family: string, { name, section }: { name: string; section?: string }): void {
    const { stream } = this;
    if (section !== undefined) {
      this.namedSections ??= this.describeNamedSections();
      stream.section(section, this.namedSections.get(section));
      return;
    }
    const usual = this.isListing ? family : `${family}.${name}`;
    if (usual !== stream.currentSection) stream.section(usual);
  }

  /** Starts a definition here. */
  define(
    symbol: Pick<Global | IrFunction, 'name' | 'linkage' | 'visibility'>,
    type: 'function' | 'object' | 'thread-local',
  ): void {
    const binding = BINDINGS[symbol.linkage];
    this.stream.declare(symbol.name, { binding, type, visibility: binding && symbol.visibility });
    this.stream.label(symbol.name);
  }

  /** The number by which line tables and debug information name a source file. */
  fileNumber(path: string): number {
    const known = this.fileNumbers.get(path);
    if (known) return known;
    this.fileNumbers.set(path, this.fileNumbers.size + 1);
    this.stream.sourceFile(this.fileNumbers.size, path);
    return this.fileNumbers.size;
  }

  /**
   * The attributes of each section that the source names: those that its name implies, and those that its definitions
   * need.
   */
  private describeNamedSections(): Map<string, SectionAttributes> {
    const sections = new Map<string, SectionAttributes>();
    for (const symbol of this.unit.module.symbols.values()) {
      if (symbol.section === undefined) continue;
      const { kind, flags } = sections.get(symbol.section) ?? impliedAttributes(symbol.section);
      let needed = SectionFlag.Allocate;
      if (symbol.kind === 'function') needed |= SectionFlag.Execute;
      if (symbol.kind === 'global' && (!symbol.readOnly || hasAddresses(symbol))) needed |= SectionFlag.Write;
      if (symbol.kind === 'global' && symbol.threadLocal) needed |= SectionFlag.Write | SectionFlag.ThreadLocal;
      sections.set(symbol.section, { kind, flags: flags | needed });
    }
    return sections;
  }
}
