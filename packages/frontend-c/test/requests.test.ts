// Flags, attributes and pragmas are honoured or reported, never passed over.
import { interpret, printModule } from '@callframe/ir';
import { describe, expect, it } from 'vitest';
import { translate } from './translate.ts';

const codesOf = (source, flags = []) =>
  translate(source, flags).diagnostics.map(({ severity, code, range }) => `${range?.line} ${severity} ${code}`);
const symbolsOf = (source, flags = []) => Object.fromEntries(translate(source, flags).module.symbols);
const resultOf = (source, flags = []) => interpret(translate(source, ['-w', ...flags]).module, 'f', []).value;

it.each([
  ['', ['-fshort-enums'], 'undefined error unknown-option'],
  ['', ['-Wno-such', '-Wsuch'], 'undefined error unknown-option'],
  ['int x __attribute__((such));', [], '1 warning attributes'],
  ['void f(void) { __attribute__((such)); }', [], '1 warning attributes'],
  ['int x __attribute__((constructor));', [], '1 warning attributes'],
  ['void f(void) { int x __attribute__((section("s"))); }', [], '1 error invalid-attribute'],
  ['__attribute__((optimize("wrapv"))) void f(void);', [], '1 error unsupported'],
  [
    '# 1 "a.h" 3\n__attribute__((regparm(1))) void g(int);\n# 7 "a.c"\nvoid f(void) { g(1); }',
    [],
    '7 error unsupported',
  ],
  ['void g(int *); void f(void) { int x __attribute__((cleanup(g))); }', ['-fexceptions'], '1 error unsupported'],
  ['#pragma such', [], '1 warning unknown-pragmas'],
  ['#pragma GCC diagnostic error "-Wshadow"', [], '1 warning pragma'],
  ['#pragma pack(3)', [], '1 warning pragma'],
  ['#pragma GCC optimize("trapv")', [], '1 error unsupported'],
  ['#pragma STDC FENV_ROUND FE_UPWARD', [], '1 error unsupported'],
  ['_Atomic _Complex double x;', [], '1 error unsupported'],
  ['int x __attribute__((vector_size(12)));', [], '1 error invalid-attribute'],
  ['int x __attribute__((vector_size(1 << 30)));', [], '1 error invalid-attribute'],
  ['struct { int a; } x __attribute__((vector_size(16)));', [], '1 error invalid-attribute'],
  ['float x __attribute__((vector_size(16))); void f(void) { x %= x; }', [], '1 error invalid-operand'],
  ['int x __attribute__((vector_size(16))); void f(void) { x += 0.5; }', [], '1 error invalid-operand'],
  ['int x __attribute__((vector_size(16))); void f(void) { if (x == x) f(); }', [], '1 error invalid-operand'],
  ['int x __attribute__((vector_size(16))); long f(void) { return (long)x; }', [], '1 error invalid-cast'],
  ['int f(void) { return __builtin_cpu_supports("avx"); }', [], '1 error unsupported'],
  [
    'int printf(const char *, ...); void f(char *s) { printf(s); }',
    ['-Werror=format-security'],
    '1 error format-security',
  ],
  ['char *s = __DATE__;', ['-Wdate-time'], '1 warning date-time'],
  ['#if X\n#endif', ['-Wundef'], '1 warning undef'],
  ['#warning w', ['-Werror'], '1 error warning-directive'],
])('reports %j with %j', (source, flags, expected) => {
  expect(codesOf(source, flags)).toEqual([expected]);
});

it('applies #pragma GCC diagnostic where it stands', () => {
  const source = `#define QUIETLY(code) _Pragma("GCC diagnostic push") _Pragma("GCC diagnostic ignored \\"-Wunused\\"") \\
      code _Pragma("GCC diagnostic pop")
    #define SAME(code) code
    static int a;
    QUIETLY(static int b;) SAME(QUIETLY(static int c;))
    static int d;
    #pragma GCC diagnostic error "-Wunused-variable"
    static int e;
    #pragma GCC diagnostic ignored "-Wunknown-pragmas"
    #pragma such
    #pragma GCC diagnostic pop
    #pragma such`;
  expect(codesOf(source, ['-Wall']).sort()).toEqual([
    '12 warning unknown-pragmas',
    '4 warning unused-variable',
    '6 warning unused-variable',
    '8 error unused-variable',
  ]);
});

