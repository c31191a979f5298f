import { jvm } from '@callframe/backend-jvm';
import { parseModule, signatureOf, Type } from '@callframe/ir';
import { readClass, readJar } from '@callframe/isa-jvm';
import { describe, expect, it } from 'vitest';

const parse = (text) => parseModule(`callframe-ir 1\n${text.replaceAll(' / ', '\n')}`, 'test.ir');
const library = (text, options) => jvm.compile(parse(text), { settings: { class: 'a.B' }, ...options });
const classesOf = ({ files }) => [...readJar(files[0].bytes).classes.values()].map((bytes) => readClass(bytes));
/** A library's functions are in its second class. The first has Java's ways in. */
const methodOf = (artifact, name) => classesOf(artifact)[1].methods.find((method) => method.name === name);
const mnemonicsOf = (method) => method.code.instructions.map(({ mnemonic }) => mnemonic).join(' ');
const source = (name, text) => ({ name, bytes: new TextEncoder().encode(text) });

describe('methods', () => {
  it("keeps expressions on the operand stack and variables in locals, as javac's do", () => {
    // javac: static int f(int a) { int b = a * 3 + 1; b += 2; return b - a; }
    const artifact = library(`function @f(%a: i32) -> i32 { / slot %b: i32
      %c: i32 = mul %a, 3 / %d: i32 = add %c, 1 / store %b, %d
      %e: i32 = load %b / %f: i32 = add %e, 2 / store %b, %f
      %g: i32 = load %b / %h: i32 = sub %g, %a / return %h / }`);
    expect(methodOf(artifact, 'f')).toMatchObject({ descriptor: '(I)I' });
    expect(mnemonicsOf(methodOf(artifact, 'f'))).toBe(
      'iload_0 iconst_3 imul iconst_1 iadd istore_1 iinc iload_1 iload_0 isub ireturn',
    );
  });

  it.each([
    ['i8', '(B)B', 'iload_0 ireturn'],
    ['ptr', '(I)I', 'iload_0 ireturn'],
    ['i64', '(J)J', 'lload_0 lreturn'],
    ['f32', '(F)F', 'fload_0 freturn'],
    ['f64', '(D)D', 'dload_0 dreturn'],
  ])('returns %s by the instruction of its type', (type, descriptor, code) => {
    const method = methodOf(library(`function @f(%a: ${type}) -> ${type} { / return %a / }`), 'f');
    expect([method.descriptor, mnemonicsOf(method)]).toEqual([descriptor, code]);
  });

  it('goes on in another class when the constant pool is full, and still exposes every function', () => {
    const functions = Array.from({ length: 200 }, (_, number) => {
      const steps = Array.from(
        { length: 200 },
        (_, step) => `%v${step + 1}: i64 = xor %v${step}, ${2 ** 40 + number * 200 + step}`,
      );
      return `function @f${number}(%v0: i64) -> i64 { / ${steps.join(' / ')} / return %v200 / }`;
    });
    const classes = classesOf(library(functions.join('\n')));
    expect(classes.map(({ name }) => name)).toEqual(['a/B', 'a/B$1', 'a/B$2', 'a/BMemory']);
    expect(classes[0].methods.filter(({ name, access }) => /^f\d+$/.test(name) && access & 1)).toHaveLength(200);
  });
});

