import type { LineOfSource } from '@callframe/frames';
import type { Line, SourceFile } from '../protocol.ts';

const COMMENTS_AND_LITERALS = /\/\/.*|\/\*[\s\S]*?\*\/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'/g;

/** Adds to a breakpoint on a lone closing brace the line of its opening brace. */
export function withOpening(breakpoint: Line, files: readonly SourceFile[]): LineOfSource {
  const text = files.find(({ name }) => name === breakpoint.file)?.text ?? '';
  const lines = text.replace(COMMENTS_AND_LITERALS, (found) => found.replace(/./g, '')).split('\n');
  if (lines[breakpoint.line - 1]?.trim() !== '}') return breakpoint;
  const open: number[] = [];
  for (const [index, line] of lines.slice(0, breakpoint.line - 1).entries()) {
    for (const brace of line.match(/[{}]/g) ?? []) {
      if (brace === '{') open.push(index + 1);
      else open.pop();
    }
  }
  return { ...breakpoint, opening: open.at(-1) };
}
