import type { Target } from '@callframe/driver';
import { type Peripherals, PictureHost } from '@callframe/emulator-hack';
import { Address } from '@callframe/isa-hack';
import type { Fault, Host, Machine, Process } from '@callframe/machine';
import { hasConsole } from './programs.ts';

/**
 * Hack's screen and keyboard for one run, on any target. Where the machine has them, they are words of its memory.
 * Elsewhere a Jack program simulates them over its standard streams, which this class then takes over.
 */
export class HackConsole {
  /** To be added to the options that the program is loaded with. */
  readonly options: Peripherals & { readonly host: Host };
  private readonly simulation: PictureHost | undefined;

  constructor(target: Target, host: Host, { keyboard, waiting }: Peripherals = {}) {
    this.simulation = hasConsole(target) ? undefined : new PictureHost(host, { keyboard, waiting });
    this.options = { host: this.simulation ?? host, keyboard, waiting };
  }

  get isSimulated(): boolean {
    return this.simulation !== undefined;
  }

  /** The screen's 8192 words. A simulated screen does not need the machine. */
  screen(machine?: Process): Uint16Array {
    if (this.simulation) return this.simulation.screen();
    return (machine as Machine).readMemory(Address.screen, Address.keyboard - Address.screen) as Uint16Array;
  }

  /** The fault as Hack would have reported it. To any other machine, a Jack program that fails has only aborted. */
  explain(fault: Fault): Fault {
    return this.simulation?.explain(fault) ?? fault;
  }
}
