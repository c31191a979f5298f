import type { CallTrace } from '../trace/model.ts';
import { headingOf, instructionLines, type Row, registerLines, sectionsOf } from './rows.ts';

function table(rows: readonly (readonly string[])[]): string[] {
  const widths = rows[0]?.map((_, column) => Math.max(...rows.map((row) => row[column].length))) ?? [];
  return rows.map((row) =>
    row
      .flatMap((cell, column) => (widths[column] > 0 ? cell.padEnd(widths[column]) : []))
      .join('  ')
      .trimEnd(),
  );
}

function stackLines(trace: CallTrace, index: number): string[] {
  const sections = sectionsOf(trace, index);
  const rows = sections.flatMap((section) => section.rows);
  const cellsOf = ({ slot, address, place, label, lines, isChanged }: Row): string[][] => {
    const target =
      slot.pointsTo === undefined || slot.pointee ? undefined : rows.find((row) => row.slot.address === slot.pointsTo);
    const name = target?.slot.variable ? target.slot.name : undefined;
    const [first = '', ...rest] = lines;
    const marks = slot.pointers ? `← ${slot.pointers.join(', ')}` : '';
    const value = target ? `${first} → ${name ?? target.label}` : first;
    return [
      [address, place, slot.warning ? '!' : isChanged ? '*' : ' ', label, value, marks],
      ...rest.map((line) => ['', '', '', '', line, '']),
    ];
  };
  const cells = sections.map((section) => section.rows.flatMap(cellsOf));
  const lines = table(cells.flat());
  return sections.flatMap(({ title, caption }, at) => [
    caption ? `${title} (${caption})` : title,
    ...lines.splice(0, cells[at].length).map((line) => `  ${line}`),
  ]);
}

/** A trace for the terminal. A star marks each slot that its phase changed, and `!` one that is damaged. */
export function formatTrace(trace: CallTrace): string {
  const indented = (lines: readonly string[], by: number): string =>
    lines.map((line) => `${' '.repeat(by)}${line}\n`).join('');
  const phases = trace.phases.map((phase, index) => {
    const blocks = [instructionLines(phase), registerLines(phase), stackLines(trace, index)].filter(
      (lines) => lines.length > 0,
    );
    return `${index + 1}. ${phase.name}\n   ${phase.sentence}\n\n${blocks.map((lines) => indented(lines, 5)).join('\n')}`;
  });
  return [`${headingOf(trace)}\n${trace.note ? `${trace.note}\n` : ''}`, ...phases].join('\n');
}
