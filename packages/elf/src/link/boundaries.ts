// Symbols that the linker defines, if a program refers to them and does not define them itself.

import { SectionFlag } from '@callframe/object';
import { SegmentType } from '../format/structures.ts';
import type { Layout } from './layout.ts';
import { OFFSET_TABLE_SECTION } from './offset-table.ts';
import type { OutputSection } from './output-sections.ts';
import { isLoaded, type LinkSymbol } from './program.ts';

type Boundary = (layout: Layout) => number;

/** One end of the last section that `select` accepts. Both ends of a missing section are at the program's start. */
function edge(select: (section: OutputSection) => boolean, isEnd: boolean): Boundary {
  return ({ sections, base }) => {
    const section = sections.findLast((candidate) => isLoaded(candidate) && select(candidate));
    return section ? section.address + (isEnd ? section.size : 0) : base;
  };
}

function named(name: string, isEnd: boolean): Boundary {
  return edge((section) => section.name === name, isEnd);
}

/** One end of the pages that start-up code should make read-only. */
function relroEdge(isEnd: boolean): Boundary {
  return ({ segments, base }) => {
    const relro = segments.find(({ type }) => type === SegmentType.Relro);
    if (!relro) return base;
    return isEnd ? relro.address + relro.memorySize : relro.address - (relro.address % segments[0].alignment);
  };
}

function findBoundary(name: string, sectionNames: ReadonlySet<string>): Boundary | undefined {
  if (name === '_GLOBAL_OFFSET_TABLE_') return named(OFFSET_TABLE_SECTION, false);
  // Relaxed code adds offsets from the thread pointer to this symbol's own offset, which must therefore be zero.
  if (name === '_TLS_MODULE_BASE_') return ({ threadPointer }) => threadPointer;
  if (name === '__executable_start' || name === '__ehdr_start') return ({ base }) => base;
  if (/^_{0,2}etext$/.test(name)) return edge(({ flags }) => (flags & SectionFlag.Execute) !== 0, true);
  if (/^(_?edata|__bss_start)$/.test(name)) return edge(({ kind }) => kind !== 'zeros', true);
  if (/^_?end$/.test(name)) return edge(() => true, true);
  const list = /^__((?:preinit|init|fini)_array|rela?_iplt|relro)_(start|end)$/.exec(name);
  if (list?.[1] === 'relro') return relroEdge(list[2] === 'end');
  if (list) return named(`.${list[1].replace('_iplt', '.iplt')}`, list[2] === 'end');
  const custom = /^__(start|stop)_(\w+)$/.exec(name);
  return custom && sectionNames.has(custom[2]) ? named(custom[2], custom[1] === 'stop') : undefined;
}

export function isBoundary(name: string, sectionNames: ReadonlySet<string>): boolean {
  return findBoundary(name, sectionNames) !== undefined;
}

/** Defines those of the symbols that are undefined and name a boundary. */
export function defineBoundaries(symbols: Iterable<LinkSymbol>, layout: Layout): void {
  const sectionNames = new Set(layout.sections.map(({ name }) => name));
  for (const symbol of symbols) {
    const boundary = symbol.entry.section === 'undefined' && findBoundary(symbol.entry.name, sectionNames);
    if (boundary) symbol.entry = { ...symbol.entry, section: 'absolute', value: boundary(layout) };
  }
}
