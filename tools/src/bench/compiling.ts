// How fast the compiler is.
import { statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { CALLFRAME } from '../corpora/processes.ts';
import { SQLITE_OPTIONS } from '../corpora/real-programs.ts';
import { type Cost, measure, scratch } from './measure.ts';
import type { Setting } from './running.ts';
import { type Compiler, callframe, peer } from './subjects.ts';
import { RatioTable } from './table.ts';

function objectCommand({ command, libraries }: Compiler, sources: readonly string[], output: string): string[] {
  return [...command, ...(libraries.length > 0 ? ['-c'] : ['--emit', 'obj']), ...sources, '-o', output];
}

function saved(name: string, text: string): string {
  writeFileSync(join(scratch, name), text);
  return join(scratch, name);
}

function startSpeed(rounds: number): void {
  // Node would read these certificates at every start, which would flatter our ratio.
  delete process.env.NODE_EXTRA_CA_CERTS;
  const hello = saved('hello.c', '#include <stdio.h>\nint main(void) { printf("Hello, %s\\n", "world"); }\n');
  const line = saved('line.c', 'int next(int n) { return n + 1; }\n');
  const [node, cli] = CALLFRAME;
  const timesOf = (commands: readonly string[][], count: number): number[] =>
    measure(
      commands.map((command) => ({ command })),
      count,
    ).map(({ seconds }) => seconds);

  const starts = [
    [node, '-e', '0'],
    [node, cli, 'cc', '-c', line],
    [node, cli, 'cc', hello],
  ];
  const [bare, compiling, linking] = timesOf(starts, 10 * rounds);
  const table = new RatioTable('Time to start', ['node -e 0', 'ours']);
  table.add('cc -c, one line', [bare, compiling]);
  table.add('cc, hello world', [bare, linking]);

  // All that an installation keeps between runs is in the cache.
  const run = [node, cli, 'run', hello, '-t', 'all'];
  const withNewCache = ['sh', '-c', 'CALLFRAME_CACHE=$(mktemp -d cache.XXXXXX) exec "$@"', 'sh', ...run];
  const runs = timesOf([run, withNewCache], rounds + 1);
  new RatioTable('The first run after installing', ['a later one', 'the first']).add('run -t all', runs);
}

export function compileSpeed({ corpora, rounds, brief }: Setting): void {
  startSpeed(rounds);
  if (!corpora) return;
  const sources = [join(corpora, 'sqlite/sqlite3.c'), ...SQLITE_OPTIONS];
  for (const level of ['-O0', '-O2']) {
    const others = brief ? [] : [peer('clang', level), ...(level === '-O0' ? [peer('tcc')] : [])];
    const compilers = [peer('gcc', level), callframe('x86-64', level), ...others];
    const outputs = compilers.map((_, index) => join(scratch, `sqlite${index}.o`));
    const trials = compilers.map((compiler, index) => ({ command: objectCommand(compiler, sources, outputs[index]) }));
    const measured: Cost[] = measure(trials, rounds);
    const table = new RatioTable(
      `Compiling sqlite3.c at ${level}`,
      compilers.map(({ name }) => name),
    );
    table.add(
      'wall time',
      measured.map(({ seconds }) => seconds),
    );
    table.add(
      'peak memory',
      measured.map(({ megabytes }) => megabytes),
      'MB',
    );
    table.add(
      'object size',
      outputs.map((path) => statSync(path).size / 1024),
      'KB',
    );
  }
}

function lines(count: number, line: (index: number) => string): string {
  return Array.from({ length: count }, (_, index) => line(index)).join('\n');
}

function statement(index: number): string {
  const [a, b, c] = [0, 3, 5].map((shift) => `v${(index + shift) % 8}`);
  return [
    `${a} += ${b} * ${index} + table[${c} & 255];`,
    `if (${a} > ${b}) ${c} = call(${a}); else table[${index % 256}] = ${b};`,
    `for (int i = 0; i < (${b} & 7); i++) ${a} ^= table[i] + ${c};`,
    `${a} = ${b} / (${c} | 1) - ${index};`,
    `switch (${b} & 3) { case 0: ${a}++; break; case 1: ${c} -= ${a}; default: ${a} <<= 1; }`,
  ][index % 5];
}

function functionOf(name: string, statements: number): string {
  const variables = lines(8, (index) => `unsigned v${index} = table[${index}];`);
  return `unsigned ${name}(void) {\n${variables}\n${lines(statements, statement)}\nreturn v0 + v1 + v2 + v3;\n}`;
}

const PRELUDE = 'extern unsigned table[256], call(unsigned);\n';

/** Programs of a given number of lines. */
const SHAPES: Readonly<Record<string, readonly [lines: number, write: (count: number) => string]>> = {
  'more functions': [5000, (count) => PRELUDE + lines(count / 50, (index) => functionOf(`f${index}`, 50))],
  'a longer function': [5000, (count) => PRELUDE + functionOf('f', count)],
  'else if': [
    1000,
    (count) => `${PRELUDE}int f(int n) {${lines(count, (i) => `if (n == ${i * 3}) call(${i}); else`)} n++; return n; }`,
  ],
  switch: [
    1000,
    (count) =>
      `${PRELUDE}int f(int n) { switch (n) {${lines(count, (i) => `case ${i * 7}: n = call(${i}); break;`)} } return n; }`,
  ],
  initialiser: [100_000, (count) => `int data[] = {${lines(count, (i) => `${(i * 7919) % 65521},`)}};`],
};

export function scaling({ rounds }: Setting): void {
  const table = new RatioTable('Compile time of ten times the input', ['once', 'ten times']);
  for (const [name, [count, write]] of Object.entries(SHAPES)) {
    const sources = [saved('small.c', write(count)), saved('large.c', write(10 * count))];
    for (const level of ['-O0', '-O2']) {
      const trials = sources.map((source) => ({
        command: objectCommand(callframe('x86-64', level), [source], 'scaled.o'),
      }));
      table.add(
        `${name} ${level}`,
        measure(trials, Math.ceil(rounds / 2)).map(({ seconds }) => seconds),
      );
    }
  }
}
