import { Command } from 'commander';
import { chooseTarget } from '../choose-targets.ts';
import { type CompileFlags, compile, withCompileOptions } from '../compile.ts';
import { tuneEngineForBuilding } from '../engine.ts';
import { readInputs } from '../inputs.ts';
import { defaultOutput, writeArtifact } from '../outputs.ts';
import { checkTargetFlags } from '../target-flags.ts';

export function buildCommand(): Command {
  return withCompileOptions(new Command('build'))
    .description('compile a program for one target')
    .option('-o, --output <path>', "where to write it; '-' is standard output")
    .action(async (paths: string[], flags: CompileFlags & { readonly output?: string }) => {
      const inputs = readInputs(paths);
      const target = await chooseTarget(flags.target, inputs);
      checkTargetFlags(flags.settings, [target]);
      tuneEngineForBuilding();
      const artifact = await compile(inputs, target, flags);
      const output = flags.output ?? defaultOutput(paths[0], target, artifact.kind);
      writeArtifact(
        output,
        artifact,
        target,
        inputs.map(({ name }) => name),
      );
    });
}
