// Runs a program with a Hack computer's screen and keyboard, worked by a person or by a script of keys.
import { setTimeout } from 'node:timers/promises';
import type { Target } from '@callframe/driver';
import type { Artifact } from '@callframe/ir';
import type { MachineOptions, Process, Stop } from '@callframe/machine';
import { HackConsole, KeyScript } from '@callframe/targets/hack';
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
  const screen = (): Uint16Array => devices.screen(machine);
  const script = keyScript(flags.keys);
  const isAttended = flags.keys === undefined && host.isTerminal?.('stdin') && host.isTerminal('stdout');
  const player = isAttended ? new Player(screen, flags.speed) : undefined;
  const devices: HackConsole = new HackConsole(target, host, player ?? { keyboard: () => script.read(screen) });
  const machine: Process = await target.load(artifact, { ...options, ...devices.options });

  let stop = player?.play(machine, budget) ?? (await follow(script, machine, budget));
  if (stop.kind === 'fault') stop = { kind: 'fault', fault: devices.explain(stop.fault) };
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

/** A native process is given all its keys at once, so a person cannot play it. */
export async function runNativelyWithConsole(
  artifact: Artifact,
  target: Target,
  options: MachineOptions,
  flags: ConsoleFlags,
): Promise<Ending> {
  const devices = new HackConsole(target, options.host);
  const { host } = devices.options;
  const input = keyScript(flags.keys).asInput();
  const ending = await runNatively(artifact, target, {
    streams: { wholeInput: async () => input, write: host.write.bind(host) },
  });
  const fault = devices.explain({ kind: 'abort', message: '', backtrace: [] });
  return { ...ending, ...(fault.message ? faultEnding(fault) : {}), screen: devices.screen() };
}

function keyScript(text = ''): KeyScript {
  try {
    return new KeyScript(text);
  } catch (thrown) {
    throw thrown instanceof SyntaxError ? new UsageError(`--keys: ${thrown.message}`) : thrown;
  }
}
