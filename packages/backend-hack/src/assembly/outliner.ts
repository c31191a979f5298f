import { fieldsOf, isDDead, isLabel, type Line, linesOf, routine, type Section, sizeOf, totalSize } from './listing.ts';

/** `@back D=A @routine 0;JMP` */
const CALL_SIZE = 4;
const ENTRY = '@R15 M=D';
const EXIT = '@R15 A=M 0;JMP';
const ROUTINE_OVERHEAD = 5;
const MOST_PIECES = 48;

/**
 * Lines that are outlined together or not at all. Between two fragments register A is dead, and no jump to a local
 * label crosses the gap.
 */
interface Fragment {
  readonly section: number;
  readonly lines: readonly Line[];
  readonly size: number;
  /**
   * The lines as one key. It is empty if the fragment cannot be outlined, because it has a label or leaves by a jump.
   */
  readonly text: string;
  /** Whether a routine can start here. D must be dead, since the call passes its return address in D. */
  readonly canStart: boolean;
  taken: boolean;
  /** The label of the routine whose call stands here. */
  routine?: string;
}

interface Repeat {
  readonly length: number;
  readonly size: number;
  starts: number[];
  saving: number;
}

/**
 * Moves repeated sequences in functions into shared routines, the most profitable first, until the program has
 * at most `goal` words or nothing is left to gain. Each use costs nine cycles more, and R15.
 */
export function outline(sections: readonly Section[], goal: number): readonly Section[] {
  let excess = totalSize(sections) - goal;
  if (excess <= 0) return sections;
  const fragments = sections.flatMap((section, index) => (section.name === undefined ? [] : cut(section.lines, index)));
  const routines: Section[] = [];
  // Outlining one repeat can only lower what the others save, so a saving is an upper bound until it is recounted.
  const bySaving: Repeat[][] = [];
  const file = (repeat: Repeat): void => {
    if (repeat.saving <= 0) return;
    bySaving[repeat.saving] ??= [];
    bySaving[repeat.saving].push(repeat);
  };
  for (const repeat of findRepeats(fragments)) file(recount(repeat, fragments));
  for (let saving = bySaving.length - 1; saving > 0 && excess > 0; saving--) {
    for (const repeat of bySaving[saving] ?? []) {
      if (recount(repeat, fragments).saving < saving) file(repeat);
      else if (excess > 0) {
        routines.push(extract(repeat, fragments, `$shared.${routines.length + 1}`));
        excess -= repeat.saving;
      }
    }
  }
  return [...reassemble(sections, fragments), ...routines];
}

function cut(lines: readonly Line[], section: number): Fragment[] {
  const fragments: Fragment[] = [];
  const awaited = new Set<string>();
  let start = 0;
  let movable = true;
  lines.forEach(({ text }, index) => {
    if (text.startsWith('@>')) awaited.add(`(${text.slice(1)})`);
    else if (isLabel(text)) movable &&= text[1] === '>';
    else if (fieldsOf(text)?.jump) movable &&= lines[index - 1].text.startsWith('@>');
    awaited.delete(text);
    const next = lines[index + 1]?.text;
    if (
      next !== undefined &&
      (awaited.size > 0 || !/^@|^\([^>]|^D=(0|-?1)$/.test(next) || !setsAFirst(lines, index + 1))
    )
      return;
    const own = lines.slice(start, index + 1);
    const joined = movable && next !== undefined ? own.map((line) => line.text).join(' ') : '';
    fragments.push({
      section,
      lines: own,
      size: sizeOf(own),
      text: joined,
      canStart: isDDead(lines, start),
      taken: false,
    });
    start = index + 1;
    movable = true;
  });
  return fragments;
}

function setsAFirst(lines: readonly Line[], start: number): boolean {
  return !fieldsOf(lines[start].text) || lines[start + 1]?.text[0] === '@';
}

/**
 * The sequences of fragments that occur more than once. Those of each length are found by extending the shorter ones.
 */
function findRepeats(fragments: readonly Fragment[]): Repeat[] {
  const repeats: Repeat[] = [];
  const starts = fragments.flatMap((fragment, index) => (fragment.canStart ? [index] : []));
  let shorter: Repeat[] = [{ length: 0, size: 0, starts, saving: 0 }];
  while (shorter.length > 0 && shorter[0].length < MOST_PIECES) {
    shorter = shorter.flatMap(({ length, size, starts: known }) => {
      const longer = new Map<string, Repeat>();
      for (const start of known) {
        const fragment = fragments[start + length];
        if (!fragment?.text) continue;
        const repeat = longer.get(fragment.text) ?? {
          length: length + 1,
          size: size + fragment.size,
          starts: [],
          saving: 0,
        };
        longer.set(fragment.text, repeat);
        repeat.starts.push(start);
      }
      return [...longer.values()].filter((repeat) => repeat.starts.length > 1);
    });
    for (const repeat of shorter) if (repeat.size > CALL_SIZE) repeats.push({ ...repeat });
  }
  return repeats;
}

/** Keeps the occurrences that are still free and do not overlap. */
function recount(repeat: Repeat, fragments: readonly Fragment[]): Repeat {
  let end = 0;
  repeat.starts = repeat.starts.filter((start) => {
    if (start < end || fragments.slice(start, start + repeat.length).some(({ taken }) => taken)) return false;
    end = start + repeat.length;
    return true;
  });
  repeat.saving = repeat.starts.length * (repeat.size - CALL_SIZE) - repeat.size - ROUTINE_OVERHEAD;
  return repeat;
}

function extract({ starts, length }: Repeat, fragments: readonly Fragment[], label: string): Section {
  for (const start of starts) {
    for (const fragment of fragments.slice(start, start + length)) fragment.taken = true;
    fragments[start].routine = label;
  }
  const body = fragments.slice(starts[0], starts[0] + length).map(({ text }) => text);
  return routine(`Code that ${starts.length} places share`, `(${label})`, ENTRY, ...body, EXIT);
}

function reassemble(sections: readonly Section[], fragments: readonly Fragment[]): Section[] {
  const rebuilt = sections.map(({ name, lines }) => ({ name, lines: name === undefined ? [...lines] : [] }));
  let comments: string[] = [];
  for (const fragment of fragments) {
    const { lines } = rebuilt[fragment.section];
    if (!fragment.taken) for (const line of fragment.lines) lines.push(line);
    if (fragment.routine) {
      comments = [];
      const call = linesOf(`@>back D=A @${fragment.routine} 0;JMP (>back)`);
      lines.push(
        ...call.map(({ text }, at) => ({ text, range: fragment.lines[0].range, comments: at ? undefined : comments })),
      );
    }
    if (fragment.taken) comments.push(...fragment.lines.flatMap((line) => line.comments ?? []));
  }
  return rebuilt;
}
