import { relocationModelOf, Unit } from '@callframe/codegen';
import { type CompileOptions, type Module, readSettings } from '@callframe/ir';
import type { Architecture } from '../architecture.ts';
import type { Rules } from '../conventions/convention.ts';
import { SETTINGS, type X86Settings } from '../settings.ts';

/** On x86-64, signal handlers leave this much below the stack pointer alone. */
const RED_ZONE_SIZE = 128;

/** A module with the x86 settings that it is compiled under. */
export class X86Unit extends Unit<Rules> {
  declare readonly machine: Architecture;
  readonly settings: X86Settings;
  /** Whether frames are filled and checked as in a Visual C++ debug build. */
  readonly checksFrames: boolean;
  readonly probesStack: boolean;
  /** Whether every place that an indirect branch may reach starts with `endbr`. */
  readonly marksBranchTargets: boolean;
  /** Whether every symbol's address is a constant that fits in an instruction. */
  readonly hasShortAddresses: boolean;
  /** Whether addresses count from a register that points at the global offset table, as in 32-bit shared code. */
  readonly usesGotPointer: boolean;

  constructor(machine: Architecture, module: Module, options: CompileOptions) {
    const settings = readSettings(machine.name, SETTINGS, options.settings);
    super(machine, module, options, {
      // Position-independent code costs x86-64 next to nothing, and lets an object go into any program.
      relocationModel: relocationModelOf(options, settings.pic ? 'pic' : machine.word === 8 ? 'pie' : 'static'),
      keepsFramePointer: settings['frame-pointer'] || settings['debug-frames'],
      keepsCalls: settings['debug-frames'],
      redZoneSize: machine.word === 8 && !settings['no-red-zone'] ? RED_ZONE_SIZE : 0,
    });
    this.settings = settings;
    this.checksFrames = settings['debug-frames'];
    this.probesStack = settings['stack-clash-protection'];
    this.marksBranchTargets = ['branch', 'full'].includes(settings['cf-protection']);
    this.hasShortAddresses = this.relocationModel === 'static';
    this.usesGotPointer = machine.word === 4 && !this.hasShortAddresses;
  }
}
