// The options that all corpus commands share.
import aarch64 from '@callframe/backend-aarch64';
import wasm from '@callframe/backend-wasm';
import type { Target } from '@callframe/driver';
import { Type } from '@callframe/ir';
import { builtInTargets } from '@callframe/targets';
import { Command, Option } from 'commander';
import { WASM_TARGET } from './processes.ts';

export interface Selection {
  readonly target: readonly string[];
  readonly O: readonly string[];
  readonly emulate?: boolean;
  readonly march?: string;
}

/** A target at a level. */
export interface Configuration {
  readonly target: Target;
  readonly level: 0 | 2;
  readonly emulate: boolean;
  /** The processor to compile for, if not the target's oldest. */
  readonly march?: string;
  /** As `x86-64 -O2`. */
  readonly title: string;
  /** What `-t` takes for the target. */
  readonly specifier: string;
  readonly reference: Reference;
}

/** A gcc whose integers and floats behave as a target's do. */
export interface Reference {
  /** Keeps the outputs of its programs apart from those of the others. */
  readonly name: string;
  readonly gcc: readonly string[];
  /** The words before the path of one of its programs. */
  readonly runner: readonly string[];
}

export const AARCH64_REFERENCE: Reference = {
  name: 'aarch64',
  // Unlike us, gcc would otherwise fuse products and sums.
  gcc: ['aarch64-linux-gnu-gcc', '-static', '-ffp-contract=off'],
  runner: ['qemu-aarch64'],
};

export function referenceFor(target: Target): Reference {
  if (target === aarch64) return AARCH64_REFERENCE;
  return target.backend.layout.c.long === Type.I32
    ? { name: '32', gcc: ['gcc', '-m32', '-msse2', '-mfpmath=sse'], runner: [] }
    : { name: '64', gcc: ['gcc', '-m64'], runner: [] };
}

export function corpusCommand(name: string): Command {
  const command = new Command(name).argument('<corpora>', 'the folder that corpora/unpack filled');
  return withSelection(command, { target: ['x86-64', 'x86-32'], O: ['0', '2'] });
}

/** Adds the options that make a `Selection`. */
export function withSelection(command: Command, defaults: Selection): Command {
  const list = (text: string): string[] => text.split(',');
  return command
    .addOption(new Option('-t, --target <names>', 'targets, with commas').argParser(list).default(defaults.target))
    .addOption(new Option('-O <levels>', 'levels, with commas').argParser(list).default(defaults.O))
    .option('--march <processor>', 'compile for a later x86 processor, such as x86-64-v3')
    .option('--emulate', 'run in the emulator, not on the real machine');
}

export async function configurationsOf(selection: Selection): Promise<Configuration[]> {
  const targets = await Promise.all(selection.target.map(loadTarget));
  return targets.flatMap((target) =>
    selection.O.map((level) => ({
      target,
      level: level === '0' ? 0 : 2,
      emulate: selection.emulate === true || !target.nativeCommand,
      march: selection.march,
      title: `${selection.march ?? target.backend.name} -O${level}`,
      specifier: target === wasm ? WASM_TARGET : target.backend.name,
      reference: referenceFor(target),
    })),
  );
}

export async function loadTarget(name: string): Promise<Target> {
  const outside = [wasm, aarch64].find(({ backend }) => backend.name === name);
  if (outside) return outside;
  const entry = builtInTargets.find((target) => target.name === name);
  if (!entry) throw new Error(`unknown target '${name}'`);
  return entry.load();
}
