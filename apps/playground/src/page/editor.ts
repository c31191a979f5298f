import type { Diagnostic } from '@callframe/ir';
import { syntaxHighlighting } from '@codemirror/language';
import { setDiagnostics } from '@codemirror/lint';
import { EditorState, RangeSet, StateEffect, StateField, type Text } from '@codemirror/state';
import {
  Decoration,
  type DecorationSet,
  EditorView,
  GutterMarker,
  gutter,
  keymap,
  lineNumbers,
} from '@codemirror/view';
import { classHighlighter } from '@lezer/highlight';
import { minimalSetup } from 'codemirror';
import type { SourceFile } from '../protocol.ts';
import { element, tintOf } from './dom.ts';
import { languageOf } from './languages.ts';

class Dot extends GutterMarker {
  override toDOM(): Node {
    return element('span', { className: 'breakpoint', title: 'Breakpoint' }, '●');
  }
}

const DOT = new Dot();
const toggleBreakpoint = StateEffect.define<number>();
const paint = StateEffect.define<DecorationSet>();

const breakpoints = StateField.define<RangeSet<GutterMarker>>({
  create: () => RangeSet.empty,
  update(marks, { changes, effects }) {
    let moved = marks.map(changes);
    for (const { value: at } of effects.filter((effect) => effect.is(toggleBreakpoint))) {
      const others = moved.update({ filter: (from) => from !== at });
      moved = others.size < moved.size ? others : moved.update({ add: [DOT.range(at)] });
    }
    return moved;
  },
});

const painting = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (marks, { changes, effects }) => effects.findLast((effect) => effect.is(paint))?.value ?? marks.map(changes),
  provide: (field) => EditorView.decorations.from(field),
});

function toggleAt(view: EditorView, position: number): boolean {
  view.dispatch({ effects: toggleBreakpoint.of(view.state.doc.lineAt(position).from) });
  return true;
}

function hasLine(doc: Text, line: number): boolean {
  return Number.isInteger(line) && line >= 1 && line <= doc.lines;
}

/** The editor of one file. */
export class Editor {
  readonly view: EditorView;
  readonly name: string;

  constructor({ name, text }: SourceFile, stops: readonly number[], onEdit: () => void, onBreakpoints: () => void) {
    const clicks = { mousedown: (view: EditorView, { from }: { from: number }): boolean => toggleAt(view, from) };
    const blank = EditorState.create({ doc: text }).doc;
    const dots = stops.filter((line) => hasLine(blank, line)).map((line) => DOT.range(blank.line(line).from));
    this.name = name;
    this.view = new EditorView({
      doc: text,
      extensions: [
        keymap.of([
          { key: 'F2', run: (view) => toggleAt(view, view.state.selection.main.head) },
          { key: 'Mod-Enter', run: () => true },
        ]),
        minimalSetup,
        EditorView.lineWrapping,
        syntaxHighlighting(classHighlighter),
        languageOf(name),
        breakpoints.init(() => RangeSet.of(dots, true)),
        painting,
        gutter({ class: 'breakpoints', markers: (view) => view.state.field(breakpoints), domEventHandlers: clicks }),
        lineNumbers({ domEventHandlers: clicks }),
        EditorView.contentAttributes.of({ 'aria-label': `Source of ${name}` }),
        EditorView.updateListener.of(({ docChanged, transactions }) => {
          if (docChanged) onEdit();
          else if (transactions.some(({ effects }) => effects.some((effect) => effect.is(toggleBreakpoint))))
            onBreakpoints();
        }),
      ],
    });
  }

  get file(): SourceFile {
    return { name: this.name, text: this.view.state.doc.toString() };
  }

  get breakpointLines(): number[] {
    const { state } = this.view;
    const lines: number[] = [];
    state.field(breakpoints).between(0, state.doc.length, (from) => void lines.push(state.doc.lineAt(from).number));
    return lines;
  }

  /** Tints the lines that have code, and marks the one that is about to run. */
  paint(lines: ReadonlySet<number>, current: number | undefined): void {
    const { doc } = this.view.state;
    const marks = [...lines]
      .filter((line) => hasLine(doc, line))
      .map((line) =>
        Decoration.line({ class: tintOf(line) + (line === current ? ' current' : '') }).range(doc.line(line).from),
      );
    const scroll =
      current !== undefined && hasLine(doc, current) && !this.view.hasFocus
        ? [EditorView.scrollIntoView(doc.line(current).from)]
        : [];
    this.view.dispatch({ effects: [paint.of(Decoration.set(marks, true)), ...scroll] });
  }

  showDiagnostics(diagnostics: readonly Diagnostic[]): void {
    const { doc } = this.view.state;
    const marks = diagnostics.flatMap(({ range, severity, message }) => {
      if (range?.file !== this.name || !hasLine(doc, range.line)) return [];
      const line = doc.line(range.line);
      const from = Math.min(line.from + range.column - 1, line.to);
      return { from, to: Math.min(from + (range.length ?? 1), line.to), severity, message };
    });
    this.view.dispatch(setDiagnostics(this.view.state, marks));
  }

  goTo(line: number): void {
    const { doc } = this.view.state;
    if (hasLine(doc, line)) this.view.dispatch({ selection: { anchor: doc.line(line).from }, scrollIntoView: true });
    this.view.focus();
  }
}
