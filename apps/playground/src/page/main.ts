import type { Stride } from '@callframe/frames';
import type { Built, Command, Project, Report, RunState } from '../protocol.ts';
import { byId, element } from './dom.ts';
import { EXAMPLES, TARGETS } from './examples.ts';
import { Pane } from './pane.ts';
import { showStages } from './passes.ts';
import { fragmentFor, projectIn } from './share.ts';
import { Sources } from './sources.ts';

const MILLISECONDS_AFTER_TYPING = 350;
const STRIDE_KEYS: Readonly<Record<string, Stride>> = { F7: 'instruction', F8: 'line', F9: 'call' };

const worker = new Worker(new URL('worker.js', import.meta.url), { type: 'module' });
const send = (command: Command): void => worker.postMessage(command);

/** The controls of the page, and the state that a share link does not hold. */
class Page {
  private readonly sources = new Sources(
    () => this.rebuildSoon(),
    () => send({ kind: 'breakpoints', lines: this.sources.breakpoints }),
  );
  private readonly targets = TARGETS.map((value) =>
    element('input', { type: 'checkbox', value, onchange: () => this.rebuild() }),
  );
  private readonly level = byId<HTMLSelectElement>('level');
  private readonly irPanel = byId<HTMLDetailsElement>('ir-panel');
  private conventions: Project['conventions'] = {};
  private settings: Project['settings'];
  private input = '';
  private panes: Pane[] = [];
  private leader = '';
  private isMoving = false;
  private timer = 0;

  constructor() {
    const examples = byId<HTMLSelectElement>('examples');
    examples.append(...Object.keys(EXAMPLES).map((name) => element('option', {}, name)));
    examples.onchange = (): void => this.open(EXAMPLES[examples.value]);
    byId('targets').append(...this.targets.map((box) => element('label', {}, box, box.value)));
    this.level.onchange = (): void => this.rebuild();
    this.irPanel.ontoggle = (): void => this.askForStages();
    byId('restart').onclick = (): void => this.rebuild();
    byId('run').onclick = (): void => this.runOrPause();
    byId('share').onclick = (): void => this.share();
    for (const button of document.querySelectorAll<HTMLElement>('[data-stride]'))
      button.onclick = (): void => this.move(button.dataset.stride as Stride, 'back' in button.dataset);
    this.connectConsole();
    addEventListener('keydown', (event) => this.shortcut(event));
    addEventListener('hashchange', () => this.openLink());
    worker.onmessage = ({ data }: MessageEvent<Report>): void => this.receive(data);
  }

  private get project(): Project {
    const { files, breakpoints } = this.sources;
    const targets = this.targets.filter(({ checked }) => checked).map(({ value }) => value);
    return {
      files,
      breakpoints,
      targets,
      level: this.level.value === '0' ? 0 : 2,
      conventions: this.conventions,
      settings: this.settings,
      input: this.input,
    };
  }

  openLink(): void {
    const linked = location.hash ? projectIn(location.hash) : undefined;
    this.open(typeof linked === 'object' ? linked : Object.values(EXAMPLES)[0]);
    if (typeof linked === 'object') byId<HTMLSelectElement>('examples').selectedIndex = -1;
    byId('notice').textContent = typeof linked === 'string' ? linked : '';
  }

  private open(project: Project): void {
    this.sources.open(project);
    for (const box of this.targets) box.checked = project.targets.includes(box.value);
    this.level.value = `${project.level}`;
    this.conventions = project.conventions;
    this.settings = project.settings;
    this.input = project.input;
    this.rebuild();
  }

  private share(): void {
    history.replaceState(undefined, '', fragmentFor(this.project));
    const say = (text: string) => (): void => byId('notice').replaceChildren(text);
    say('The link is in the address bar.')();
    navigator.clipboard?.writeText(location.href).then(say('The link is copied.'), () => {});
  }

  private rebuildSoon(): void {
    clearTimeout(this.timer);
    document.body.ariaBusy = 'true';
    this.timer = setTimeout(() => this.rebuild(), MILLISECONDS_AFTER_TYPING);
  }

