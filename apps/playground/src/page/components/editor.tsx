import type { Diagnostic } from '@callframe/ir';
import { syntaxHighlighting } from '@codemirror/language';
import { setDiagnostics } from '@codemirror/lint';
import { Annotation, EditorState } from '@codemirror/state';
import { EditorView, keymap, type ViewUpdate } from '@codemirror/view';
import { classHighlighter } from '@lezer/highlight';
import { minimalSetup } from 'codemirror';
import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import type { SourceFile } from '../../protocol.ts';
import { type Page, usePage } from './context.ts';
import { hasLine, marks, showBreakpoints, showCode, underlines } from './editor-marks.ts';
import { languageOf } from './languages.ts';

/** Marks a change that came from the state, as when another tab saved, and so need not go back into it. */
const fromState = Annotation.define<boolean>();

function breakpointsIn({ store }: Page, name: string): number[] {
  return store.state.entry.project.breakpoints.filter(({ file }) => file === name).map(({ line }) => line);
}

function editorState(page: Page, view: EditorView, { name, text }: SourceFile): EditorState {
  const toggleAt = (position: number): boolean => {
    page.workspace.toggleBreakpoint({ file: name, line: view.state.doc.lineAt(position).number });
    return true;
  };
  const onUpdate = ({
    docChanged,
    transactions,
    changes,
    startState: { doc: old },
    state: { doc },
  }: ViewUpdate): void => {
    if (!docChanged || transactions.some((each) => each.annotation(fromState))) return;
    // A breakpoint moves with its line, and goes when the whole line does.
    const kept = breakpointsIn(page, name)
      .filter((line) => hasLine(old, line))
      .map((line) => old.line(line));
    const moved = kept
      .filter(({ from, to }) => changes.touchesRange(from + 1, to) !== 'cover')
      .map(({ from }) => doc.lineAt(changes.mapPos(from, 1)).number);
    page.workspace.edit({ name, text: doc.toString() }, [...new Set(moved)]);
  };
  return EditorState.create({
    doc: text,
    extensions: [
      keymap.of([
        { key: 'F2', run: () => toggleAt(view.state.selection.main.head) },
        { key: 'Mod-Enter', run: () => true },
      ]),
      minimalSetup,
      EditorView.lineWrapping,
      syntaxHighlighting(classHighlighter),
      languageOf(name),
      marks(toggleAt),
      EditorView.contentAttributes.of({ 'aria-label': `Source of ${name}`, tabindex: '0' }),
      EditorView.updateListener.of(onUpdate),
    ],
  });
}

/** The editor of the file that is shown. Each file keeps its cursor and its history while the project is open. */
export function Editor({ file, diagnostics }: { file: SourceFile; diagnostics: readonly Diagnostic[] }): JSX.Element {
  const page = usePage();
  const { opened, builds, runs, leader, reveal, entry } = page.state;
  const view = useMemo(() => new EditorView(), []);
  const root = useRef<HTMLDivElement>(null);
  const parked = useMemo(() => new Map<string, EditorState>(), [opened]);
  const position = runs[leader]?.details?.place?.position;
  const { name } = file;

  useLayoutEffect(() => {
    root.current?.append(view.dom);
    return () => view.destroy();
  }, []);

  useLayoutEffect(() => {
    view.setState(parked.get(name) ?? editorState(page, view, file));
    return () => void parked.set(name, view.state);
  }, [parked, name]);

  useLayoutEffect(() => {
    const text = view.state.toText(file.text);
    if (!text.eq(view.state.doc))
      view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: text }, annotations: fromState.of(true) });
    view.dispatch({ effects: showBreakpoints(view.state.doc, breakpointsIn(page, name)) });
  }, [parked, file, entry.project.breakpoints]);

  useLayoutEffect(() => {
    const instructions = builds.flatMap(({ listing = [] }) => listing.flatMap((each) => each.instructions));
    const lines = new Set(instructions.flatMap((each) => (each.position?.file === name ? each.position.line : [])));
    const current = position?.file === name ? position.line : undefined;
    view.dispatch({ effects: showCode(view.state.doc, lines, current) });
  }, [parked, name, builds, position]);

  useLayoutEffect(() => {
    const own = diagnostics.filter(({ range }) => range?.file === name);
    view.dispatch(setDiagnostics(view.state, underlines(view.state.doc, own)));
  }, [parked, name, diagnostics]);

  useLayoutEffect(() => {
    if (reveal?.file !== name || !hasLine(view.state.doc, reveal.line)) return;
    const anchor = view.state.doc.line(reveal.line).from;
    view.dispatch({
      effects: EditorView.scrollIntoView(anchor, { yMargin: 60 }),
      selection: reveal.takesFocus ? { anchor } : undefined,
    });
    if (reveal.takesFocus) view.focus();
  }, [reveal]);

  return <div id="editor" ref={root} />;
}
