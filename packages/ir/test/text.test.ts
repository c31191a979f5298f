import { readFileSync } from 'node:fs';
import { bind, interpret, irText, isCompileError, parseModule, printModule, Type } from '@callframe/ir';
import { describe, expect, it } from 'vitest';
import { seededRandom } from '#support';

const everything = readFileSync(new URL('everything.ir', import.meta.url), 'utf8');
const c = { char: Type.I16, int: Type.I16, long: Type.I32, double: Type.F32, longDouble: Type.F32 };
const wordLayout = { unitBits: 16, pointer: Type.I16, maxAlignment: 1, vaList: Type.Ptr, c };

const body = (...lines) => `callframe-ir 1\nfunction @f(%a: i32) -> i32 {\n${lines.join('\n')}\n}`;
const additions = readFileSync(new URL('version-2.ir', import.meta.url), 'utf8');

describe('IR text', () => {
  it('prints what it read', () => {
    expect(printModule(parseModule(additions))).toBe(additions);
  });

  it('reads all of version 1', () => {
    expect(printModule(parseModule(everything))).toBe(everything.replace('callframe-ir 1', 'callframe-ir 2'));
  });

  it('takes the imports of a bound module of version 1, which came from C, as unchecked', () => {
    const layout =
      'layout unit 8, align 8, pointer i32, valist ptr, char i8, int i32, long i32, double f64, longdouble f64';
    expect(printModule(parseModule(`callframe-ir 1\n${layout}\nimport @f()`))).toContain('import @f() unchecked');
  });

  it('lets a label have the name of an operation or a flag', () => {
    const text = 'callframe-ir 1\nfunction @f() {\njump aligned\naligned:\njump throw(1)\nthrow(%a: i8):\nreturn\n}';
    expect(parseModule(text).functions[0].blocks).toHaveLength(3);
  });

  it('means the same after binding and another round', () => {
    const module = parseModule(everything);
    bind(module, wordLayout);
    const text = printModule(module);
    expect(printModule(parseModule(text))).toBe(text);
    // 2 - 1 + sizeof(point) + 100 + 70, where a point takes six 16-bit units.
    expect(interpret(parseModule(text), 'main')).toEqual({ kind: 'return', value: 177n });
  });

  it('reads files with a BOM, CRLF, tabs and comments in any script', () => {
    const saved = `\ufeff; заметка\n${everything.trimEnd()}`.replaceAll('\n  ', ' ; 注\n\t').replaceAll('\n', '\r\n');
    const { modules } = irText.compile([{ name: 'a b.ir', bytes: new TextEncoder().encode(saved) }], {});
    expect(printModule(modules[0], { positions: false })).toBe(
      printModule(parseModule(everything), { positions: false }),
    );
  });

  it.each([
    ['function @f() {', "1:1: IR text starts with 'callframe-ir 2'"],
    ['callframe-ir 3', '1:14: this is IR version 3'],
    [body('return %b'), "3:8: '%b' is not defined"],
    [body('ret %a'), "3:1: there is no operation 'ret'"],
    [body('return 4294967296'), "3:8: '4294967296' is not a constant of type i32"],
    [body('jump away'), "3:6: there is no block 'away'"],
    [body('%b: i64 = add %a, 1', 'return 0'), "3:11: in 'f': 'add' has i32 as operand 1, but needs i64"],
    [body('%b: i8 = sext %a', 'return 0'), 'cannot make i8 from i32'],
    [body('return'), "'return' has 0 operands, but needs 1"],
    [body('%b: i32 = neg %a'), 'a block must end in a terminator'],
    [body('branch %a, x, y', 'x:', '%b: i32 = neg %a', 'jump y', 'y:', 'return %b'), '8:1: in '],
    [body('%b: i32 = call @g() as () -> i32', 'return %b'), 'neither defined nor imported'],
    [body('%b: i32 = call tail @f(1)', 'return 0'), 'is not returned at once'],
    [body('switch %a, x, [2: x, 1: x]', 'x:', 'return 0'), 'out of order'],
    [`callframe-ir 1\nglobal @g: ${'[1 x '.repeat(5000)}`, 'types may nest at most 1000 deep'],
  ])('refuses bad text with its place (%#)', (text, message) => {
    expect(() => parseModule(text)).toThrow(message);
  });

  it('gives a module or a diagnostic for every mutation', () => {
    const tokens = everything.match(/\s+|[\w.]+|./g);
    const { below, pick } = seededRandom(1);
    for (let round = 0; round < 2000; round++) {
      const text = tokens.toSpliced(below(tokens.length), below(3), pick(tokens)).join('');
      try {
        const printed = printModule(parseModule(text));
        expect(printModule(parseModule(printed))).toBe(printed);
      } catch (thrown) {
        if (!isCompileError(thrown)) throw thrown;
      }
    }
  });
});
