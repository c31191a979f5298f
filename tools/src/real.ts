// Builds Lua, SQLite and zlib with the command line, and compares what they print with gcc's builds.
import { createHash } from 'node:crypto';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { CALLFRAME, execute, GLIBC_SCRATCH, scratchFolder, succeed } from './corpora/processes.ts';
import { type RealProgram, realPrograms } from './corpora/real-programs.ts';
import { type Configuration, configurationsOf, corpusCommand, type Selection } from './corpora/selection.ts';

interface Flags extends Selection {
  readonly gcc?: boolean;
  readonly twice?: boolean;
  readonly luaTests?: string;
}

const command = corpusCommand('real')
  .argument('[program...]', 'names such as lua, speedtest1 or bzip2; all by default')
  .option('--gcc', 'build with gcc -static instead, to test the emulators')
  .option('--twice', 'build twice, and compare the bytes')
  .option('--lua-tests <folder>', "also run Lua's own suite, the folder `testes` of its repository")
  .parse();
const [corpora, ...names] = command.args;
const flags = command.opts<Flags>();
const scratch = scratchFolder();

/** A digest of all that the program's workloads print. */
function digest({ workloads }: RealProgram, start: readonly string[]): string {
  const cwd = mkdtempSync(join(scratch, 'run-'));
  const hash = createHash('sha256');
  for (const { arguments: words, input, essence } of workloads) {
    const output = succeed([...start, ...words], { cwd, input });
    hash.update(essence?.exec(output.toString())?.[0] ?? output);
  }
  return hash.digest('hex');
}

/** What gcc's build prints, which is kept beside the corpora. */
function expectedDigest(program: RealProgram, { reference: { name, gcc, runner } }: Configuration): string {
  const path = join(corpora, 'expected', `${program.name}-m${name}`);
  if (!existsSync(path)) {
    const reference = join(scratch, 'reference');
    succeed([...gcc, '-w', ...program.sources, '-lm', '-o', reference]);
    mkdirSync(join(corpora, 'expected'), { recursive: true });
    writeFileSync(path, digest(program, [...runner, reference]));
  }
  return readFileSync(path, 'utf8');
}

function compile(
  { sources }: RealProgram,
  { target, specifier, level, march, reference }: Configuration,
  name: string,
): string {
  const path = join(scratch, name + target.backend.outputs.exe);
  if (flags.gcc) succeed([...reference.gcc, '-static', '-w', `-O${level}`, ...sources, '-lm', '-o', path]);
  else
    succeed([
      ...CALLFRAME,
      'build',
      '-t',
      specifier,
      ...(march ? ['--march', march] : []),
      '-w',
      `-O${level}`,
      ...sources,
      '-o',
      path,
    ]);
  return path;
}

function runLuaTests(start: readonly string[], tests: string): void {
  const cwd = mkdtempSync(join(scratch, 'run-'));
  cpSync(tests, cwd, { recursive: true });
  const { flaw, stdout } = execute([...start, '-e_U=true', 'all.lua'], { cwd });
  if (flaw || !stdout.includes('final OK')) throw new Error(`Lua's suite: ${flaw}\n${stdout.toString().slice(-400)}`);
}

function check(program: RealProgram, configuration: Configuration): void {
  const path = compile(program, configuration, 'program');
  if (flags.twice && !readFileSync(path).equals(readFileSync(compile(program, configuration, 'again')))) {
    throw new Error('two builds differ');
  }
  const native = configuration.emulate ? undefined : configuration.target.nativeCommand?.(path);
  // Lua's suite expects a PATH.
  const grants = ['--env', 'PATH=/bin', '--dir', '.', ...(flags.gcc ? ['--dir', GLIBC_SCRATCH] : [])];
  const start = native ?? [...CALLFRAME, 'run', path, '-t', configuration.specifier, ...grants, '--'];
  if (digest(program, start) !== expectedDigest(program, configuration)) throw new Error("the output is not gcc's");
  if (flags.luaTests && program.name === 'lua') runLuaTests(start, flags.luaTests);
}

for (const program of realPrograms(resolve(corpora))) {
  if (names.length > 0 && !names.includes(program.name)) continue;
  for (const configuration of await configurationsOf(flags)) {
    try {
      check(program, configuration);
      console.log(`ok    ${program.name} ${configuration.title}`);
    } catch (thrown) {
      console.log(`FAIL  ${program.name} ${configuration.title}: ${(thrown as Error).message.slice(-900)}`);
      process.exitCode = 1;
    }
  }
}
