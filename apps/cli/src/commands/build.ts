import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Artifact } from '@callframe/ir';
import { Command } from 'commander';
import { chooseTargets } from '../choose-targets.ts';
import { type CompileFlags, compile } from '../compile.ts';
import { withCompileOptions } from '../compile-options.ts';
import { readInputs } from '../inputs.ts';
import { defaultOutput, writeArtifact } from '../outputs.ts';
import { UsageError } from '../report.ts';
import { checkTargetFlags } from '../target-flags.ts';

export function buildCommand(): Command {
  return withCompileOptions(new Command('build'))
    .description('compile a program for one target, or for each of a list')
    .option('-o, --output <path>', "where to write it; '-' is standard output; a folder if there are several targets")
    .action(buildEach);
}

async function buildEach(paths: string[], flags: CompileFlags & { readonly output?: string }): Promise<void> {
  const { output } = flags;
  const inputs = readInputs(paths);
  const targets = await chooseTargets(flags.target, inputs);
  checkTargetFlags(flags.settings, targets);
  const isSeveral = targets.length > 1;
  if (isSeveral && output === '-') throw new UsageError('-o - needs one target');
  const artifacts: Artifact[] = [];
  for (const target of targets) artifacts.push(await compile(inputs, target, { ...flags, skipsFrames: true }));
  if (isSeveral && output) mkdirSync(output, { recursive: true });
  for (const [index, target] of targets.entries()) {
    const name = defaultOutput(paths[0], target, artifacts[index].kind, isSeveral ? `-${target.backend.name}` : '');
    writeArtifact(isSeveral ? join(output ?? '.', name) : (output ?? name), artifacts[index], target);
  }
}
