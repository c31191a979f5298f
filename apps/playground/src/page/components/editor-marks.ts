// What the editor draws beside and behind the text. The marks move with edits until the page sets them afresh.
import type { Diagnostic } from '@callframe/ir';
import type { Diagnostic as Underline } from '@codemirror/lint';
import { type Extension, RangeSet, StateEffect, StateField, type Text } from '@codemirror/state';
import { Decoration, type DecorationSet, EditorView, GutterMarker, gutter, lineNumbers } from '@codemirror/view';
import { tintOf } from './context.ts';

class Dot extends GutterMarker {
  override toDOM(): Node {
    return Object.assign(document.createElement('span'), {
      className: 'breakpoint',
      title: 'Breakpoint',
      textContent: '●',
    });
  }
}

const DOT = new Dot();
const setDots = StateEffect.define<RangeSet<GutterMarker>>();
const setTints = StateEffect.define<DecorationSet>();

const dots = StateField.define<RangeSet<GutterMarker>>({
  create: () => RangeSet.empty,
  update: (marks, { changes, effects }) =>
    effects.findLast((effect) => effect.is(setDots))?.value ?? marks.map(changes),
});

const tints = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (marks, { changes, effects }) =>
    effects.findLast((effect) => effect.is(setTints))?.value ?? marks.map(changes),
  provide: (field) => EditorView.decorations.from(field),
});

export function hasLine(doc: Text, line: number): boolean {
  return Number.isInteger(line) && line >= 1 && line <= doc.lines;
}

/** `onClick` is given a position in the line whose margin was clicked. */
export function marks(onClick: (position: number) => boolean): Extension {
  const domEventHandlers = { mousedown: (_: EditorView, { from }: { from: number }): boolean => onClick(from) };
  return [
    dots,
    tints,
    gutter({ class: 'breakpoints', markers: (view) => view.state.field(dots), domEventHandlers }),
    lineNumbers({ domEventHandlers }),
  ];
}

export function showBreakpoints(doc: Text, lines: readonly number[]): StateEffect<unknown> {
  return setDots.of(
    RangeSet.of(
      lines.filter((line) => hasLine(doc, line)).map((line) => DOT.range(doc.line(line).from)),
      true,
    ),
  );
}

/** Tints the lines that have code, and marks the one that is about to run. */
export function showCode(doc: Text, lines: ReadonlySet<number>, current: number | undefined): StateEffect<unknown> {
  const mark = (line: number): Decoration =>
    Decoration.line({ class: tintOf(line) + (line === current ? ' current' : '') });
  return setTints.of(
    Decoration.set(
      [...lines].filter((line) => hasLine(doc, line)).map((line) => mark(line).range(doc.line(line).from)),
      true,
    ),
  );
}

export function underlines(doc: Text, diagnostics: readonly Diagnostic[]): Underline[] {
  return diagnostics.flatMap(({ range, severity, message }) => {
    if (!range || !hasLine(doc, range.line)) return [];
    const line = doc.line(range.line);
    const from = Math.min(line.from + range.column - 1, line.to);
    return { from, to: Math.min(from + (range.length ?? 1), line.to), severity, message };
  });
}
