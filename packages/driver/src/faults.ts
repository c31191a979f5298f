import type { FrameDescription, SourcePosition } from '@callframe/ir';
import type { Fault, StackFrame } from '@callframe/machine';

/** A long backtrace keeps this many lines at each end. */
const END_LINES = 12;

/** Prints a fault's name and message over its backtrace. */
export function formatFault({ kind, message, backtrace }: Fault, frames?: readonly FrameDescription[]): string {
  const name = kind.replaceAll('-', ' ');
  return `fault: ${message.startsWith(name) ? message : `${name}: ${message}`}\n${formatBacktrace(backtrace, frames)}`;
}

/** Prints a line for each call, with source positions and inlined calls wherever `frames` describes the function. */
export function formatBacktrace(backtrace: readonly StackFrame[], frames: readonly FrameDescription[] = []): string {
  const bySymbol = new Map(frames.map((frame) => [frame.symbol, frame]));
  const runs: { text: string; count: number }[] = [];
  for (const [index, frame] of backtrace.entries()) {
    const last = runs.at(-1);
    const text =
      last && frame === backtrace[index - 1]
        ? last.text
        : describe(frame, bySymbol.get(frame.function ?? '')).join('\n');
    if (last?.text === text) last.count++;
    else runs.push({ text, count: 1 });
  }
  const lines = runs.map(({ text, count }) => (count > 1 ? `${text}, ${count} times` : text));
  const hidden = lines.length - 2 * END_LINES;
  if (hidden > 1) lines.splice(END_LINES, hidden, `    … ${hidden} more`);
  return lines.map((line) => `${line}\n`).join('');
}

function describe({ function: symbol, address, offset = -1 }: StackFrame, description?: FrameDescription): string[] {
  const name = description?.function ?? symbol;
  const lines: string[] = [];
  const place = ({ file, line, column }: SourcePosition): string => ` (${file}:${line}:${column})`;
  let position =
    description?.lines.findLast((line) => line.offset <= offset)?.position ?? description?.lines[0]?.position;
  for (; position?.inlined; position = position.inlined.at)
    lines.push(`    at ${position.inlined.function}${place(position)}, inlined`);
  return [...lines, `    at ${name ?? `0x${address.toString(16)}`}${position ? place(position) : ''}`];
}
