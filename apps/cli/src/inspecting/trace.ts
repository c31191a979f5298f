import type { Target } from '@callframe/driver';
import { writeWhole } from '@callframe/driver/node';
import { type CallTrace, formatTrace, formatTraceSvg, Timeline, traceCall } from '@callframe/frames';
import { isCompileError, type NamedFile } from '@callframe/ir';
import { type Host, isMachine } from '@callframe/machine';
import { nodeHost } from '@callframe/machine/node';
import { chooseTargets } from '../choose-targets.ts';
import { programFor } from '../commands/run.ts';
import { type CompileFlags, compile } from '../compile.ts';
import { readInputs } from '../inputs.ts';
import { print, UsageError } from '../report.ts';
import { checkTargetFlags } from '../target-flags.ts';

export interface FramesFlags extends CompileFlags {
  readonly at?: string;
  readonly nth?: number;
  readonly phase?: number;
  readonly format: 'text' | 'json' | 'svg';
  readonly output?: string;
  readonly maxSteps?: number;
}

/** Gives each caller a reader of all of standard input, which is read only when a program asks for it. */
function sharedInput(): () => Host['read'] {
  const bytes: number[] = [];
  return () => {
    let position = 0;
    return (buffer) => {
      if (position === bytes.length) {
        let count = nodeHost().read(buffer);
        for (; count === undefined; count = nodeHost().read(buffer))
          Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5);
        for (const byte of buffer.subarray(0, count)) bytes.push(byte);
      }
      const taken = bytes.slice(position, position + buffer.length);
      buffer.set(taken);
      position += taken.length;
      return taken.length;
    };
  };
}

async function traceOn(
  target: Target,
  inputs: readonly NamedFile[],
  words: readonly string[],
  flags: FramesFlags,
  read: Host['read'],
): Promise<CallTrace> {
  const { backend } = target;
  const artifact = await programFor(inputs, target, {
    ...flags,
    emit: target.virtualCode ?? flags.emit,
    sourceTypes: true,
  });
  const timeline = new Timeline({ read, now: Date.now });
  const machine = await target.load(artifact, { host: timeline.host, arguments: words });
  if (!isMachine(machine)) throw new UsageError(`the machine of ${backend.name} cannot be inspected`);
  const program = { backend, frames: artifact.frames, sources: inputs.map(({ name }) => name) };
  const { at, nth: occurrence, maxSteps } = flags;
  try {
    return traceCall(timeline.start(machine), program, { at, occurrence, maxSteps });
  } catch (thrown) {
    // The unoptimised program tells whether there ever was such a function.
    const isMissing = isCompileError(thrown) && thrown.diagnostics[0].code === 'no-function';
    if (!isMissing || flags.O === '0' || artifact.frames.length === 0) throw thrown;
    const plain = await compile(inputs, target, { ...flags, O: '0', w: true, emit: artifact.kind });
    if (!plain.frames.some((frame) => frame.function === at)) throw thrown;
    const note = `No code of ${at} is left: the optimiser inlined it and worked out its result, or found that it is never needed.`;
    return {
      target: backend.name,
      function: at as string,
      unitBits: backend.layout.unitBits,
      fate: 'removed',
      note,
      phases: [],
    };
  }
}

export async function showFrames(
  paths: readonly string[],
  guestArguments: readonly string[],
  flags: FramesFlags,
): Promise<void> {
  const inputs = readInputs(paths);
  const reader = sharedInput();
  const traces: CallTrace[] = [];
  const targets = await chooseTargets(flags.target, inputs);
  checkTargetFlags(flags.settings, targets);
  for (const target of targets)
    traces.push(
      await traceOn(
        target,
        inputs,
        [paths[0], ...guestArguments],
        { ...flags, w: flags.w || traces.length > 0 },
        reader(),
      ),
    );
  const text = {
    text: (): string => traces.map(formatTrace).join('\n\n'),
    json: (): string => `${JSON.stringify({ version: 1, traces }, undefined, 2)}\n`,
    svg: (): string => formatTraceSvg(traces, flags.phase),
  }[flags.format]();
  if (flags.output && flags.output !== '-') writeWhole(flags.output, new TextEncoder().encode(text));
  else print('stdout', text);
}
