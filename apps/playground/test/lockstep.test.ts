import { build } from '@callframe/driver';
import { Debugger, Lockstep, Timeline } from '@callframe/frames';
import { c } from '@callframe/frontend-c';
import { MemoryHost } from '@callframe/machine';
import { builtInTargets } from '@callframe/targets';
import { beforeAll, expect, it } from 'vitest';
import { seededRandom } from '#support';
import { withOpening } from '../src/worker/braces.ts';

// Every statement changes a global, so two runs are at the same event just if their globals are equal.
const SOURCE = `int i, j, sum, calls;
int down(int n) {
    while (n > 0) {
        n--, calls++;
    } // while
    if (calls > 2)
        return 1;
    return 0;
} // down
int fib(int n) { return calls++, n < 2 ? n : fib(n - 1) + fib(n - 2); }
int main(void) {
    for (i = 0; i < 3; i++) sum += 10; // short
    for (i = 0; i < 3; i++) { // outer
        for (j = 0; j < 2; j++) {
            sum++; // body
        } // inner end
        // nothing
        sum += down(i);
    } // outer end
    for (i = 0;; i++) { // untested
        if (i == 2) {
            sum++;
            break;
        }
    }
    while (1) { // endless
        if (++i == 5) break;
    }
    j = fib(4);
    return 0;
}`;
const FILES = [{ name: 'a.c', text: SOURCE }];
const built = [];

beforeAll(async () => {
  for (const { load } of builtInTargets) built.push(await compile(await load(), SOURCE));
});

async function compile(target, source) {
  const options = {
    target,
    frontends: [c],
    level: 0,
    sourceTypes: true,
    freestanding: true,
    emit: target.virtualCode,
  };
  return [target, (await build([{ name: 'a.c', bytes: Buffer.from(source) }], options)).artifact];
}

const finish = (move) => Array.from(move);
const lineOf = (text) => SOURCE.split('\n').findIndex((line) => line.includes(text)) + 1;
const at = (text) => withOpening({ file: 'a.c', line: lineOf(text) }, FILES);
const globalsOf = (run) => Object.fromEntries(run.view().globals.map(({ name, text }) => [name, Number(text)]));

async function loaded([target, artifact]) {
  const timeline = new Timeline(new MemoryHost());
  timeline.start(await target.load(artifact, { host: timeline.host }));
  return new Debugger(timeline, { ...artifact, backend: target.backend, sources: ['a.c'] });
}

async function started(programs = built) {
  const lockstep = new Lockstep(await Promise.all(programs.map(loaded)));
  finish(lockstep.start());
  return lockstep;
}

it.each([
  ['a loop on one line', '// short', 'i', [0, 1, 2, 3]],
  ["a loop's header", '// outer', 'i', [3, 1, 2, 3]],
  ['the header of a loop with no test', '// untested', 'i', [3, 1, 2]],
  ['while (1)', '// endless', 'i', [2, 3, 4]],
  ["an inner loop's closing brace", '// inner end', 'j', [0, 1, 0, 1, 0, 1]],
  ["an outer loop's closing brace", '// outer end', 'i', [0, 1, 2]],
  ["a while loop's closing brace", '// while', 'calls', [1, 2, 3]],
  ["a function's closing brace", '// down', 'calls', [0, 1, 3]],
  ['a comment', '// nothing', 'i', [0, 1, 2]],
  ['a break, which only some targets have code for', '  break;', 'i', [2]],
])('stops at each visit of %s, in both directions and on every target', async (_, text, variable, expected) => {
  const lockstep = await started();
  const { runs } = lockstep;
  const values = () => runs.map((run) => globalsOf(run)[variable]);
  lockstep.breakpoints = [at(text)];
  for (const value of expected) {
    finish(lockstep.forward(runs[2], 'breakpoint'));
    expect(values()).toEqual(runs.map(() => value));
  }
  finish(lockstep.forward(runs[2], 'breakpoint'));
  expect(runs.map(({ ending }) => ending?.kind)).toEqual(runs.map(() => 'exit'));
  for (const value of expected.toReversed()) {
    finish(lockstep.backward(runs[2], 'breakpoint'));
    expect(values()).toEqual(runs.map(() => value));
  }
});

