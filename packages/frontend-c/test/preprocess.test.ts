import { preprocess } from '@callframe/frontend-c';
import { expect, it } from 'vitest';
import { describeWith, execute } from '#support';
import { optionsWith, sourceOf } from './translate.ts';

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
    '#define x 1\n#pragma push_macro("x")\n#undef x\nx\n#pragma pop_macro("x")\nx',
    '#def\\\nine sp\\\nlit 1\nsplit /* a \n b */ 0xe+split // c \\\n d',
  ])('%j', (text) => {
    const { bytes } = preprocess(sourceOf(text), optionsWith(['-P']));
    const expected = execute('gcc', ['-E', '-P', '-w', '-'], { input: text });
    expect(tokens(new TextDecoder().decode(bytes))).toEqual(tokens(expected.stdout));
  });
});
