import { win32 } from 'node:path';
import { c, preprocess } from '@callframe/frontend-c';
import { describe, expect, it } from 'vitest';
import { describeWith, execute } from '#support';
import { optionsWith, sourceOf, translate } from './translate.ts';

const tokens = (text) => text.match(/"(\\.|[^"])*"|\w+|\S/g);

describeWith(['gcc'], 'the preprocessor against gcc', () => {
  it.each([
    '#define a a b\n#define b a b\na b',
    '#define f(x) x * g\n#define g(x) f(x)\nf(2)(9)',
    '#define s(x) #x\n#define t(x) s(x)\ns( a  "b\\n"  \'\\\\\' ) t(__LINE__) s()',
    '#define cat(a, b, c) a ## b ## c\ncat(1, 2, 3) cat(, 4, 5) cat(6, , ) cat(, , ) cat(<, <, =)',
    '#define hh # ## #\n#define s(a) #a\n#define t(a) s(a)\n#define j(c, d) t(c hh d)\nj(x, y)',
    '#define v(f, ...) p(f, ## __VA_ARGS__) #__VA_ARGS__\nv(1) v(1, 2, (3, 4))',
    '#define o(a, ...) a __VA_OPT__(, [__VA_ARGS__])\n#define none\no(1) o(1, 2) o(1, none)',
    '#define open (\n#define id(x) x\n#define later(m) m open\nlater(id) 1) id(later(id) 2))',
    '#define f(x) [x]\nf\n(\n1\n) f + f(f)(2) f(f(f(3)))',
    '#if -1 < 0u || 0 && 1 / 0 || !defined x\nyes\n#elif 1 / 0\n#else\nno\n#endif',
    "#if 0x7fffffffffffffff + 0 > 0 && '\\377' < 0 && (2 || 1 / 0) == 1\nyes\n#endif",
    '#line 100 "other.c"\n__LINE__ __FILE__ __COUNTER__ __COUNTER__',
    '#define line 70\n#line line\n__LINE__',
    '#define j(t, ...) __VA_OPT__(a t) ## b, c ## __VA_OPT__(t d) __VA_OPT__(t) ## __VA_OPT__(t)\nj(, 1) j(x, 1) j(x)',
    '#define id(x) x\nid(a _Pragma("pack(1)") b _Pragma("pack()") c)',
    '#define x 1\n#pragma push_macro("x")\n#undef x\nx\n#pragma pop_macro("x")\nx',
    '#def\\\nine sp\\\nlit 1\nsplit /* a \n b */ 0xe+split // c \\\n d',
  ])('%j', (text) => {
    const { bytes } = preprocess(sourceOf(text), optionsWith(['-P']));
    const expected = execute('gcc', ['-E', '-P', '-w', '-'], { input: text });
    expect(tokens(new TextDecoder().decode(bytes))).toEqual(tokens(expected.stdout));
  });
});

const expanded = (text, flags = [], files = {}) =>
  tokens(new TextDecoder().decode(preprocess(sourceOf(text), optionsWith(['-P', ...flags], files)).bytes))?.join(' ');

it('expands the operand of a directive that is the first use of a macro', () => {
  expect(expanded('#define H "a.h"\n#include H', [], { 'a.h': 'found' })).toBe('found');
});

it('maps prefixes and fixes the date', () => {
  const flags = ['-ffile-prefix-map=te=a/', '-fmacro-prefix-map=test=b', '-source-date-epoch=86461'];
  expect(expanded('__FILE__ __BASE_FILE__ __DATE__ __TIME__', flags)).toBe('"b.c" "b.c" "Jan  2 1970" "00:01:01"');
});

it('claims only the attributes and builtins that it has', () => {
  const text = '__has_attribute(section) __has_attribute(__nonnull__) __has_attribute(stdcall) __has_attribute(ifunc)';
  expect(expanded(text)).toBe('1 0 0 0');
  expect(expanded('__has_builtin(__atomic_fetch_add) __has_builtin(__builtin_apply)')).toBe('1 0');
});

it.each([
  ['#embed "data"', '0 , 13 , 10 , 255'],
  ['#define N 1\n#embed "data" __limit__(N + 1) prefix(f((1)),) suffix(, 9)', 'f ( ( 1 ) ) , 0 , 13 , 9'],
  ['#embed "empty" prefix(1) if_empty(7)', '7'],
  ['__has_embed("data") __has_embed("data" limit(0)) __has_embed("none") __has_embed("data" x::y(1))', '1 2 0 0'],
])('embeds as C23 6.10.4 says: %j', (text, expected) => {
  expect(expanded(text, [], { data: Uint8Array.of(0, 13, 10, 255), empty: '' })).toBe(expected);
});

describe('#pragma once', () => {
  const header = '#pragma once\n#include "inner.h"\nstruct S { int x; };\n';

  it.each(['src/main.c', '.\\src\\main.c', 'C:\\P\\SRC\\main.c'])(
    'knows one file by any Windows path from %s',
    (name) => {
      const files = {
        'c:\\p\\src\\common.h': header,
        'c:\\p\\src\\inner.h': '\n',
        'c:\\p\\src\\sub\\a.h': '#include "..\\common.h"',
      };
      const readFile = (path) => {
        const text = files[win32.resolve('C:\\p', path).toLowerCase()];
        return text && Buffer.from(text);
      };
      const bytes = Buffer.from('#include "common.h"\n#include "sub/a.h"\n#include "C:/p/src/common.h"\n');
      expect(c.compile([{ name, bytes }], { ...optionsWith(), readFile }).diagnostics).toEqual([]);
    },
  );

  it('tells equal files apart if they include their neighbours', () => {
    const files = {
      'a/x.h': '#pragma once\n#include "n.h"',
      'b/x.h': '#pragma once\n#include "n.h"',
      'a/n.h': '1',
      'b/n.h': '2',
    };
    expect(expanded('#include "a/x.h"\n#include "b/x.h"', [], files)).toBe('1 2');
  });
});

it('names a backslash as the reason why a header is missing', () => {
  expect(translate('#include "sub\\a.h"', [], { 'sub/a.h': '' }).report).toMatch(/write '\/'/);
});
