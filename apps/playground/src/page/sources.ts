import type { Diagnostic } from '@callframe/ir';
import type { Built, Line, Project, SourceFile } from '../protocol.ts';
import { byId, element } from './dom.ts';
import { Editor } from './editor.ts';

/** The project's files, each with a tab and an editor, and the list of what is wrong in them. */
export class Sources {
  private editors: Editor[] = [];
  private shown: Editor | undefined;
  private linesWithCode: Line[] = [];

  constructor(
    private readonly onEdit: () => void,
    private readonly onBreakpoints: () => void,
  ) {
    const name = byId<HTMLInputElement>('new-name');
    byId('new-file').onsubmit = (event): void => {
      event.preventDefault();
      if (!this.editors.some((editor) => editor.name === name.value)) this.add({ name: name.value, text: '' }, []);
      this.show(name.value)?.goTo(1);
      name.value = '';
    };
  }

  get files(): SourceFile[] {
    return this.editors.map(({ file }) => file);
  }

  get breakpoints(): Line[] {
    return this.editors.flatMap(({ name: file, breakpointLines }) => breakpointLines.map((line) => ({ file, line })));
  }

  open({ files, breakpoints }: Project): void {
    for (const { view } of this.editors.splice(0)) view.destroy();
    for (const file of files)
      this.add(
        file,
        breakpoints.filter((each) => each.file === file.name).map(({ line }) => line),
      );
    this.show(files[0].name);
  }

  showBuilds(builds: readonly Built[]): void {
    const all = builds.flatMap(({ diagnostics }) => diagnostics);
    const distinct = [...new Map(all.map((each) => [JSON.stringify([each.message, each.range]), each])).values()];
    for (const editor of this.editors) editor.showDiagnostics(distinct);
    byId('problems').replaceChildren(...distinct.map((each) => this.problem(each)));
    this.linesWithCode = builds.flatMap(({ listing = [] }) =>
      listing.flatMap(({ instructions }) => instructions.flatMap(({ position }) => position ?? [])),
    );
  }

  /** Marks the line that is about to run, and brings its file forward unless someone is typing. */
  showPosition(position: Line | undefined): void {
    if (position && !this.shown?.view.hasFocus) this.show(position.file);
    for (const editor of this.editors) {
      const lines = this.linesWithCode.filter(({ file }) => file === editor.name).map(({ line }) => line);
      editor.paint(new Set(lines), position?.file === editor.name ? position.line : undefined);
    }
  }

  private problem({ severity, message, range }: Diagnostic): HTMLElement {
    const onclick = (): void => range && this.show(range.file)?.goTo(range.line);
    const place = range ? `${range.file}:${range.line}:${range.column}: ` : '';
    return element('button', { className: severity, onclick }, `${place}${severity}: ${message}`);
  }

  private add(file: SourceFile, stops: readonly number[]): void {
    this.editors.push(new Editor(file, stops, this.onEdit, this.onBreakpoints));
  }

  private remove(editor: Editor): void {
    this.editors = this.editors.filter((each) => each !== editor);
    editor.view.destroy();
    this.show(this.editors[0].name);
    this.onEdit();
  }

  private show(name: string): Editor | undefined {
    const chosen = this.editors.find((editor) => editor.name === name);
    if (!chosen || chosen === this.shown) return chosen;
    this.shown = chosen;
    byId('editor').replaceChildren(chosen.view.dom);
    const buttons = this.editors.map((editor) =>
      element(
        'button',
        { ariaPressed: `${editor === chosen}`, onclick: () => this.show(editor.name)?.view.focus() },
        editor.name,
      ),
    );
    const removal = element(
      'button',
      { ariaLabel: `Remove ${name}`, title: `Remove ${name}`, onclick: () => this.remove(chosen) },
      '×',
    );
    byId('files').replaceChildren(...buttons, ...(this.editors.length > 1 ? [removal] : []));
    return chosen;
  }
}
