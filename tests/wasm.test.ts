import { existsSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadWasi, wasm } from '@callframe/backend-wasm';
import { interpret, parseModule } from '@callframe/ir';
import { MemoryHost } from '@callframe/machine';
import { nodeHost } from '@callframe/machine/node';
import { beforeAll, describe, expect, it } from 'vitest';
import { callframe, execute, inRepository, scratchDirectory, seededRandom } from '#support';

/** Linux's numbers, which the C library uses on every target. */
const errno = { EAGAIN: 11, ENOLCK: 37, ENOTSUP: 95 };
const cwd = scratchDirectory();
const TARGET = ['-t', inRepository('packages/backend-wasm/dist/index.js')];

/** Blocks that jump anywhere, as a hash of the way so far decides, until their fuel is gone. */
function randomGraph({ below }) {
  const count = 2 + below(12);
  const blocks = Array.from({ length: count }, (_, n) => {
    const edge = () => `b${below(count)}(%next${n}, %less${n})`;
    const exits = [
      `jump ${edge()}`,
      `%bit${n}: i32 = and %next${n}, 64\n branch %bit${n}, ${edge()}, ${edge()}`,
      `%two${n}: i32 = lshr %next${n}, 30\n jumptable %two${n}, [0, 1, 2, 1], ${edge()}, ${edge()}, ${edge()}`,
    ];
    return `b${n}(%hash${n}: i32, %fuel${n}: i32):
      %mixed${n}: i32 = mul %hash${n}, 1103515245
      %next${n}: i32 = add %mixed${n}, ${n + 1}
      %less${n}: i32 = sub %fuel${n}, 1
      branch %less${n}, on${n}, done(%next${n})
    on${n}:
      ${exits[below(3)]}`;
  });
  return `callframe-ir 1
    function @main() -> i32 {
      jump b0(${below(1000)}, 60)
    ${blocks.join('\n')}
    done(%result: i32):
      return %result
    }`;
}

it('gives any graph structured control flow that follows the same path', async () => {
  for (let seed = 1; seed <= 400; seed++) {
    const text = randomGraph(seededRandom(seed));
    const [{ bytes }] = wasm.compile(parseModule(text)).files;
    const { status } = (await loadWasi(bytes, { host: new MemoryHost() })).run();
    expect(status, `seed ${seed}`).toBe(Number(BigInt.asIntN(32, interpret(parseModule(text), 'main', []).value)));
  }
});

describe.each([[['--dir', '.']], [['--native']]])('with %j', (options) => {
  it('runs an example', () => {
    const [source, input, expected] = ['c', 'in', 'out'].map((end) => inRepository(`examples/word-count.${end}`));
    const { stdout } = callframe(['run', source, ...TARGET, ...options], { cwd, input: readFileSync(input) });
    expect(stdout).toBe(readFileSync(expected, 'utf8'));
  });

  it('works with files and folders', () => {
    const program = `#include <dirent.h>
      #include <errno.h>
      #include <stdio.h>
      #include <sys/stat.h>
      #include <unistd.h>
      int main(int count, char **words) {
          mkdir("box", 0777);
          for (int turn = 0; turn < 2; turn++) { FILE *file = fopen("box/a", "a"); fputs(words[1], file); fclose(file); }
          rename("box/a", "box/b");
          struct stat status;
          stat("box/b", &status);
          FILE *file = fopen("box/b", "r");
          fseek(file, -2, SEEK_END);
          printf("%d %c %d", (int)status.st_size, getc(file), !fopen("box/a", "r") && errno == ENOENT);
          DIR *folder = opendir("box");
          for (struct dirent *entry; (entry = readdir(folder));) if (*entry->d_name != '.') printf(" %s", entry->d_name);
          return unlink("box/b") || rmdir("box") ? 1 : 7;
      }`;
    writeFileSync(join(cwd, 'files.c'), program);
    const ran = callframe(['run', 'files.c', ...TARGET, ...options, '--', 'xyz'], { cwd });
    expect(ran).toMatchObject({ stdout: '6 y 1 b', stderr: '', status: 7 });
  });

  it.skipIf(process.platform !== 'linux')('never takes one file for another', () => {
    const source = inRepository('tests/libc/programs/identities.c');
    const ran = callframe(['run', source, '-O0', ...TARGET, ...options], { cwd: mkdtempSync(join(cwd, 'run-')) });
    expect(ran).toMatchObject({ stdout: '', stderr: '', status: 0 });
  });
});

describe('what WASI lacks', () => {
  const program = `#include <errno.h>
    #include <fcntl.h>
    #include <stdio.h>
    #include <unistd.h>
    int main(int count, char **words) {
        if (count > 1) chdir(words[1]);
        int private = open("key", O_WRONLY | O_CREAT, 0600) < 0 ? errno : 0;
        int locked = lockf(open("log", O_RDWR | O_CREAT, 0666), F_TLOCK, 0) < 0 ? errno : 0;
        struct stat status;
        stat("log", &status);
        printf("%d %d %d", private, locked, (status.st_mode & 0777) != 0);
    }`;
  const module = join(cwd, 'lacks.wasm');
  beforeAll(() => {
    writeFileSync(join(cwd, 'lacks.c'), program);
    expect(callframe(['build', 'lacks.c', ...TARGET, '-o', module], { cwd }).status).toBe(0);
  });

  it.skipIf(process.platform === 'win32')('is supplied by our runner, whose locks keep others out', async () => {
    const folder = mkdtempSync(join(cwd, 'run-'));
    const { files } = nodeHost({ directories: [folder] });
    const host = Object.assign(new MemoryHost(), { files });
    const holder = files.open(`${folder}/log`, { write: true, create: true });
    holder.lock({ kind: 'exclusive', start: 0, end: Infinity });
    (await loadWasi(readFileSync(module), { host, arguments: ['lacks', folder] })).run();
    holder.close();
    expect([host.text('stdout'), files.status(`${folder}/key`).permissions]).toEqual([`0 ${errno.EAGAIN} 1`, 0o600]);
  });

  it.skipIf(process.platform !== 'linux')('is refused on an engine that has only WASI', () => {
    const runner = `const wasi = new (require('node:wasi').WASI)({ version: 'preview1', preopens: { '.': '.' } });
      WebAssembly.instantiate(fs.readFileSync('lacks.wasm'), wasi.getImportObject()).then((m) => wasi.start(m.instance));`;
    expect(execute('node', ['--no-warnings', '-e', runner], { cwd }).stdout).toBe(`${errno.ENOTSUP} ${errno.ENOLCK} 0`);
    expect(existsSync(join(cwd, 'key'))).toBe(false);
  });
});

it.each([
  ['int zero; int f(void) { return 1 / zero; }', /division by zero.*at f \(fault.c:1:/s],
  ['int f(void) { volatile char big[100000]; big[0] = 1; return f() + big[0]; }', /stack overflow/],
  ['int f(void) { return *(volatile int *)0x7fff0000; }', /bad address/],
])('names the fault of `%s`', (text, report) => {
  writeFileSync(join(cwd, 'fault.c'), `${text}\nint main(void) { return f(); }`);
  expect(callframe(['run', 'fault.c', '-O0', ...TARGET], { cwd }).stderr).toMatch(report);
});
