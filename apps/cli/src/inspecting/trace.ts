import type { Target } from '@callframe/driver';
import { type CallTrace, formatTrace, formatTraceSvg, Timeline, traceCall } from '@callframe/frames';
import { isCompileError, type NamedFile } from '@callframe/ir';
import { type Host, isMachine } from '@callframe/machine';
import { nodeHost } from '@callframe/machine/node';
import { outputForFrames } from '@callframe/targets';
import { chooseTargets } from '../choose-targets.ts';
import { type CompileFlags, compile } from '../compile.ts';
import { readInputs } from '../inputs.ts';
import { writeOutput } from '../outputs.ts';
import { UsageError } from '../report.ts';
import { programFor } from '../running/program.ts';
import { Recorder, SharedInput } from '../running/recorder.ts';
import { checkTargetFlags } from '../target-flags.ts';
import { programInfo } from './program-info.ts';

export interface FramesFlags extends CompileFlags {
  readonly at?: string;
  readonly nth?: number;
  readonly phase?: number;
  readonly format: 'text' | 'json' | 'svg';
  readonly output?: string;
  readonly maxSteps?: number;
}

/** A trace cannot pause for input, so this waits until some is ready. */
function blockingRead(recorder: Recorder): Host['read'] {
  return (buffer) => {
    let count = recorder.read(buffer);
    for (; count === undefined; count = recorder.read(buffer)) recorder.sleep?.(5);
    return count;
  };
}

/** The syntax that was asked for, or else that of a listing among the inputs. Only AT&T's puts `%` before registers. */
function syntaxFor(inputs: readonly NamedFile[], { settings }: FramesFlags): string | undefined {
  const isAtt = ({ name, bytes }: NamedFile): boolean =>
    /\.s$/i.test(name) && /%[re]([a-d]x|[sb]p|[sd]i)\b/.test(new TextDecoder().decode(bytes));
  return settings?.syntax?.toString() ?? (inputs.some(isAtt) ? 'att' : undefined);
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
    emit: outputForFrames(inputs, target) ?? flags.emit,
    sourceTypes: true,
  });
  const timeline = new Timeline({ read, now: Date.now, readLibrary: nodeHost().readLibrary });
  const machine = await target.load(artifact, {
    host: timeline.host,
    arguments: words,
    syntax: syntaxFor(inputs, flags),
  });
  if (!isMachine(machine)) throw new UsageError(`the machine of ${backend.name} cannot be inspected`);
  const program = programInfo(
    artifact,
    target,
    machine,
    inputs.map(({ name }) => name),
  );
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
  const input = new SharedInput(nodeHost());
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
        blockingRead(new Recorder(input)),
      ),
    );
  const text = {
    text: (): string => traces.map(formatTrace).join('\n\n'),
    json: (): string => `${JSON.stringify({ version: 1, traces }, undefined, 2)}\n`,
    svg: (): string => formatTraceSvg(traces, flags.phase),
  }[flags.format]();
  writeOutput(flags.output ?? '-', text);
}
