import { compileError } from '@callframe/ir/diagnostics';
import { type ObjectSymbol, objectSymbol, SectionFlag } from '@callframe/object';
import type { ElfObject } from '../processor.ts';
import type { LinkProblem } from './link-error.ts';
import type { LinkOptions, SymbolDefinition } from './options.ts';
import { addSection, type InputFile, type InputSection, isLoaded, type LinkSymbol, syntheticFile } from './program.ts';

/** Of two entries for one name, the stronger wins. Of two equally strong ones, the first does. */
enum Strength {
  WeakReference,
  Reference,
  WeakDefinition,
  Common,
  Definition,
}

function strength({ section, binding }: ObjectSymbol): Strength {
  if (section === 'undefined') return binding === 'weak' ? Strength.WeakReference : Strength.Reference;
  if (section === 'common') return Strength.Common;
  return binding === 'weak' ? Strength.WeakDefinition : Strength.Definition;
}

/** Symbol resolution: decides which definition each global name stands for. */
export class Resolver {
  readonly files: InputFile[] = [];
  readonly globals: Map<string, LinkSymbol> = new Map();
  /** The symbols that the options' definitions refer to. */
  readonly definitionTargets: LinkSymbol[] = [];
  /** Owns the references and definitions that come from the options. */
  private readonly optionsFile = syntheticFile();
  private readonly definitions: readonly SymbolDefinition[];
  private readonly renamedReferences = new Map<string, string>();
  private readonly groupOwners = new Map<string, InputFile>();
  private readonly duplicates = new Map<string, string[]>();

  constructor({ define = [], wrap = [] }: LinkOptions) {
    this.definitions = define;
    for (const name of wrap) this.renamedReferences.set(name, `__wrap_${name}`).set(`__real_${name}`, name);
    for (const { name } of define)
      this.addGlobal(objectSymbol(name, 'absolute', { binding: 'global' }), this.optionsFile, undefined);
    for (const { symbol } of define) if (symbol !== undefined) this.definitionTargets.push(this.refer(symbol));
  }

  get duplicateSymbols(): LinkProblem[] {
    return [...this.duplicates].map(([symbol, files]) => ({ kind: 'duplicate', symbol, files }));
  }

  addObject(name: string, object: ElfObject): void {
    const file: InputFile = { name, sections: [], symbols: [] };
    this.files.push(file);
    for (const contents of object.sections) {
      const { group } = contents;
      if (group !== undefined && !this.groupOwners.has(group)) this.groupOwners.set(group, file);
      addSection(file, contents, group !== undefined && this.groupOwners.get(group) !== file);
    }
    for (const entry of object.symbols) {
      const section = typeof entry.section === 'number' ? file.sections[entry.section] : undefined;
      if (entry.binding === 'local') {
        file.symbols.push({ entry, file, section: section?.isDuplicate ? this.keptCopy(section) : section });
      } else if (section?.isDuplicate) {
        file.symbols.push(this.addGlobal({ ...entry, section: 'undefined' }, file, undefined));
      } else {
        const renamed = entry.section === 'undefined' ? this.renamedReferences.get(entry.name) : undefined;
        file.symbols.push(this.addGlobal(renamed ? { ...entry, name: renamed } : entry, file, section));
      }
    }
  }

  /** Refers to a symbol from outside the inputs. */
  refer(name: string): LinkSymbol {
    return this.addGlobal(objectSymbol(name, 'undefined', { binding: 'global' }), this.optionsFile, undefined);
  }

  /** Gives each common symbol a section of its own. */
  allocateCommons(): void {
    for (const symbol of this.globals.values()) {
      const { section, value, size, name, type } = symbol.entry;
      if (section !== 'common') continue;
      if (!Number.isInteger(Math.log2(value || 1)))
        throw compileError('malformed-elf', `the alignment of '${name}' in ${symbol.file.name} is not a power of two`);
      const isThreadLocal = type === 'thread-local';
      symbol.entry = { ...symbol.entry, section: symbol.file.sections.length, value: 0 };
      symbol.section = addSection(symbol.file, {
        name: isThreadLocal ? '.tbss' : '.bss',
        kind: 'zeros',
        flags: SectionFlag.Allocate | SectionFlag.Write | (isThreadLocal ? SectionFlag.ThreadLocal : 0),
        alignment: value || 1,
        size,
        bytes: new Uint8Array(0),
        relocations: [],
      });
    }
  }

  /** Gives the options' definitions their values. Call it again whenever one of their targets has been defined. */
  evaluateDefinitions(): void {
    // A definition may use a later one, and a chain of them is no longer than the list.
    for (let round = 0; round < this.definitions.length; round++) {
      for (const { name, symbol, addend } of this.definitions) {
        const target = symbol === undefined ? undefined : this.refer(symbol);
        const base = target && target.entry.section !== 'undefined' ? target.entry : objectSymbol(name, 'absolute');
        const defined = this.refer(name);
        defined.entry = { ...base, name, binding: 'global', value: base.value + addend, size: 0 };
        defined.section = target?.section;
      }
    }
  }

  /**
   * The kept section that stands for a duplicate in a COMDAT group. Debug sections, such as the macros of one header,
   * refer to the duplicate through local symbols.
   */
  private keptCopy(duplicate: InputSection): InputSection {
    const { name, group = '' } = duplicate.contents;
    if (isLoaded(duplicate.contents)) return duplicate;
    const candidates = this.groupOwners.get(group)?.sections;
    return candidates?.find(({ contents }) => contents.group === group && contents.name === name) ?? duplicate;
  }

  private addGlobal(entry: ObjectSymbol, file: InputFile, section: InputSection | undefined): LinkSymbol {
    const known = this.globals.get(entry.name);
    if (!known) {
      const symbol = { entry, file, section };
      this.globals.set(entry.name, symbol);
      return symbol;
    }
    const offered = strength(entry);
    const held = strength(known.entry);
    if (offered > held) {
      known.entry = entry;
      known.file = file;
      known.section = section;
    } else if (offered === Strength.Definition && known.file !== this.optionsFile) {
      const isSameConstant =
        entry.section === 'absolute' && known.entry.section === 'absolute' && entry.value === known.entry.value;
      if (!isSameConstant)
        this.duplicates.set(entry.name, [...(this.duplicates.get(entry.name) ?? [known.file.name]), file.name]);
    } else if (offered === Strength.Common && held === Strength.Common) {
      // Common symbols of one name merge, with the largest size and alignment.
      known.entry = {
        ...entry,
        size: Math.max(entry.size, known.entry.size),
        value: Math.max(entry.value, known.entry.value),
      };
    }
    return known;
  }
}
