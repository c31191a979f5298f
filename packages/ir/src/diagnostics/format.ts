import { type Diagnostic, type DiagnosticNote, formatPlace, type SourceRange } from './diagnostic.ts';

type SourceReader = (file: string) => Uint8Array | undefined;

const LINE_FEED = 10;
const CARRIAGE_RETURN = 13;
/** How many bytes of a long line are shown on each side of the caret. */
const REACH = 100;

/** Prints `file:line:column: error: message` and its notes, each over a code frame if `readSource` finds the file. */
export function formatDiagnostic(diagnostic: Diagnostic, readSource?: SourceReader): string {
  const entry = (label: string, { message, range }: DiagnosticNote): string => {
    const source = range && readSource?.(range.file);
    return `${formatPlace(range)}${label}: ${message}\n${source ? codeFrame(source, range) : ''}`;
  };
  return entry(diagnostic.severity, diagnostic) + (diagnostic.notes ?? []).map((note) => entry('note', note)).join('');
}

function codeFrame(source: Uint8Array, range: SourceRange): string {
  const line = lineOf(source, range.line);
  if (!line) return '';
  const start = Math.min(range.column - 1, line.length);
  const end = start + Math.min(range.length ?? 1, REACH);
  const before = (start > REACH ? '…' : '') + printable(line.subarray(Math.max(0, start - REACH), start));
  const marked = printable(line.subarray(start, end));
  const after = printable(line.subarray(end, end + REACH)) + (line.length > end + REACH ? '…' : '');
  const number = String(range.line).padStart(5);
  const caret = ' '.repeat(displayWidth(before)) + '^'.padEnd(displayWidth(marked), '~');
  return `${number} | ${before}${marked}${after}\n${' '.repeat(number.length)} | ${caret}\n`;
}

function lineOf(source: Uint8Array, line: number): Uint8Array | undefined {
  let start = source[0] === 0xef && source[1] === 0xbb && source[2] === 0xbf ? 3 : 0;
  for (let current = 1; start <= source.length; current++) {
    let end = start;
    while (end < source.length && source[end] !== LINE_FEED && source[end] !== CARRIAGE_RETURN) end++;
    if (current === line) return source.subarray(start, end);
    start = end + (source[end] === CARRIAGE_RETURN && source[end + 1] === LINE_FEED ? 2 : 1);
  }
  return undefined;
}

/** Source text must not move the terminal's cursor, so tabs are widened and other control characters replaced. */
function printable(bytes: Uint8Array): string {
  return new TextDecoder()
    .decode(bytes)
    .replaceAll('\t', '    ')
    .replace(/\p{Cc}/gu, '\ufffd');
}

function displayWidth(text: string): number {
  const wide = text.match(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{Emoji_Presentation}]/gu);
  return [...text.replace(/\p{Mn}/gu, '')].length + (wide?.length ?? 0);
}
