import type { CallTrace } from '../trace/model.ts';
import { headingOf, instructionLines, registerLines, rowsOf } from './rows.ts';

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
  const rows = rowsOf(trace, index);
  return table(
    rows.map(({ slot, owner, address, place, label, isChanged }) => {
      const target = slot.pointsTo === undefined ? undefined : rows.find((row) => row.slot.address === slot.pointsTo);
      const value =
        slot.value +
        (target
          ? ` → ${target.slot.name && target.slot.role !== 'saved-register' ? target.slot.name : target.label}`
          : '');
      return [
        owner,
        address,
        place,
        isChanged ? '*' : ' ',
        label,
        value,
        slot.pointers ? `← ${slot.pointers.join(', ')}` : '',
      ];
    }),
  );
}

/** A trace for the terminal. A star marks each slot that its phase changed. */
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
