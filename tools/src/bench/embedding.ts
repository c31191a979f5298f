// What a program that embeds the toolkit pays: the JIT beside binaryen.js, and calls that may throw beside plain ones.

import { writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { wasm } from '@callframe/backend-wasm';
import { build } from '@callframe/driver';
import { c } from '@callframe/frontend-c';
import { findScalarSlots, type Module, promoteSlots } from '@callframe/ir';
import { jit } from '@callframe/jit';
import { succeed } from '../corpora/processes.ts';
import { measure, scratch } from './measure.ts';
import { RatioTable } from './table.ts';

/** Each is one function `run` of an int, with the argument that makes it take a fraction of a second. */
const FUNCTIONS: Readonly<Record<string, readonly [source: string, argument: number]>> = {
  collatz: [
    `int run(int limit) {
      int best = 0;
      int longest = 0;
      for (int start = 1; start < limit; start++) {
        unsigned long long n = start;
        int steps = 0;
        while (n != 1) {
          if (n % 2 == 0) {
            n /= 2;
          } else {
            n = 3 * n + 1;
          }
          steps++;
        }
        if (steps > longest) {
          longest = steps;
          best = start;
        }
      }
      return best;
    }`,
    500_000,
  ],
  mandelbrot: [
    `int run(int size) {
      int inside = 0;
      for (int row = 0; row < size; row++) {
        for (int column = 0; column < size; column++) {
          double a = 3.0 * column / size - 2;
          double b = 2.0 * row / size - 1;
          double x = 0;
          double y = 0;
          int left = 200;
          while (left > 0 && x * x + y * y < 4) {
            double next = x * x - y * y + a;
            y = 2 * x * y + b;
            x = next;
            left--;
          }
          inside += left == 0;
        }
      }
      return inside;
    }`,
    900,
  ],
  distance: [
    `int run(int length) {
      int row[8192];
      for (int j = 0; j <= length; j++) row[j] = j;
      for (int i = 1; i <= length; i++) {
        int diagonal = row[0];
        row[0] = i;
        for (int j = 1; j <= length; j++) {
          int above = row[j];
          int cost = diagonal + (i * 7 % 5 != j * 3 % 4);
          if (above + 1 < cost) {
            cost = above + 1;
          }
          if (row[j - 1] + 1 < cost) {
            cost = row[j - 1] + 1;
          }
          row[j] = cost;
          diagonal = above;
        }
      }
      return row[length];
    }`,
    7000,
  ],
};

type Compiled = (argument: number) => number;

/** The milliseconds of the quickest of some rounds. */
async function quickest(rounds: number, work: () => unknown): Promise<number> {
  let best = Number.POSITIVE_INFINITY;
  for (let round = 0; round < rounds; round++) {
    const started = performance.now();
    await work();
    best = Math.min(best, performance.now() - started);
  }
  return best;
}

/** The milliseconds of the middle one of many rounds, once warm. */
async function typical(work: () => unknown): Promise<number> {
  await quickest(300, work);
  const times: number[] = [];
  for (let round = 0; round < 101; round++) times.push(await quickest(1, work));
  return times.sort((left, right) => left - right)[50];
}

/** binaryen.js has no front end, so it starts from our unoptimised module, while our time includes reading the C. */
export async function jitSpeed({ rounds }: { rounds: number }): Promise<void> {
  const { default: binaryen } = await import('binaryen');
  const compiling = new RatioTable('From a 20-line function to a callable one', ['binaryen.js -O2', 'ours -O2']);
  const runs: [string, number[]][] = [];
  for (const [title, [source, argument]] of Object.entries(FUNCTIONS)) {
    const input = { name: 'run.c', bytes: new TextEncoder().encode(source) };
    const target = { backend: wasm, load: () => Promise.reject() };
    const [plain] = (await build([input], { target, frontends: [c], level: 0, isLibrary: true, afterPass: promote }))
      .artifact.files;
    const theirs = async (): Promise<Compiled> => {
      const module = binaryen.readBinary(plain.bytes);
      module.setFeatures(binaryen.Features.MutableGlobals | binaryen.Features.SignExt);
      module.optimize();
      const bytes = new Uint8Array(module.emitBinary());
      module.dispose();
      return (await WebAssembly.instantiate(bytes)).instance.exports.run as Compiled;
    };
    const ours = async (): Promise<Compiled> => (await jit(source)).exports.run;
    compiling.add(title, [await typical(theirs), await typical(ours)], 'ms');
    const functions = [await theirs(), await ours()];
    if (functions[0](argument) !== functions[1](argument)) throw new Error(`the two compilers disagree on ${title}`);
    const times: number[] = [];
    for (const run of functions) times.push(await quickest(rounds + 2, () => run(argument)));
    runs.push([title, times]);
  }
  compiling.addMean('Geometric mean');
  const running = new RatioTable('Run time of that function', ['binaryen.js -O2', 'ours -O2']);
  for (const [title, times] of runs) running.add(title, times, 'ms');
  running.addMean('Geometric mean');
}

/** A front end for binaryen.js would keep its variables in locals, not in memory. */
function promote(stage: string, module: Module): void {
  if (stage === 'translate') for (const fn of module.functions) promoteSlots(fn, findScalarSlots(fn));
}

/** Each body is that of `@step(%n: i32) -> i32`. Its block `fail` never runs. */
const CALLEES: Readonly<Record<string, string>> = {
  leaf: `%r: i32 = mul %n, 3
    %bad: i32 = eq %n, -1
    branch %bad, fail, done
    done:
    return %r`,
  recursive: `%low: i32 = and %n, 7
    %bad: i32 = eq %n, -1
    branch %bad, fail, go
    go:
    branch %low, deeper, done
    deeper:
    %less: i32 = sub %n, 1
    %below: i32 = call @step(%less)
    %shifted: i32 = shl %below, 1
    %r: i32 = xor %shifted, %n
    return %r
    done:
    return %n`,
};

export function throwingSpeed({ rounds }: { rounds: number }): void {
  const table = new RatioTable('Calls on x86-64 that do not throw', ['plain', 'throws, with a handler']);
  for (const [title, body] of Object.entries(CALLEES)) {
    const trials = [false, true].map((throws) => {
      const path = join(scratch, `${title}-${throws}`);
      writeFileSync(`${path}.ir`, callingProgram(body, throws, title === 'leaf' ? 600e6 : 100e6));
      succeed([process.execPath, resolve('apps/cli/dist/cli.js'), 'build', `${path}.ir`, '-o', path]);
      return { command: [path] };
    });
    table.add(
      title,
      measure(trials, rounds).map(({ seconds }) => seconds),
    );
  }
  table.addMean('Geometric mean');
}

function callingProgram(body: string, throws: boolean, count: number): string {
  return `callframe-ir 2
    global @total: i32 used
    function @step(%n: i32) -> i32 ${throws ? 'throws' : ''} inline never {
      ${body}
    fail:
      ${throws ? 'throw @total' : 'trap abort'}
    }
    function @main() -> i32 {
      jump loop(${count}, 0)
    loop(%left: i32, %sum: i32):
      %value: i32 = call @step(%left)
      ${throws ? 'try returned, threw' : 'jump returned'}
    returned:
      %more: i32 = add %sum, %value
      %less: i32 = sub %left, 1
      branch %less, loop(%less, %more), done
    done:
      store @total, %more
      return 0
    threw:
      return 1
    }`;
}