it('brings the targets to the same event after any moves, whichever leads', async () => {
  const random = seededRandom(19);
  const lockstep = await started();
  const { runs } = lockstep;
  const done = [];
  for (let count = 0; count < 250; count++) {
    if (count % 25 === 0)
      lockstep.breakpoints = [at(random.pick(['// body', '// outer', 'n--', '// down', 'int fib']))];
    const leader = random.pick(runs);
    const direction = random.pick(['forward', 'forward', 'backward']);
    const stride = random.pick(['instruction', 'instruction', 'line', 'line', 'call', 'breakpoint']);
    const wasOver = leader.ending !== undefined;
    finish(lockstep[direction](leader, stride));
    done.push(`${runs.indexOf(leader)} ${direction} ${stride}`);
    const line = { kind: 'line', ...leader.place?.position };
    if (stride === 'instruction' || wasOver || !runs.every(({ code }) => code.has(line))) continue;
    expect(runs.map(globalsOf), done.slice(-6).join(', ')).toEqual(runs.map(() => globalsOf(leader)));
    expect(lockstep.apart.size).toBe(0);
  }
});

it('brings a target that joins late to where the others are', async () => {
  const lockstep = await started(built.slice(0, 1));
  const [leader] = lockstep.runs;
  for (const program of built.slice(1)) {
    for (let count = 0; count < 7; count++) finish(lockstep.forward(leader, 'line'));
    const { moment } = leader;
    finish(lockstep.join(await loaded(program)));
    expect(lockstep.runs.map(globalsOf)).toEqual(lockstep.runs.map(() => globalsOf(leader)));
    expect([leader.moment, lockstep.apart.size]).toEqual([moment, 0]);
  }
  // Each has met the leader at another place, and one is now past the breakpoint.
  lockstep.breakpoints = [at('// body')];
  finish(lockstep.runs[1].advance(lockstep.runs[1].code.watch([{ ...at('// endless'), kind: 'line' }])));
  finish(lockstep.forward(leader, 'breakpoint'));
  expect(leader.ending).toBeUndefined();
  expect(lockstep.runs.map(globalsOf)).toEqual(lockstep.runs.map(() => globalsOf(leader)));
  expect(lockstep.apart.size).toBe(0);
});

it('keeps the frames whose return addresses have been overwritten', async () => {
  const source = `void after(void) {
      return;
    }
    long *volatile next;
    void smash(int tag) { long own[1]; next = own; for (next += 2; *next != 77; next++) *next = 65; after(); }
    int main(void) { long fence = 77; smash(5); }`;
  const lockstep = await started([await compile(built[0][0], source)]);
  const [run] = lockstep.runs;
  lockstep.breakpoints = [{ file: 'a.c', line: 2 }];
  finish(lockstep.forward(run, 'breakpoint'));
  const { moment } = run;
  const { frames } = run.view();
  expect(frames.map((frame) => frame.function)).toEqual(['main', 'smash', 'after']);
  expect(frames[0].slots.find(({ name }) => name === 'fence').value).toBe('77');
  expect(frames[1].slots[0]).toMatchObject({ value: '0x41', warning: expect.stringMatching(/it was .*main/) });
  expect(run.moment).toEqual(moment);
});

it('keeps only the end of a long output, and has the right end after going back', () => {
  const { transcript, host } = new Timeline(new MemoryHost());
  for (let count = 0; count < 50_000; count++) host.write('stdout', Buffer.from(`${count}\n`));
  const tail = transcript.since(0);
  expect(tail.bytes.length).toBeLessThan(50_000);
  host.write('stdout', Buffer.alloc(1 << 20, 'x'));
  transcript.restore(tail);
  expect(Buffer.from(transcript.since(transcript.end - 12).bytes).toString()).toBe('49998\n49999\n');
});
