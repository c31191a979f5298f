import { spawn } from 'node:child_process';
import { closeSync, mkdtempSync, openSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout } from 'node:timers/promises';
import { beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { describeWith, execute, inRepository, scratchDirectory, seededRandom } from '#support';
import { JAVA, jarOf } from './java.ts';

const directory = scratchDirectory();
const here = (name) => join(import.meta.dirname, 'programs', name);
const emptyFolder = () => mkdtempSync(join(directory, 'run-'));
const emulating = (jar) => [process.execPath, inRepository('apps/cli/dist/cli.js'), 'run', '--dir', '.', jar, '--'];

function native(source) {
  const path = join(emptyFolder(), 'native');
  expect(execute('gcc', ['-w', source, '-o', path]).stderr).toBe('');
  return [path];
}

describeWith(['x86-linux', 'gcc', 'java'], "a JAR's files against glibc", () => {
  it('give the same results under LANG=C and in the emulator', () => {
    const input = join(directory, 'input');
    writeFileSync(input, 'hello');
    const linesOf = ([program, ...words]) => {
      const stdin = openSync(input);
      const options = {
        cwd: emptyFolder(),
        env: { PATH: process.env.PATH, LANG: 'C' },
        stdio: [stdin, 'pipe', 'pipe'],
      };
      const { stdout, stderr } = execute(program, [...words, 'café'], options);
      closeSync(stdin);
      return (stdout + stderr).split('\n');
    };
    const [expected, jar] = [linesOf(native(here('posix.c'))), jarOf(directory, here('posix.c'), '-w')];
    expect(linesOf([...JAVA, '-jar', jar])).toEqual(expected);
    expect(linesOf(emulating(jar))).toEqual(expected);
  });

  it('never take one file for another', () => {
    const jar = jarOf(directory, inRepository('tests/libc/programs/identities.c'));
    const [program, ...words] = [...JAVA, '-jar', jar];
    expect(execute(program, words, { cwd: emptyFolder() })).toMatchObject({ stdout: '', stderr: '', status: 0 });
  });

  it('take appends from two writers, and end a writer whose reader has gone', () => {
    const source = join(directory, 'writer.c');
    writeFileSync(
      source,
      `#include <fcntl.h>
      #include <unistd.h>
      int main(void) {
        int log = open("log", O_RDWR | O_APPEND | O_CREAT, 0666);
        for (int count = 0; count < 20000; count++) write(log, "line", 4);
        for (;;) write(1, "y", 1);
      }`,
    );
    const [cwd, command] = [emptyFolder(), [...JAVA, '-jar', jarOf(directory, source)]];
    const script = 'run() { { "$@"; echo $? >&2; } | head -c 1; }; run "$@" & run "$@"; wait';
    expect(execute('sh', ['-c', script, 'sh', ...command], { cwd }).stderr).toBe('141\n141\n');
    expect(readFileSync(join(cwd, 'log'))).toHaveLength(2 * 4 * 20000);
  });

  it('tell an empty pipe from one that has ended', () => {
    const source = join(directory, 'poll.c');
    writeFileSync(
      source,
      `#include <poll.h>
      #include <stdio.h>
      #include <unistd.h>
      static void show(int timeout) {
        char text[9];
        if (poll(&(struct pollfd){0, POLLIN}, 1, timeout) == 0) puts("empty");
        else printf("%d\\n", (int)read(0, text, sizeof text));
        fflush(stdout);
      }
      int main(void) { show(0), show(-1), show(0), show(-1); }`,
    );
    const jar = jarOf(directory, source);
    return Promise.all(
      [[...JAVA, '-jar', jar], emulating(jar)].map(async ([program, ...words]) => {
        const child = spawn(program, words);
        onTestFinished(() => child.kill());
        const lines = [];
        for await (const line of createInterface({ input: child.stdout })) {
          if (lines.push(line) === 1) child.stdin.write('abc');
          if (lines.length === 3) child.stdin.end();
        }
        expect(lines).toEqual(['empty', '3', 'empty', '0']);
      }),
    );
  });

  describe('locks', () => {
    const commands = {};
    beforeAll(() => {
      const jar = jarOf(directory, here('locker.c'), '-w');
      commands.native = native(here('locker.c'));
      commands['java -jar'] = [...JAVA, '-jar', jar];
      commands['a class path'] = [...JAVA, '-cp', jar, 'Main'];
      commands.emulator = emulating(jar);
    });

    /** Starts some lockers of one file, and gives for each a function from a command to its answer. */
    function lockers(...names) {
      const cwd = emptyFolder();
      return names.map((name) => {
        const child = spawn(commands[name][0], commands[name].slice(1), { cwd });
        const answers = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
        onTestFinished(() => child.kill());
        return async (command) => {
          child.stdin.write(`${command}\n`);
          return (await answers.next()).value;
        };
      });
    }

    it.each([
      ['java -jar', 'native'],
      ['a class path', 'java -jar'],
      ['emulator', 'emulator'],
    ])('merge, split and conflict as the kernel makes them, between %s and %s', async (...names) => {
      const [ours, theirs] = [lockers(...names), lockers('native', 'native')];
      const { below, pick } = seededRandom(7);
      for (let step = 0; step < 150; step++) {
        const [who, action] = [below(2), below(30) ? pick(['set', 'set', 'get']) : 'close'];
        const command = `${action} ${pick(action === 'get' ? 'rw' : 'rwu')} ${below(24)} ${below(9)}`;
        // Which of several locks `get` finds is not specified.
        const answer = async (pair) => (await pair[who](command)).replace(/^[rw] .*/, 'found');
        expect(await answer(ours), `step ${step}: ${command}`).toBe(await answer(theirs));
      }
    });

    it.each(['java -jar', 'a class path'])('change under %s without letting a waiting process in', async (name) => {
      const [jar, rival] = lockers(name, 'native');
      expect(await rival('set w 200 7')).toBe('ok');
      expect(await jar('get r 100 0')).toBe('w 200 7');
      expect(await jar('set w 0 100')).toBe('ok');
      const granted = rival('wait w 0 10');
      for (const change of ['set u 50 10', 'set r 0 50', 'set w 0 100', 'set u 10 0']) {
        await setTimeout(20);
        expect(await jar(change)).toBe('ok');
      }
      expect(await Promise.race([granted, setTimeout(50, 'waiting')])).toBe('waiting');
      await jar('set u 0 0');
      expect(await granted).toBe('ok');
    });
  });
});