  private rebuild(): void {
    clearTimeout(this.timer);
    document.body.ariaBusy = 'true';
    byId('notice').textContent = '';
    send({ kind: 'build', project: this.project });
  }

  private move(stride: Stride, backward: boolean): void {
    document.body.ariaBusy = 'true';
    send({ kind: 'move', stride, backward, leader: this.leader });
  }

  private runOrPause(): void {
    if (this.isMoving) send({ kind: 'pause' });
    else this.move('breakpoint', false);
    document.querySelector<HTMLElement>('canvas:not([hidden])')?.focus();
  }

  private shortcut(event: KeyboardEvent): void {
    if (event.key === 'Enter' && (event.ctrlKey || event.metaKey)) this.runOrPause();
    else if (Object.hasOwn(STRIDE_KEYS, event.key) && !event.defaultPrevented)
      this.move(STRIDE_KEYS[event.key], event.shiftKey);
    else return;
    event.preventDefault();
  }

  private connectConsole(): void {
    const line = byId<HTMLInputElement>('input');
    byId('console').onsubmit = (event): void => {
      event.preventDefault();
      send({ kind: 'input', text: `${line.value}\n` });
      line.value = '';
    };
    byId('end-input').onclick = (): void => send({ kind: 'input' });
  }

  private askForStages(): void {
    if (this.irPanel.open) send({ kind: 'passes', target: this.leader });
  }

  private receive(report: Report): void {
    if (report.kind === 'progress') byId('progress').textContent = `${report.text}…`;
    else if (report.kind === 'built') this.showBuilds(report.builds);
    else if (report.kind === 'state') this.showState(report.isMoving, report.runs);
    else if (report.kind === 'passes') showStages(report.stages);
    else {
      const href = URL.createObjectURL(new Blob([report.file.bytes.slice()]));
      element('a', { href, download: report.file.name }).click();
      URL.revokeObjectURL(href);
    }
  }

  private showBuilds(builds: readonly Built[]): void {
    byId('progress').textContent = '';
    if (!builds.some(({ target, listing }) => target === this.leader && listing))
      this.leader = builds.find(({ listing }) => listing)?.target ?? '';
    this.panes = builds.map((build) => this.paneFor(build));
    byId('panes').replaceChildren(...this.panes.map(({ root }) => root));
    this.sources.showBuilds(builds);
    this.askForStages();
  }

  private paneFor(build: Built): Pane {
    const { target } = build;
    const pane = new Pane(build, this.conventions[target], this.settings?.[target] ?? {}, {
      lead: () => {
        this.leader = target;
        this.askForStages();
      },
      download: () => send({ kind: 'download', target }),
      chooseConvention: (name) => {
        const { [target]: _, ...others } = this.conventions;
        this.conventions = name ? { ...others, [target]: name } : others;
        this.rebuild();
      },
      changeSettings: (values) => {
        this.settings = { ...this.settings, [target]: values };
        this.rebuild();
      },
      key: (code) => send({ kind: 'key', code }),
    });
    const earlier = this.panes.find((each) => each.build.target === target);
    if (earlier) pane.takeOver(earlier);
    pane.leads = target === this.leader;
    return pane;
  }

  private showState(isMoving: boolean, runs: readonly RunState[]): void {
    this.isMoving = isMoving;
    document.body.ariaBusy = `${isMoving}`;
    byId('run').textContent = isMoving ? 'Pause' : 'Run';
    for (const run of runs) this.panes.find(({ build }) => build.target === run.target)?.show(run);
    if (!isMoving) this.sources.showPosition(runs.find(({ target }) => target === this.leader)?.details?.position);
  }
}

byId('theme').onclick = (): void => {
  const { style } = document.documentElement;
  const isDark = style.colorScheme ? style.colorScheme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
  style.colorScheme = isDark ? 'light' : 'dark';
};
new Page().openLink();