describe('symbols', () => {
  it('get their visibility from an attribute, else a pragma, else the flag', () => {
    const source = `int a; extern int b; __attribute__((visibility("default"))) int c;
      #pragma GCC visibility push(protected)
      int d; extern int e; __attribute__((visibility("internal"))) int g; static int h;
      #pragma GCC visibility pop
      int f(void) { return b + e + h; }`;
    const symbols = symbolsOf(source, ['-fvisibility=hidden']);
    expect([...'abcdeghf'].map((name) => symbols[name].visibility ?? '-').join(' ')).toBe(
      'hidden - - protected protected hidden - hidden',
    );
  });

  it('can be interposed only in a shared library', () => {
    const flags = [[], ['-fPIE'], ['-fPIC'], ['-fPIC', '-fno-semantic-interposition']];
    expect(flags.map((each) => symbolsOf('void f(void) {}', each).f.interposable === true)).toEqual([
      false,
      false,
      true,
      false,
    ]);
  });

  it('name their sections, imports and exports', () => {
    const { x, g, h, f } = symbolsOf(`__attribute__((section("mine"))) int x;
      __attribute__((import_module("host"), import_name("log"))) void g(void);
      __attribute__((import_name("other"))) void h(void);
      __attribute__((export_name("run"))) void f(void) { g(); h(); }`);
    expect([x.section, g.from, h.from, f.exportName]).toEqual([
      'mine',
      { module: 'host', name: 'log' },
      { module: 'env', name: 'other' },
      'run',
    ]);
  });
});

// The expected functions are those in which gcc 12 calls __stack_chk_fail.
it.each([
  ['-fstack-protector', 'buffer nested dynamic asked'],
  ['-fstack-protector-strong', 'small buffer nested numbers escapes dynamic asked'],
  ['-fstack-protector-all', 'plain small buffer nested numbers escapes dynamic asked'],
  ['-fstack-protector-explicit', 'asked'],
])('%s guards %s', (flag, expected) => {
  const { module } = translate(
    `void g(void *);
    int plain(int n) { return n; }
    void small(void) { char a[7]; g(a); }
    void buffer(void) { char a[8]; g(a); }
    void nested(void) { struct { char a[8]; } s; g(&s); }
    void numbers(void) { int a[9]; g(a); }
    void escapes(void) { int n; g(&n); }
    void dynamic(int n) { g(__builtin_alloca(n)); }
    __attribute__((stack_protect)) void asked(void) {}
    __attribute__((no_stack_protector)) void spared(void) { char a[99]; g(a); }`,
    [flag],
  );
  const guarded = module.functions.filter(({ attributes }) => attributes.stackProtector);
  expect(guarded.map(({ name }) => name).join(' ')).toBe(expected);
});

it('fills automatic variables with the pattern', () => {
  expect(resultOf('int f(void) { unsigned char a[3]; return a[2]; }', ['-ftrivial-auto-var-init=pattern'])).toBe(0xfen);
});

it('ends #pragma STDC FENV_ACCESS with the function that holds it', () => {
  const { module } = translate(`double a(void) {
    #pragma STDC FENV_ACCESS ON
      static double third = 1.0 / 3; return 1.0 / 3; }
    double b(void) { return 1.0 / 3; }`);
  expect(printModule(module).match(/fdiv/g)).toHaveLength(1);
});

it('keeps a store to a bit-field away from other members', () => {
  const source = `struct S { char before; int a : 4; char after; int b : 4; int : 0; int c : 4; } s;
    void f(void) { s.a = 1; s.b = 1; }`;
  expect(printModule(translate(source).module)).not.toMatch(/load.*i(16|32)|i(16|32).*load/);
});

it('infers a type beside another storage class', () => {
  expect(resultOf('static auto a = 1L; int f(void) { auto static b = 1.f; return sizeof a + sizeof b; }')).toBe(12n);
});
