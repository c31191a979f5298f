// Measures Callframe beside its peers, checks every output, and prints ratios. docs/performance.md has the method.

import { resolve } from 'node:path';
import { Argument, Command } from 'commander';
import { compileSpeed, scaling } from './bench/compiling.ts';
import { aarch64Instructions } from './bench/counting.ts';
import { jitSpeed, throwingSpeed } from './bench/embedding.ts';
import { loopSpeed } from './bench/loops.ts';
import {
  aarch64EmulatorSpeed,
  javaSpeed,
  jvmEmulatorSpeed,
  nativeSpeed,
  nativeSpeed32,
  programSize,
  wasmSpeed,
  x86EmulatorSpeed,
} from './bench/running.ts';
import { kernelsIn, programsIn } from './bench/subjects.ts';

const PARTS = {
  'x86-64': nativeSpeed,
  'x86-32': nativeSpeed32,
  aarch64: aarch64Instructions,
  loops: loopSpeed,
  size: programSize,
  compile: compileSpeed,
  scaling,
  java: javaSpeed,
  wasm: wasmSpeed,
  'emulator-x86': x86EmulatorSpeed,
  'emulator-aarch64': aarch64EmulatorSpeed,
  'emulator-jvm': jvmEmulatorSpeed,
  jit: jitSpeed,
  throwing: throwingSpeed,
};

const command = new Command('bench')
  .addArgument(new Argument('[part...]', 'what to measure; all by default').choices(Object.keys(PARTS)))
  .option('--corpora <folder>', 'also measure the real programs, from the folder that corpora/unpack filled')
  .option('--only <pattern>', 'only the programs whose names match', (text) => new RegExp(text), /^/)
  .option('--rounds <count>', 'how often to run each', Number, 3)
  .option('--brief', 'leave out all peers but the first')
  .parse();
const flags = command.opts<{ corpora?: string; only: RegExp; rounds: number; brief?: boolean }>();
const corpora = flags.corpora && resolve(flags.corpora);
const all = { kernels: kernelsIn('bench'), 'more kernels': kernelsIn('bench/more'), programs: programsIn(corpora) };
const groups = Object.fromEntries(
  Object.entries(all).map(([group, subjects]) => [group, subjects.filter(({ name }) => flags.only.test(name))]),
);
for (const [name, part] of Object.entries(PARTS))
  if (command.args.length === 0 || command.args.includes(name)) await part({ ...flags, corpora, groups });
