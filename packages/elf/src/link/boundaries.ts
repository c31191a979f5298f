// Symbols that the linker defines, if a program refers to them and does not define them itself.

import { SectionFlag, SectionType } from '../object.ts';
import { type Layout, OFFSET_TABLE_SECTION, type OutputSection } from './layout.ts';
import { isLoaded } from './program.ts';

type Boundary = (layout: Layout) => number;

/** Both ends of a missing section are at the start of the program. */
function edge(select: (section: OutputSection) => boolean, isEnd: boolean): Boundary {
  return ({ sections, base }) => {
    const section = sections.findLast((candidate) => isLoaded(candidate) && select(candidate));
    return section ? section.address + (isEnd ? section.size : 0) : base;
  };
}

function named(name: string, isEnd: boolean): Boundary {
  return edge((section) => section.name === name, isEnd);
}

function findBoundary(name: string, sectionNames: ReadonlySet<string>): Boundary | undefined {
  if (name === '_GLOBAL_OFFSET_TABLE_') return named(OFFSET_TABLE_SECTION, false);
  if (name === '__executable_start' || name === '__ehdr_start') return ({ base }) => base;
  if (/^_{0,2}etext$/.test(name)) return edge(({ flags }) => (flags & SectionFlag.Execute) !== 0, true);
  if (/^(_?edata|__bss_start)$/.test(name)) return edge(({ type }) => type !== SectionType.Zeros, true);
  if (/^_?end$/.test(name)) return edge(() => true, true);
  const array = /^__((?:preinit|init|fini)_array)_(start|end)$/.exec(name);
  if (array) return named(`.${array[1]}`, array[2] === 'end');
  const custom = /^__(start|stop)_(\w+)$/.exec(name);
  return custom && sectionNames.has(custom[2]) ? named(custom[2], custom[1] === 'stop') : undefined;
}

export function isBoundary(name: string, sectionNames: ReadonlySet<string>): boolean {
  return findBoundary(name, sectionNames) !== undefined;
}

export function boundaryAddress(name: string, layout: Layout): number | undefined {
  return findBoundary(name, new Set(layout.sections.map((section) => section.name)))?.(layout);
}
