import target, { instantiate } from '@callframe/backend-wasm';
import { build } from '@callframe/driver';
import { diskCache } from '@callframe/driver/node';
import { c } from '@callframe/frontend-c';
import { parseModule } from '@callframe/ir';
import { jit, ThrownError } from '@callframe/jit';
import { MemoryHost } from '@callframe/machine';
import { describe, expect, it } from 'vitest';

describe.each([0, 2])('jit at -O%i', (level) => {
  it('converts numbers by their C types', async () => {
    const source = `unsigned big(void) { return -1; }  signed char narrow(int n) { return n; }
      unsigned long long twice(unsigned long long n) { return 2 * n; }  _Bool not(_Bool b) { return !b; }
      float half(float x) { return x / 2; }`;
    const { big, narrow, twice, not, half } = (await jit(source, { level })).exports;
    expect([big(), narrow(200), twice(2n ** 62n + 1n), twice(4), not(false), half(3)]).toEqual([
      2 ** 32 - 1,
      -56,
      2n ** 63n + 2n,
      8n,
      true,
      1.5,
    ]);
    expect(() => half('3')).toThrow("argument 1 of 'half' must be a number");
    expect(() => half()).toThrow('takes 1 argument');
  });

  it('passes strings and typed arrays both ways, through nested calls', async () => {
    const source = `int visit(const char *text);
      const char *rest(const char *text) { return *text ? text + 1 : 0; }
      int around(const char *text) { return visit(text + 1) + text[0]; }
      void add(double *to, const double *from, int n) { for (int i = 1; i < n; i++) to[i] += from[i - 1]; }`;
    const { exports } = await jit(source, {
      level,
      imports: { visit: (text) => exports.rest(text.repeat(50_000)).length },
    });
    expect([exports.rest('aé€'), exports.rest(''), exports.around('Abc')]).toEqual(['é€', null, 99_999 + 65]);
    const numbers = Float64Array.of(9, 1, 2, 3).subarray(1);
    exports.add(numbers, numbers, 3);
    expect([...numbers]).toEqual([1, 3, 6]);
    expect(() => exports.add(new Float32Array(2), numbers, 2)).toThrow('must be a Float64Array');
  });

  it('is whole after a trap or an exception of an import', async () => {
    const source = 'void fail(char *); int deep(int n) { char big[100000]; if (n < 0) fail(big); return 7 / n; }';
    const fail = () => {
      throw new RangeError('no');
    };
    const { deep } = (await jit(source, { level, imports: { fail } })).exports;
    for (let round = 0; round < 100; round++) {
      expect(() => deep(-1)).toThrow(RangeError);
      expect(() => deep(0)).toThrow(WebAssembly.RuntimeError);
    }
    expect(deep(7)).toBe(1);
  });

  it('takes IR with several results and exceptions, and leaves the module as it was', async () => {
    const module = parseModule(`callframe-ir 2
      import @check(i32) throws from "host" "positive"
      function @divide(%a: i32, %b: i32) -> (i32, i32) throws export "div" {
        call @check(%b)
        %q: i32 = sdiv %a, %b
        %r: i32 = srem %a, %b
        return %q, %r
      }`);
    const positive = (n) => {
      if (n <= 0) throw new ThrownError(404);
    };
    const { div } = (await jit(module, { level, imports: { host: { positive } } })).exports;
    expect(div(17, 5)).toEqual([3, 2]);
    expect(() => div(1, 0)).toThrow(new ThrownError(404));
    expect(module.layout).toBeUndefined();
    await expect(jit(module)).rejects.toThrow("imports 'positive' from 'host'");
  });
});

it('lets arrays overlap, and takes views of its own memory beside copies', async () => {
  const source = `static int own[2] = { 3, 4 };  int *address(void) { return own; }
    int pick(const char *text, int *values) { return text[0] + values[1]; }
    void shift(short *to, short *from, int n) { for (int i = 0; i < n; i++) to[i] = from[i] + 1; }`;
  const { exports, memory } = await jit(source);
  expect(exports.pick('A', new Int32Array(memory.buffer, exports.address(), 2))).toBe(69);
  const values = Int16Array.of(7, 1, 0, 0, 0);
  exports.shift(values.subarray(2), values.subarray(1, 4), 3);
  expect([...values]).toEqual([7, 1, 2, 3, 4]);
});

it('passes structs by value, and keeps the types beside them and beside variadic arguments', async () => {
  const source = `struct pair { int x, y; };  enum top { TOP = 0x80000000 };  void note(const char *, ...);
    int bump(struct pair pair) { return ++pair.y; }
    struct pair make(_Bool flag) { note("made", 1); return (struct pair){flag, 2}; }
    enum top top(void) { return TOP; }`;
  const noted = [];
  const { exports } = await jit(source, { level: 0, imports: { note: (text) => noted.push(text) } });
  const pair = new Int32Array(2);
  exports.make(pair, 256);
  expect([exports.bump(pair), [...pair], noted, exports.top()]).toEqual([3, [1, 2], ['made'], 2 ** 31]);
  await expect(jit('int memory(void) { return 1; }')).rejects.toThrow('another export name');
});

it('links the C library where it is used', async () => {
  const source = `#include <stdio.h>
    #include <string.h>
    static int base; __attribute__((constructor)) static void start(void) { base = 40; }
    char *copy(const char *text) { printf("%d\\n", base + 2); fflush(stdout); return strdup(text); }`;
  const host = new MemoryHost();
  const { exports, string } = await jit(source, { host, cache: diskCache() });
  const first = exports.copy('kept');
  exports.copy('x'.repeat(300_000));
  expect([string(first), host.text()]).toEqual(['kept', '42\n42\n']);
});

describe('a library build', () => {
  const text = `__attribute__((import_module("host"), import_name("log"))) void note(const char *);
    long long total(const int *in, unsigned count) { note("total"); return count ? *in : 0; }`;
  const make = async (emit) => {
    const options = { target, frontends: [c], isLibrary: true, emit, cache: diskCache() };
    return (await build([{ name: 'a.c', bytes: new TextEncoder().encode(text) }], options)).artifact.files[0].bytes;
  };

  it('imports no WASI unless it makes system calls', async () => {
    const bytes = await make('exe');
    expect(WebAssembly.Module.imports(new WebAssembly.Module(bytes))).toEqual([
      { kind: 'function', module: 'host', name: 'log' },
    ]);
    const { exports } = await instantiate(bytes, { imports: { host: { log() {} } } });
    expect(exports.total(Int32Array.of(-3), 1)).toBe(-3n);
  });

  it('writes its typings', async () => {
    const typings = new TextDecoder().decode(await make('dts'));
    expect(typings).toContain('total(_0: Int32Array | number | null, count: number): bigint;');
    expect(typings).toContain('host: {\n    log(_0: string | null): void;');
  });
});
