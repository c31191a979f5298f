import { fieldsOf, isDDead, isLabel, type Line } from './listing.ts';

/** Shortens a function's code by looking at a few instructions at a time. */
export function peephole(lines: readonly Line[]): Line[] {
  return mergeCopies(dropRepeatedAddresses(mergeCopies(dropNoOperations(lines))));
}

/** Passes the comments of dropped lines on to the next line that stays. */
function keepLines(lines: readonly Line[], rewrite: (text: string, index: number) => string | undefined): Line[] {
  const kept: Line[] = [];
  let orphans: readonly string[] = [];
  lines.forEach((line, index) => {
    const text = rewrite(line.text, index);
    const comments = line.comments ? [...orphans, ...line.comments] : orphans;
    orphans = text === undefined ? comments : [];
    if (text !== undefined)
      kept.push({ text, range: line.range, comments: comments.length > 0 ? comments : undefined });
  });
  return kept;
}

/** Drops `D=D`, and jumps to the next instruction. */
function dropNoOperations(lines: readonly Line[]): Line[] {
  const jumpsToNext = (index: number): boolean => {
    if (!/^[0D];J/.test(lines[index + 1]?.text ?? '')) return false;
    const label = `(${lines[index].text.slice(1)})`;
    for (let next = index + 2; next < lines.length && isLabel(lines[next].text); next++) {
      // The label after a call is its return address, and is never its target.
      if (lines[next].text === label) return true;
    }
    return false;
  };
  return keepLines(lines, (text, index) =>
    text === 'D=D' || jumpsToNext(index) || (index > 0 && jumpsToNext(index - 1)) ? undefined : text,
  );
}

function dropRepeatedAddresses(lines: readonly Line[]): Line[] {
  let inA: string | undefined;
  return keepLines(lines, (text) => {
    if (text === inA) return undefined;
    if (text[0] === '@') inA = text;
    else if (isLabel(text) || fieldsOf(text)?.destination.includes('A')) inA = undefined;
    return text;
  });
}

/** Folds a copy into the instruction that computed its source, as `D=D+M A=D` becomes `AD=D+M`. */
function mergeCopies(lines: readonly Line[]): Line[] {
  const texts: (string | undefined)[] = lines.map(({ text }) => text);
  for (let index = 0; index + 1 < texts.length; index++) {
    const first = fieldsOf(texts[index] ?? '@');
    if (!first || first.jump) continue;
    const overAddress =
      first.destination === 'D' && !/[AM]/.test(first.computation) && /^@[^>]/.test(lines[index + 1].text);
    const next = index + (overAddress ? 2 : 1);
    const second = fieldsOf(texts[next] ?? '@');
    if (!second || !/^[DM]$/.test(second.computation) || !first.destination.includes(second.computation)) continue;
    if (first.destination.includes('A') && /M/.test(second.destination + second.computation)) continue;
    if (second.jump && (!overAddress || second.destination)) continue;
    const written = first.destination + second.destination;
    const keepsD = second.jump !== '' || !isDDead(lines, next + 1);
    const destination = [...'AMD'].filter((name) => written.includes(name) && (name !== 'D' || keepsD)).join('');
    if (!destination) continue;
    texts[index] = undefined;
    texts[next] = `${destination}=${first.computation}${second.jump && `;${second.jump}`}`;
  }
  return keepLines(lines, (_, index) => texts[index]);
}
