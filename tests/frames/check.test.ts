import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { runConformance } from '@callframe/conformance';
import { diskCache } from '@callframe/driver/node';
import { ConventionChecker } from '@callframe/frames';
import { builtInTargets } from '@callframe/targets';
import { describe, expect, it } from 'vitest';
import { callframe, describeWith, execute, inRepository, scratchDirectory } from '#support';

const cwd = scratchDirectory();

function check(name, text, ...options) {
  writeFileSync(join(cwd, name), text);
  return callframe(['run', name, '--check', '-O0', '-w', ...options], { cwd });
}

describe('planted violations', () => {
  // The instruction at fault is marked.
  it.each([
    ['lost register', '!mov ebx, 12345; ret'],
    ['unbalanced stack', 'push rdi; xor eax, eax; !ret'],
    ['misaligned stack', 'mov edi, 10; !call putchar; ret'],
    ['overwritten return', 'sub rsp, 8; !mov qword ptr [rsp+8], 0; add rsp, 8; ret'],
    ['unwritten slot', 'sub rsp, 8; !mov eax, [rsp]; add rsp, 8; ret'],
    ['unwritten slot', 'sub rsp, 8; !mov edi, [rsp]; call putchar; add rsp, 8; ret'],
    ['clobbered register', 'push rax; mov ecx, 7; mov edi, 10; call putchar; !mov eax, ecx; pop rcx; ret'],
    ['clobbered register', 'push rax; mov edi, 10; call putchar; !call putchar; pop rcx; ret'],
    ['clobbered register', 'push rax; mov ecx, 7; call g; !inc ecx; pop rcx; ret; g:; mov ecx, 1; ret'],
    ['dead frame', 'push rax; call g; !mov eax, [rax]; pop rcx; ret; g:; push 5; mov rax, rsp; pop rcx; ret'],
  ])('%s in `%s`', (kind, body) => {
    const lines = [
      '.intel_syntax noprefix',
      '.globl main',
      'main:',
      'push rax',
      'call f',
      'pop rcx',
      'xor eax, eax',
      'ret',
      'f:',
      ...body.split('; '),
    ];
    const line = lines.findIndex((each) => each[0] === '!');
    const { status, stderr } = check('planted.s', lines.join('\n').replace('!', ''));
    expect(stderr).toMatch(new RegExp(`^planted.s:${line + 1}: ${kind}: \`${lines[line].match(/\w+/)[0]}.*\` in f `));
    expect(status).toBe(1);
  });

  it.each([
    ['__stdcall', 'stdcall'],
    ['__fastcall', 'fastcall'],
  ])('%s lost in a cast', (keyword, convention) => {
    const source = `int ${keyword} add(int a, int b) { return a + b; }
      int main(void) { int (*p)(int, int) = (int (*)(int, int))add; return p(1, 2); }`;
    const { stderr } = check('cast.c', source, '-t', 'x86-32');
    expect(stderr).toMatch(new RegExp(`^cast.c:2: wrong convention: .* calls add as cdecl, but add is ${convention}`));
  });

  it('spares padding, parts of registers, and a register that a callee of its own leaves alone', () => {
    const lines = `.intel_syntax noprefix; main:; push rax; mov ecx, 1; mov edi, 10; call putchar; push rcx; pop rdx
      mov cl, 2; mov esi, 1; call g; shl esi, cl; mov eax, esi; pop rcx; ret; g:; ret`;
    expect(check('sound.s', lines.replaceAll('; ', '\n'))).toMatchObject({ stderr: '', status: 4 });
  });

  describe.each(['x86-64', 'x86-32'])('in C on %s', (target) => {
    it.each([
      ['unwritten slot', "'x'", 'int f(void) { int x;\nreturn x + 1; }'],
      ['unwritten slot', 'the stack', 'int f(void) { int a[4]; a[0] = 1;\nreturn a[2] + a[0]; }'],
      ['dead frame', 'gone', 'int *g(void) { int x = 1; return &x; } int f(void) { int *p = g();\nreturn *p; }'],
      [
        'overwritten return',
        'overwrites',
        'int f(void) { static int i; long a[2];\nfor (i = 0; i < 4; i++) a[i] = 1;\nreturn 0; }',
      ],
    ])('%s, %s', (kind, phrase, source) => {
      const { stderr } = check('planted.c', `${source}\nint main(void) { return f(); }`, '-t', target);
      expect(stderr).toMatch(new RegExp(`^planted.c:2: ${kind}: .*${phrase}`));
    });
  });

  it.each([
    ['unbalanced stack', '!pop temp 0; push constant 0; return'],
    ['overwritten return', 'push constant 1; !pop argument 1; push constant 0; return'],
    ['lost register', 'push constant 3; !pop argument 4; push constant 0; return'],
    ['dead frame', 'push constant 400; pop pointer 1; !push that 0; return'],
  ])('%s in VM code', (kind, body) => {
    const lines =
      `function Sys.init 0; push constant 1; call Sys.f 1; label end; goto end; function Sys.f 1; ${body}`.split('; ');
    const { stderr } = check('Sys.vm', lines.join('\n').replace('!', ''));
    expect(stderr).toMatch(new RegExp(`^Sys.vm:${lines.findIndex((each) => each[0] === '!') + 1}: ${kind}: `));
  });
});

describe.each(builtInTargets.filter(({ name }) => name !== 'jvm'))('on $name', ({ load }) => {
  it.each([0, 2])('the conformance suite breaks no rule at -O%i', async (level) => {
    const target = await load();
    const { backend } = target;
    const compile = (module, options) => backend.compile(module, { ...options, emit: target.virtualCode });
    const checked = {
      ...target,
      backend: target.virtualCode ? { ...backend, compile } : backend,
      async load(artifact, options) {
        const machine = await target.load(artifact, options);
        const { frames } = artifact;
        const sources = frames.flatMap(({ lines }) => lines.map(({ position }) => position.file));
        const checker = new ConventionChecker(machine, { backend: target.backend, frames, sources });
        const run = (budget) => {
          const stop = checker.run(Math.min(budget, Number(process.env.CHECKED_STEPS ?? 100_000)));
          if (stop.kind === 'violation') throw new Error(JSON.stringify(stop.violation));
          machine.observe(undefined);
          return stop.kind === 'budget' ? machine.run(budget) : stop;
        };
        return { run };
      },
    };
    const reports = await runConformance(checked, { levels: [level], every: 23, cache: diskCache() });
    expect(reports.flatMap(({ results }) => results).filter(({ status }) => status === 'failed')).toEqual([]);
  });
});

describeWith(['gcc', 'gcc-m32'], "gcc's builds of the examples", () => {
  const examples = readdirSync(inRepository('examples')).filter((name) => name.endsWith('.c'));
  it.each([
    ['-O0 -S', 'gcc.s', 'x86-64'],
    ['-O2 -m32 -S', 'gcc.s', 'x86-32'],
    ['-O2 -static', 'gcc', 'x86-64'],
    ['-O0 -m32 -static', 'gcc', 'x86-32'],
  ])('break no rule with %s', (options, output, target) => {
    for (const name of examples) {
      execute('gcc', [...options.split(' '), inRepository(`examples/${name}`), '-o', output], { cwd });
      expect(callframe(['run', output, '--check', '-t', target], { cwd, input: '5 2' }).stderr).toBe('');
    }
  });
});
