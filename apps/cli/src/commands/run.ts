import type { Target } from '@callframe/driver';
import type { Artifact, NamedFile } from '@callframe/ir';
import { nodeHost } from '@callframe/machine/node';
import { type BuiltInTarget, builtInTargets } from '@callframe/targets';
import { Command, InvalidArgumentError } from 'commander';
import { chooseTargets } from '../choose-targets.ts';
import { type CompileFlags, compile, repeated, withCompileOptions } from '../compile.ts';
import { type ConsoleFlags, deliverScreen, hasConsole } from '../console/options.ts';
import { readInputs } from '../inputs.ts';
import { writeArtifact } from '../outputs.ts';
import { UsageError } from '../report.ts';
import { compareTargets, type Recorder } from '../running/compare.ts';
import { type Ending, emulate, machineOptions, type RunFlags } from '../running/emulate.ts';
import { runNatively } from '../running/native.ts';
import { checkTargetFlags } from '../target-flags.ts';

type Flags = CompileFlags &
  RunFlags &
  ConsoleFlags & { readonly native?: boolean; readonly check?: boolean; readonly output?: string };

export function positiveInteger(text: string): number {
  const value = Number(text);
  if (!Number.isSafeInteger(value) || value < 1) throw new InvalidArgumentError('It must be a positive integer.');
  return value;
}

export function runCommand(guestArguments: readonly string[]): Command {
  return withCompileOptions(new Command('run'))
    .description("build a program, or take a finished one, and run it; '-t all' compares the built-in targets")
    .usage('[options] <input...> [-- argument...]')
    .option('-o, --output <path>', 'also keep what was built')
    .option('--native', 'run on the real CPU or java, outside the sandbox')
    .option('--check', 'stop at an instruction that breaks the calling convention')
    .option('--dir <folder>', 'let the program read and change a folder', repeated)
    .option('--max-steps <count>', 'stop after so many instructions', positiveInteger)
    .option('--max-memory <megabytes>', 'let the program have no more memory than this', positiveInteger)
    .option('--env <name=value>', 'set an environment variable for the emulated program', repeated)
    .option('--trace-syscalls', 'print each system call on standard error')
    .option('--screen <path>', "save Hack's screen as a PNG file at the end; '-' prints its text")
    .option('--keys <script>', "type on Hack's keyboard, as in '12{enter}{left:40}{stop}'")
    .option('--speed <steps>', 'how many steps a second to run in a terminal', positiveInteger)
    .action(async (paths: string[], flags: Flags) => {
      const inputs = readInputs(paths);
      const targets = await chooseTargets(flags.target, inputs);
      checkTargetFlags(flags.settings, targets);
      checkFlags(flags, targets);
      const host = nodeHost({ directories: flags.dir });
      const commandLine = [paths[0], ...guestArguments];
      const run = async (target: Target, recorder?: Recorder): Promise<Ending> => {
        const withConsole = hasConsole(inputs, target, flags, ownerOf(inputs) !== undefined);
        const artifact = await programFor(inputs, target, {
          ...flags,
          emit: (flags.check && target.virtualCode) || flags.emit,
        });
        const names = inputs.map(({ name }) => name);
        if (flags.output) writeArtifact(flags.output, artifact, target, names);
        const options = { ...machineOptions(flags), host: recorder ?? host, arguments: commandLine };
        if (flags.check)
          return (await import('../inspecting/check.ts')).emulateChecking(
            artifact,
            target,
            options,
            names,
            flags.maxSteps,
          );
        const isNative = flags.native && target.nativeCommand;
        if (!withConsole) {
          return isNative
            ? runNatively(artifact, target, guestArguments, recorder)
            : emulate(artifact, target, options, flags);
        }
        const { emulateWithConsole, runNativelyWithConsole } = await import('../console/session.ts');
        const ending = await (isNative ? runNativelyWithConsole : emulateWithConsole)(artifact, target, options, flags);
        if (target === targets[0]) await deliverScreen(ending, flags.screen);
        return ending;
      };
      if (targets.length > 1) {
        process.exitCode = await compareTargets(targets, host, run);
        return;
      }
      const ending = await run(targets[0]);
      if (ending.report) host.write('stderr', new TextEncoder().encode(ending.report));
      process.exitCode = ending.status;
    });
}

function checkFlags(
  { emit, native, maxSteps, maxMemory, traceSyscalls, check, output }: Flags,
  targets: readonly Target[],
): void {
  for (const { backend, virtualCode, uninterruptible } of targets) {
    if (maxSteps && uninterruptible) throw new UsageError(`${backend.name} cannot count steps`);
    if (emit !== 'exe' && emit !== virtualCode) throw new UsageError(`${backend.name} cannot run '${emit}' output`);
  }
  if (output && targets.length > 1) throw new UsageError('-o needs one target');
  if (native && (maxSteps || maxMemory || traceSyscalls || check))
    throw new UsageError('limits, traces and checks need the emulator, not --native');
  if (native && !targets.some((target) => target.nativeCommand)) {
    throw new UsageError(`${targets[0].backend.name} runs only in its emulator`);
  }
}

/** The target for which the input is a finished program. */
function ownerOf(inputs: readonly NamedFile[]): BuiltInTarget | undefined {
  return inputs.length === 1 ? builtInTargets.find(({ isProgram }) => isProgram(inputs[0].bytes)) : undefined;
}

export async function programFor(inputs: readonly NamedFile[], target: Target, flags: CompileFlags): Promise<Artifact> {
  const owner = ownerOf(inputs);
  if (!owner) return compile(inputs, target, flags);
  if (owner.name !== target.backend.name) throw new UsageError(`${inputs[0].name} is a program for ${owner.name}`);
  return { kind: 'exe', files: inputs, frames: [] };
}
