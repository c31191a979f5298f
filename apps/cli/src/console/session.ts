// Runs a program with a Hack computer's screen and keyboard: the machine's own, or simulated over its streams.
import { setTimeout } from 'node:timers/promises';
import type { Target } from '@callframe/driver';
import { KeyScript, type Peripherals, PictureHost } from '@callframe/emulator-hack';
import type { Artifact } from '@callframe/ir';
import { Address } from '@callframe/isa-hack';
import type { Machine, MachineOptions, Process, Stop } from '@callframe/machine';
import { UsageError } from '../report.ts';
import { type Ending, endingOf, faultEnding, type RunFlags } from '../running/emulate.ts';
import { runNatively } from '../running/native.ts';
import type { ConsoleFlags } from './options.ts';
import { Player } from './player.ts';

const INTERRUPTED_STATUS = 130;
const IDLE = 'stopped: the program waits for a key; give it some with --keys, or run it in a terminal\n';

export async function emulateWithConsole(
  artifact: Artifact,
  target: Target,
  options: MachineOptions,
  flags: RunFlags & ConsoleFlags,
): Promise<Ending> {
  const { host } = options;
  const budget = flags.maxSteps ?? Number.POSITIVE_INFINITY;
  const screen = (): Uint16Array =>
    pictures?.screen() ?? (machine.readMemory(Address.screen, Address.keyboard - Address.screen) as Uint16Array);
  const script = keyScript(flags.keys);
  const isAttended = flags.keys === undefined && host.isTerminal?.('stdin') && host.isTerminal('stdout');
  const player = isAttended ? new Player(screen, flags.speed) : undefined;
  const { keyboard, waiting }: Peripherals = player ?? { keyboard: () => script.read(screen) };
  const pictures = target.backend.name === 'hack' ? undefined : new PictureHost(host, { keyboard, waiting });
  const attached: MachineOptions & Peripherals = { ...options, host: pictures ?? host, keyboard, waiting };
  const machine = (await target.load(artifact, attached)) as Machine;

  let stop = player?.play(machine, budget) ?? (await follow(script, machine, budget));
  if (stop.kind === 'fault' && pictures) stop = { kind: 'fault', fault: pictures.explain(stop.fault) };
  const common = { steps: machine.steps, screen: screen(), wasWatched: player !== undefined };
  if (player?.wasInterrupted) return { ...common, status: INTERRUPTED_STATUS };
  if (script.ending) return { ...common, status: 0, report: script.ending === 'idle' ? IDLE : undefined };
  return { ...common, ...endingOf(stop, machine, artifact) };
}

async function follow(script: KeyScript, machine: Process, budget: number): Promise<Stop> {
  for (; ; await setTimeout(5)) {
    const stop = machine.run(budget - machine.steps);
    if (stop.kind !== 'waiting-for-input' || script.ending) return stop;
  }
}

/** A process is given all its keys at once, so it cannot be played. */
export async function runNativelyWithConsole(
  artifact: Artifact,
  target: Target,
  options: MachineOptions,
  flags: ConsoleFlags,
): Promise<Ending> {
  const pictures = new PictureHost(options.host, {});
  const input = keyScript(flags.keys).asInput();
  const ending = await runNatively(artifact, target, [], {
    wholeInput: async () => input,
    write: pictures.write.bind(pictures),
  });
  const fault = pictures.explain({ kind: 'abort', message: '', backtrace: [] });
  return { ...ending, ...(fault.message ? faultEnding(fault) : {}), screen: pictures.screen() };
}

function keyScript(text = ''): KeyScript {
  try {
    return new KeyScript(text);
  } catch (thrown) {
    throw thrown instanceof SyntaxError ? new UsageError(`--keys: ${thrown.message}`) : thrown;
  }
}
