import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { printModule } from '@callframe/ir';
import { describe, expect, it } from 'vitest';
import { translate } from './translate.ts';

const invalid = readFileSync(join(import.meta.dirname, 'invalid.txt'), 'utf8')
  .split('\n')
  .filter((line) => line !== '' && !line.startsWith('// '));
const errorsOf = ({ diagnostics }) => diagnostics.filter(({ severity }) => severity === 'error');

it('gives a located error for each violation of a constraint', () => {
  const isRefused = (line) =>
    errorsOf(translate(`${line.replaceAll('⏎', '\n')}\n`, ['-std=c17', '-pedantic-errors']))[0]?.range !== undefined;
  expect(invalid.filter((line) => !isRefused(line))).toEqual([]);
});

describe('reports', () => {
  it('go on after an error', () => {
    const source = 'int f(void) { return missing; }\nint g(void) { int a = 1 return a; }\nstruct S s = 3;\n';
    expect(errorsOf(translate(source)).map(({ range }) => range.line)).toEqual([1, 2, 3]);
  });

  it('trace macros and includes', () => {
    const { report } = translate('#include "a.h"\n', [], {
      'a.h': '#define HALF(x) ((x) / nothing)\nint f(int n) { return HALF(n); }',
    });
    expect(report).toMatch(/a\.h:2:\d+: error: .*nothing/);
    expect(report).toMatch(/macro 'HALF'/);
    expect(report).toMatch(/included .*test\.c|test\.c:1.*included/);
  });

  it.each([
    ['int printf(const char *, ...);\nvoid f(void) { printf("%s", 1); }', /%s.*int/],
    ['int scanf(const char *, ...);\nvoid f(int n) { scanf("%d", n); }', /%d.*int/],
    ['int f(int n) { if (n) return 1; }', /return/],
    ['int f(void) { return g(); }', /'g'/],
  ])("warn of a beginner's mistake in %j", (source, message) => {
    expect(translate(source).diagnostics).toMatchObject([
      { severity: 'warning', message: expect.stringMatching(message) },
    ]);
  });
});

describe('files as people save them', () => {
  const clean = '#define TWO \\\n 2\n// a comment\nint f(void) { return TWO; }\n';
  it.each([
    ['CRLF', clean.replaceAll('\n', '\r\n')],
    ['a byte order mark', `\ufeff${clean}`],
    ['tabs and no last newline', clean.replaceAll(' { ', '\t{\t').trimEnd()],
    ['a comment in Latin-1', Buffer.from(clean.replace('comment', 'größe'), 'latin1')],
  ])('%s', (_, source) => {
    const text = (of) => printModule(translate(of).module, { positions: false });
    expect(text(source)).toBe(text(clean));
  });

  it('names UTF-16 as the cause', () => {
    expect(translate(Buffer.from(`\ufeff${clean}`, 'utf16le')).report).toMatch(/UTF-16/);
  });

  it("passes a string's bytes through", () => {
    const { module } = translate(Buffer.from('char s[] = "\xe9\xff";', 'latin1'));
    expect([...module.symbols.get('s').initializer.units.subarray(0, 2)]).toEqual([0xe9, 0xff]);
  });
});

describe('limits', () => {
  const doubling = Array.from({ length: 40 }, (_, index) => `#define M${index + 1} M${index} M${index}`).join('\n');
  it.each([
    ['includes', '#include "test.c"\n'],
    ['macros', `#define M0 ;\n${doubling}\nM40`],
    ['parentheses', `int x = ${'('.repeat(100_000)}1;`],
    ['blocks', `void f(void) ${'{'.repeat(100_000)}`],
    ['declarators', `int ${'(*'.repeat(100_000)}x;`],
    ['initialisers', `int x = ${'{'.repeat(100_000)}`],
    ['unary operators', `int x = ${'- '.repeat(100_000)}1;`],
    ['macro arguments', `#define F(x) x\nint x = ${'F('.repeat(5000)}1${')'.repeat(5000)};`],
  ])('runaway %s get a located error', (_, source) => {
    expect(errorsOf(translate(source))[0].range).toBeDefined();
  });

  it.each([
    ['an else-if chain', `int f(int n) { ${'if (n == 1) n++; else '.repeat(10_000)} n--; return n; }`],
    ['a sum', `int f(int n) { return ${'n + '.repeat(50_000)} 1; }`],
    [
      'a run of case labels',
      `int f(int n) { switch (n) { ${Array.from({ length: 10_000 }, (_, i) => `case ${i}:`).join(' ')} n++; } return n; }`,
    ],
  ])('%s is not nesting', (_, source) => {
    expect(translate(source).diagnostics).toEqual([]);
  });
});