describe('frame descriptions', () => {
  it('give each local, the operand stack and the shadow frame', () => {
    const artifact = library(`function @use(%p: ptr) { / return / }
      function @f(%a: i64, %b: f32) -> i32 { / slot %count: i32 / slot %pair: [2 x i32]
        store %count, i32 1 !"f.c":2:3 / call @use(%pair) !"f.c":3:3 / %c: i32 = load %count / return %c / }`);
    const { slots, lines, bodyOffset } = artifact.frames.find(({ symbol }) => symbol === 'a.B$1.f');
    const local = (index) => ({ kind: 'indexed', area: 'locals', index });
    expect(slots.filter(({ role }) => role !== 'operand')).toMatchObject([
      { role: 'argument', name: 'a', place: local(0), size: 2, type: Type.I64 },
      { role: 'argument', name: 'b', place: local(2), size: 1, type: Type.F32 },
      { role: 'local', name: 'count', place: local(3), size: 1 },
      { role: 'local', name: '$frame', place: local(4), size: 1 },
      { role: 'spill', place: local(5), size: 1 },
      { role: 'local', name: 'pair', place: { kind: 'memory', base: 'local4', offset: 0 }, size: 8 },
    ]);
    const { code } = methodOf(artifact, 'f');
    expect(slots.filter(({ role }) => role === 'operand')).toHaveLength(code.maxStack);
    expect(code.maxLocals).toBe(6);
    expect(code.instructions[code.offsets.indexOf(bodyOffset)].mnemonic).toBe('iconst_1');
    expect(lines.find(({ position }) => position.line === 2).offset).toBe(bodyOffset);
  });

  it('agree with `locate`', () => {
    const places = jvm.locate(signatureOf([Type.F64, Type.I8, Type.I64, Type.Ptr], Type.F32));
    expect(places.arguments.map(({ pieces }) => pieces[0].place.index)).toEqual([0, 2, 3, 5]);
    expect(places.result.reason).toContain('freturn');
  });
});

describe('refusals', () => {
  it.each([
    ['import @g() / function @f() { / call @g() !"t.c":2:5 / return / }', "t.c:2:5: undefined reference to 'g'"],
    ['global @huge: [2140000000 x i8]', 'one array of under 2 GiB'],
  ])('name what is wrong with %s', (text, message) => {
    expect(() => library(text)).toThrow(message);
  });

  it.each([
    ['(i32) -> i32 from "env" "f"', "its module 'env' cannot name a Java class"],
    ['(i32) -> i32 from "a/B" "abs(I)I"', 'is not a Java declaration'],
    ['(i32) -> i32 from "a/B" "static int f(List<String>)"', "'List<String>' is not a Java type"],
    ['(i32) -> i32 from "a/B" "static int f(long)"', "its i32 cannot be passed as Java's long"],
    ['(i32) -> i32 from "a/B" "static void f(int)"', "its i32 cannot be made from Java's void"],
    ['(i32) -> i32 from "a/B" "int f(int)"', "it has no parameter for Java's int"],
    ['(i32) -> i32 from "a/B" "static int f()"', 'more parameters than Java takes'],
    ['(ptr) -> i32 from "a/B" "static int f(byte[])"', 'needs a count after it'],
    ['(ptr) -> i32 from "a/B" "static int f(java.util.List)"', "its ptr cannot be passed as Java's java.util.List"],
    ['() -> ptr from "a/B" "static String f()"', 'its ptr cannot be the handle of'],
    ['(i32, ...) from "a/B" "f"', 'no variadic arguments'],
  ])('name what is wrong with the import %s', (declaration, message) => {
    const text = `import @g${declaration} / function @f() -> ptr { / return @g !"t.c":2:5 / }`;
    expect(() => library(text)).toThrow(/t\.c:2:5: 'g' cannot be imported from Java/);
    expect(() => library(text)).toThrow(message);
  });

  it.each(['', '1a', 'a..B', 'java.lang.B', 'a/B'])('reject the class name "%s"', (name) => {
    expect(() => library('', { settings: { class: name } })).toThrow('cannot name a Java class');
  });

  it('tell a program without main from a library', () => {
    expect(() => jvm.compile(parse('function @f() { / return / }'))).toThrow("no function 'main'");
  });
});

describe('link', () => {
  const jasmin = (name, body) => `.class public ${name}\n.super java/lang/Object\n${body.replaceAll(' / ', '\n')}`;
  const main = '.method public static main([Ljava/lang/String;)V / return / .end method';

  it('starts the JAR at the class that has a main', () => {
    const { files } = jvm.link([source('A.j', jasmin('A', '')), source('B.j', jasmin('p/B', main))]);
    expect(readJar(files[0].bytes).mainClass).toBe('p/B');
  });

  it('verifies its inputs, and names the file', () => {
    const wrong = jasmin('A', '.method static f()I / fconst_0 / freturn / .end method');
    expect(() => jvm.link([source('A.j', wrong)])).toThrow(/A\.j: .*f\(\)I.*freturn/);
  });

  it('refuses two classes of one name', () => {
    expect(() => jvm.link([source('1.j', jasmin('A', '')), source('2.j', jasmin('A', ''))])).toThrow('1.j and 2.j');
  });
});
