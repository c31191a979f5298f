import type { Settings } from '@callframe/ir';
import type { Register } from '@callframe/machine';
import type { Built, RunState } from '../protocol.ts';
import { element, tabs, tintOf } from './dom.ts';
import { Screen } from './screen.ts';
import { settingsPanel } from './settings.ts';
import { formatAddress, StackPanel } from './stack.ts';

export interface PaneEvents {
  lead(): void;
  download(): void;
  chooseConvention(name: string | undefined): void;
  changeSettings(values: Settings): void;
  key(code: number): void;
}

function scrolling(className: string, ariaLabel: string): HTMLElement {
  return element('div', { className, tabIndex: 0, role: 'region', ariaLabel });
}

/** Float and vector registers are shown only while they hold something. */
function isWorthShowing({ bits, value }: Register): boolean {
  return bits <= 64 || value !== 0n;
}

/** One target's column: its code, its stack, and its output, registers or memory. */
export class Pane {
  readonly root: HTMLElement;
  private readonly leader: HTMLInputElement;
  private readonly status = element('div', { className: 'status' });
  private readonly code = scrolling('code', 'Code');
  private readonly stack: StackPanel;
  private readonly screen: Screen;
  private readonly output = scrolling('output', 'Output');
  private readonly registers = scrolling('pairs', 'Registers');
  private readonly memory = scrolling('pairs', 'Memory map');
  private readonly panels: Readonly<Record<string, HTMLElement>>;
  private readonly showPanel: (name: string) => void;
  private readonly rows = new Map<number, HTMLElement>();
  private earlier = new Map<string, bigint>();

  constructor(
    readonly build: Built,
    convention: string | undefined,
    settings: Settings,
    events: PaneEvents,
  ) {
    const { target, conventions, listing } = build;
    this.stack = new StackPanel(build.unitBits);
    this.screen = new Screen(events.key);
    this.screen.root.hidden = true;
    this.leader = element('input', { type: 'radio', name: 'leader', onchange: events.lead });
    const choice = element('select', { ariaLabel: `Convention on ${target}`, hidden: conventions.length < 2 });
    choice.append(...conventions.map((name) => element('option', { selected: name === convention }, name)));
    choice.onchange = (): void => events.chooseConvention(choice.selectedIndex === 0 ? undefined : choice.value);
    const heading = element(
      'header',
      {},
      element('label', { title: 'Steps follow this target' }, this.leader, element('b', {}, target)),
      choice,
      element(
        'button',
        {
          title: 'Download the program',
          ariaLabel: `Download for ${target}`,
          disabled: !listing,
          onclick: events.download,
        },
        '↓',
      ),
    );
    const options = settingsPanel(build.settings, settings, events.changeSettings);
    const panels = {
      Output: this.output,
      Registers: this.registers,
      Memory: this.memory,
      ...(Object.keys(build.settings).length > 0 ? { Options: options } : {}),
    };
    const { bar, show } = tabs(panels);
    this.panels = panels;
    this.showPanel = show;
    const parts = [heading, this.status, this.screen.root, this.code, this.stack.root, bar, ...Object.values(panels)];
    this.root = element('section', { className: 'pane', ariaLabel: target }, ...parts);
    this.status.textContent = listing ? '' : 'not built';
    this.list();
  }

  /** Opens the panel that was open in the pane that this one replaces. */
  takeOver(earlier: Pane): void {
    for (const [name, { hidden }] of Object.entries(earlier.panels)) if (!hidden) this.showPanel(name);
  }

  set leads(isLeader: boolean) {
    this.leader.checked = isLeader;
  }

  show({ status, output, screen, details }: RunState): void {
    this.status.textContent = status;
    if (this.output.textContent !== output) {
      this.output.textContent = output;
      this.output.scrollTop = this.output.scrollHeight;
    }
    this.screen.root.hidden = !screen;
    if (screen) this.screen.show(screen);
    this.root.classList.toggle('moving', !details);
    if (!details) return;
    this.code.querySelector('.current')?.classList.remove('current');
    const row = this.rows.get(details.programCounter);
    row?.classList.add('current');
    if (row) this.code.scrollTop = row.offsetTop - this.code.clientHeight / 2;
    this.stack.show(details.stack);
    this.showRegisters(details.registers.filter(isWorthShowing));
    const at = (address: number): string => formatAddress(address, this.build.unitBits);
    this.memory.replaceChildren(
      ...details.memory.map(({ name, address, size }) =>
        element('div', { className: 'wide' }, element('b', {}, name), `${at(address)}–${at(address + size - 1)}`),
      ),
    );
  }

  private showRegisters(registers: readonly Register[]): void {
    const rows = registers.map(({ name, bits, value }) => {
      const className = (this.earlier.get(name) ?? value) === value ? '' : 'changed';
      return element(
        'div',
        { className },
        element('b', {}, name),
        bits <= 16 || value < 4096n ? `${value}` : `0x${value.toString(16)}`,
      );
    });
    this.registers.replaceChildren(...rows);
    this.earlier = new Map(registers.map(({ name, value }) => [name, value]));
  }

  private list(): void {
    for (const { name, instructions } of this.build.listing ?? []) {
      this.code.append(element('div', { className: 'frame' }, name));
      for (const { address, text, position } of instructions) {
        const row = element(
          'div',
          { className: tintOf(position?.line), title: `${formatAddress(address, this.build.unitBits)}: ${text}` },
          text,
        );
        this.rows.set(address, row);
        this.code.append(row);
      }
    }
  }
}
