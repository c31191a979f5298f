// Pictures for slides: a panel for each phase, three to a row. They need no style sheet, script or font of their own.
import type { ViewRole } from '../stack/model.ts';
import type { CallTrace } from '../trace/model.ts';
import { headingOf, instructionLines, type Row, registerLines, type Section, sectionsOf, wrap } from './rows.ts';

const COLOURS: Readonly<Record<ViewRole, string>> = {
  argument: '#cfe6ff',
  'return-address': '#ffd6d1',
  'saved-register': '#ffe9b8',
  local: '#d3f2d4',
  spill: '#e6dcf7',
  outgoing: '#e3eef8',
  operand: '#d0f0ee',
  padding: '#f1f1f1',
  unused: '#fafafa',
  unknown: '#ffffff',
};
const [INK, FAINT, ACCENT] = ['#1c2330', '#667085', '#b42318'];
const [LINE, ROW, MARGIN, CHARACTER, COLUMNS] = [18, 22, 20, 7.9, 3];
const MONOSPACE = 'font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="13"';

interface Drawing {
  readonly markup: string;
  readonly height: number;
}

/** Names come from the user's program. XML has no way to write most control characters, so those are replaced. */
function escaped(content: string): string {
  return content.replace(/\p{Cc}/gu, '\ufffd').replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`);
}

function text(x: number, y: number, content: string, attributes = ''): string {
  return content ? `<text x="${Math.round(x)}" y="${y}" ${attributes}>${escaped(content)}</text>\n` : '';
}

/** The columns of a trace's stacks, which are the same in all its phases. */
class Columns {
  readonly box: number;
  readonly boxWidth: number;
  readonly width: number;

  constructor(trace: CallTrace) {
    const phases = [...trace.phases.keys()];
    const sections = phases.flatMap((index) => sectionsOf(trace, index));
    const rows = sections.flatMap((section) => section.rows);
    const widest = (lines: readonly string[]): number => CHARACTER * Math.max(0, ...lines.map(({ length }) => length));
    const contents = rows.flatMap(({ label, lines: [first = '', ...rest] }) => [`${label}  ${first}`, ...rest]);
    this.box = Math.round(widest(rows.map(placeOf)) + 10);
    this.boxWidth = Math.round(
      widest([...contents, ...sections.map(({ title, caption }) => `${title}  ${caption}`)]) + 16,
    );
    const code = phases.flatMap((index) => [
      ...instructionLines(trace.phases[index]),
      ...registerLines(trace.phases[index]),
    ]);
    this.width = Math.round(Math.max(this.box + this.boxWidth + 120, widest(code) + 10, 380));
  }
}

function placeOf({ address, place }: Row): string {
  return [address, place].filter(Boolean).join(' ');
}

function heightOf({ lines }: Row): number {
  return ROW + LINE * Math.max(lines.length - 1, 0);
}

/** A slot that is not a part of the stack, such as a register, has a dashed outline. */
function drawRow(row: Row, { box, boxWidth }: Columns, top: number): string {
  const { slot, label, lines, isChanged } = row;
  const [right, line] = [box + boxWidth, top + 15];
  const isDashed = slot.isApart || (slot.address === undefined && !slot.place?.includes('['));
  const outline = slot.warning
    ? `stroke="${ACCENT}" stroke-width="2.5"`
    : `stroke="${FAINT}"${isDashed ? ' stroke-dasharray="3 2"' : ''}`;
  const emphasis = isChanged || slot.warning ? ` font-weight="bold" fill="${ACCENT}"` : '';
  return [
    `<rect x="${box}" y="${top}" width="${boxWidth}" height="${heightOf(row)}" fill="${COLOURS[slot.role]}" ${outline}/>\n`,
    text(box - 8, line, placeOf(row), `text-anchor="end" fill="${FAINT}"`),
    text(box + 6, line, label),
    ...lines.map((value, index) => text(right - 6, line + index * LINE, value, `text-anchor="end"${emphasis}`)),
    text(right + 40, line, slot.pointers ? `← ${slot.pointers.join(' ')}` : '', 'font-weight="bold"'),
  ].join('');
}

function drawStack(sections: readonly Section[], columns: Columns, top: number): Drawing {
  const right = columns.box + columns.boxWidth;
  const middles = new Map<Row, number>();
  let [markup, y] = ['', top];
  for (const { title, caption, rows } of sections) {
    markup +=
      text(columns.box, y + 17, title, 'font-weight="bold"') +
      text(right, y + 17, caption, `text-anchor="end" fill="${FAINT}"`);
    y += ROW;
    for (const row of rows) {
      markup += drawRow(row, columns, y);
      middles.set(row, y + ROW / 2);
      y += heightOf(row);
    }
  }
  for (const [{ slot }, start] of middles) {
    const [, end = start] =
      [...middles].find(([row]) => slot.pointsTo !== undefined && row.slot.address === slot.pointsTo) ?? [];
    const bulge = Math.round(right + Math.min(20 + Math.abs(end - start) / 10, 48));
    if (end !== start)
      markup += `<path d="M${right} ${start}C${bulge} ${start} ${bulge} ${end} ${right + 2} ${end}" fill="none" stroke="#175cd3" marker-end="url(#tip)"/>\n`;
  }
  return { markup: `<g ${MONOSPACE}>\n${markup}</g>\n`, height: y - top };
}

function drawPhase(trace: CallTrace, index: number, columns: Columns): Drawing {
  const phase = trace.phases[index];
  let y = LINE;
  const lines = (all: readonly string[], attributes: string): string =>
    all
      .map((line) => {
        y += LINE;
        return text(0, y, line, attributes);
      })
      .join('');
  const title = text(0, y, `${index + 1}. ${phase.name}`, 'font-size="17" font-weight="bold"');
  const sentence = lines(wrap(phase.sentence, Math.floor(columns.width / 7.4)), '');
  const stack = drawStack(sectionsOf(trace, index), columns, Math.max(y, 4 * LINE) + 4);
  y = Math.max(y, 4 * LINE) + stack.height + 12;
  const code = lines(instructionLines(phase), MONOSPACE) + lines(registerLines(phase), `${MONOSPACE} fill="${FAINT}"`);
  return { markup: title + sentence + stack.markup + code, height: y + MARGIN };
}

/** One picture of some traces, each under the one before. `only` picks a phase, counted from 1. */
export function formatTraceSvg(traces: readonly CallTrace[], only?: number): string {
  let [markup, width, y] = ['', 0, MARGIN];
  for (const trace of traces) {
    const shown = [...trace.phases.keys()].filter((index) => index + 1 === (only ?? index + 1));
    const columns = new Columns(trace);
    y += ROW;
    markup += text(MARGIN, y, headingOf(trace), 'font-size="21" font-weight="bold"');
    y += trace.note ? ROW : 0;
    markup += text(MARGIN, y, trace.note ?? '');
    y += 10;
    width = Math.max(width, 2 * MARGIN + 7.6 * (trace.note?.length ?? 0), 520);
    for (let first = 0; first < shown.length; first += COLUMNS) {
      const panels = shown.slice(first, first + COLUMNS).map((index) => drawPhase(trace, index, columns));
      for (const [column, panel] of panels.entries())
        markup += `<g transform="translate(${MARGIN + column * (columns.width + MARGIN)} ${y})">\n${panel.markup}</g>\n`;
      y += Math.max(...panels.map(({ height }) => height));
      width = Math.max(width, MARGIN + panels.length * (columns.width + MARGIN));
    }
  }
  const size = [Math.round(width), y + 10];
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${size[0]}" height="${size[1]}" viewBox="0 0 ${size.join(' ')}" font-family="Helvetica, Arial, sans-serif" font-size="14" fill="${INK}">
<title>${escaped(traces.map(headingOf).join('; '))}</title>
<marker id="tip" viewBox="0 0 8 8" refX="8" refY="4" markerWidth="7" markerHeight="7" orient="auto"><path d="M0 0L8 4L0 8z" fill="#175cd3"/></marker>
<rect width="100%" height="100%" fill="#fff"/>
${markup}</svg>
`;
}
