import type { Target } from '@callframe/driver';
import { nodeHost } from '@callframe/machine/node';
import { outputForFrames } from '@callframe/targets';
import { Command } from 'commander';
import { chooseTargets } from '../choose-targets.ts';
import type { CompileFlags } from '../compile.ts';
import { withCompileOptions } from '../compile-options.ts';
import { asksForConsole, type ConsoleFlags, deliverScreen, usesConsole } from '../console/options.ts';
import { readInputs } from '../inputs.ts';
import { positiveInteger, repeated } from '../option-values.ts';
import { refuseInputs, writeArtifact } from '../outputs.ts';
import { print, UsageError } from '../report.ts';
import { compareTargets } from '../running/compare.ts';
import { type Ending, emulate, machineOptions, type RunFlags } from '../running/emulate.ts';
import { withoutLauncher } from '../running/launcher.ts';
import { runNatively, whyNotNative } from '../running/native.ts';
import { ownerOf, programFor } from '../running/program.ts';
import type { Recorder } from '../running/recorder.ts';
import { checkTargetFlags } from '../target-flags.ts';

type Flags = CompileFlags &
  RunFlags &
  ConsoleFlags & { readonly native?: boolean; readonly check?: boolean; readonly output?: string };

export function runCommand(guestArguments: readonly string[]): Command {
  const command = withCompileOptions(new Command('run'));
  command.registeredArguments[0].argOptional();
  return command
    .description('build a program, or take a finished one, and run it; with several targets, compare them')
    .usage('[options] <input...> [-- argument...]\n       callframe run [options] -- <finished program> [argument...]')
    .option('-o, --output <path>', 'also keep what was built')
    .option('--native', 'run on the real CPU or java, outside the sandbox')
    .option('--check', 'stop at an instruction that breaks the calling convention')
    .option('--dir <folder>', 'let the program read and change a folder', repeated)
    .option('--max-steps <count>', 'stop after so many instructions', positiveInteger)
    .option('--max-memory <megabytes>', 'let the program have no more memory than this', positiveInteger)
    .option('--env <name=value>', 'set an environment variable for the program', repeated)
    .option('--trace-syscalls', 'print each system call on standard error')
    .option('--screen <path>', "save Hack's screen as a PNG file at the end; '-' prints its text")
    .option('--keys <script>', "type on Hack's keyboard, as in '12{enter}{left:40}{stop}'")
    .option('--speed <steps>', 'how many steps a second to run in a terminal', positiveInteger)
    .action((paths: string[], flags: Flags) => runOnEach(paths, guestArguments, flags));
}

async function runOnEach(given: readonly string[], trailing: readonly string[], flags: Flags): Promise<void> {
  // A build system puts a program and its arguments after a fixed command, and may give the program any name.
  const isFinished = given.length === 0;
  const [paths, guestArguments] = isFinished ? [trailing.slice(0, 1), trailing.slice(1)] : [given, trailing];
  if (paths.length === 0) throw new UsageError("missing required argument 'input'");
  const inputs = readInputs(paths).map(withoutLauncher);
  const targets = await chooseTargets(flags.target, inputs);
  checkTargetFlags(flags.settings, targets);
  checkFlags(flags, targets);
  refuseInputs([flags.output, flags.screen].filter((path) => path !== undefined));
  const host = nodeHost({ directories: flags.dir });
  const run = async (target: Target, recorder?: Recorder): Promise<Ending> => {
    const withConsole = usesConsole(inputs, target, flags, ownerOf(inputs) !== undefined);
    const emit = (flags.check && outputForFrames(inputs, target)) || flags.emit;
    const artifact = await programFor(inputs, target, { ...flags, emit, sourceTypes: flags.check }, isFinished);
    if (flags.output) writeArtifact(flags.output, artifact, target);
    const options = { ...machineOptions(flags), host: recorder ?? host, arguments: [paths[0], ...guestArguments] };
    if (flags.check) {
      const { emulateChecking } = await import('../inspecting/check.ts');
      return emulateChecking(
        artifact,
        target,
        options,
        inputs.map(({ name }) => name),
        flags.maxSteps,
      );
    }
    const isNative = flags.native && target.nativeCommand;
    if (!withConsole) {
      return isNative
        ? runNatively(artifact, target, { guestArguments, environment: options.environment, streams: recorder })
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
  if (ending.report) print('stderr', ending.report);
  process.exitCode = ending.status;
}

function checkFlags(flags: Flags, targets: readonly Target[]): void {
  const { native, maxSteps, maxMemory, traceSyscalls, check, output } = flags;
  const uncounted = targets.find(({ uninterruptible }) => uninterruptible);
  if (maxSteps && uncounted) throw new UsageError(`${uncounted.backend.name} cannot count steps`);
  if (traceSyscalls && !targets.some(({ tracesSystemCalls }) => tracesSystemCalls))
    throw new UsageError(`${targets[0].backend.name} has no system calls to trace`);
  if (output && targets.length > 1) throw new UsageError('-o needs one target');
  if (check && asksForConsole(flags)) throw new UsageError('--check runs without a screen and keyboard');
  if (native && (maxSteps || maxMemory || traceSyscalls || check))
    throw new UsageError('limits, traces and checks need the emulator, not --native');
  // Among several targets, one that has no real machine anywhere is emulated.
  const real = targets.filter((target) => target.nativeCommand);
  const obstacle = (real.length > 0 ? real : targets).map(whyNotNative).find(Boolean);
  if (native && obstacle) throw new UsageError(obstacle);
}
