import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { assembleJasmin, OPCODES, printJasmin, readClass, readJar, writeClass, writeJar } from '@callframe/isa-jvm';
import { describe, expect, it } from 'vitest';
import { describeWith, execute, scratchDirectory, seededRandom } from '#support';

const OPERANDS = {
  none: '',
  'implied-local': '',
  byte: '-7',
  short: '-3000',
  constant: '70000',
  'wide-constant': '"text"',
  local: '300',
  increment: '4 -200',
  branch: 'Start',
  'wide-branch': 'Start',
  table: '3 4\nStart\nStart\ndefault : Start',
  lookup: '\n-5 : Start\n900 : Start\ndefault : Start',
  field: 'Every/count I',
  method: 'Every/every(JD)V',
  'interface-method': 'java/util/List/get(I)Ljava/lang/Object; 2',
  class: 'java/lang/String',
  dimensions: '[[I 2',
  element: 'boolean',
};
const writable = Object.values(OPCODES).filter(({ encoding }) => encoding in OPERANDS);
const everyInstruction = [
  '.class public Every\n.super java/lang/Object\n.field static count I\n.method static every(JD)V\nStart:',
  ...writable.map(({ mnemonic, encoding }) => `${mnemonic} ${mnemonic === 'ldc2_w' ? '2.5' : OPERANDS[encoding]}`),
  '.end method',
].join('\n');
const bytesOf = (text) => writeClass(assembleJasmin(text)[0]).bytes;
const wrapped = (body) => `.class A\n.super java/lang/Object\n.method static f()V\n${body}\n.end method`;

describe('Jasmin', () => {
  it('prints what assembles to the same bytes', () => {
    const bytes = bytesOf(everyInstruction);
    expect(bytesOf(printJasmin(readClass(bytes)))).toEqual(bytes);
  });

  it('reads CRLF, a byte order mark, tabs and comments in any script like clean text', () => {
    const saved = `\ufeff; 计算 ;\r\n${everyInstruction.replaceAll(' ', '\t').replaceAll('\n', ' ; é\r\n')}`;
    expect(bytesOf(saved)).toEqual(bytesOf(everyInstruction));
  });

  it.each(['-0.0', '1.0E-45', '3.4028235E38', '"\\000\\377\\u20ac\\ud83d; \\""'])(
    'keeps the constant %s',
    (constant) => {
      const [original] = assembleJasmin(wrapped(`ldc ${constant}`));
      const [again] = assembleJasmin(printJasmin(readClass(writeClass(original).bytes)));
      expect(again.methods[0].code.instructions).toEqual(original.methods[0].code.instructions);
    },
  );

  it.each([
    ['iadd 1', 'A.j:4:6: unexpected "1"'],
    ['  frobnicate', 'A.j:4:3: "frobnicate" is not an instruction'],
    ['goto Nowhere', 'A.j:4:6: the label Nowhere is not defined'],
    ['bipush 128', 'A.j:4:8: expected a number from -128 to 127'],
    ['invokestatic f()V', 'A.j:4:14: expected a class before the name f'],
  ])('locates the error in "%s"', (line, message) => {
    expect(() => assembleJasmin(wrapped(line), 'A.j')).toThrow(message);
  });

  it.each([
    [`${'nop\n'.repeat(70_000)}return`, 'more than the 65,535 allowed'],
    [`goto End\n${'nop\n'.repeat(40_000)}End:\nreturn`, 'cannot reach'],
  ])('refuses code past the limits of the format (%#)', (body, message) => {
    expect(() => bytesOf(wrapped(body))).toThrow(message);
  });
});

describe('damaged files', () => {
  const bytes = bytesOf(everyInstruction);
  const jar = writeJar({ mainClass: 'Every', classes: new Map([['Every', bytes]]) });

  it.each([
    ['class files', bytes, readClass],
    ['JARs', jar, readJar],
  ])('give a diagnostic, never a crash: %s', (_name, whole, read) => {
    const { below } = seededRandom(1);
    const names = new Set();
    for (let round = 0; round < 1000; round++) {
      const damaged = whole.slice(0, below(8) ? whole.length : below(whole.length));
      damaged[below(damaged.length)] = below(256);
      try {
        read(damaged);
      } catch (thrown) {
        names.add(thrown.name);
      }
    }
    expect([...names]).toEqual(['CompileError']);
  });
});

describeWith(['javap', 'javac', 'java'], 'against the JDK', () => {
  const directory = scratchDirectory();

  it('encodes every instruction as javap decodes it', () => {
    writeFileSync(join(directory, 'Every.class'), bytesOf(everyInstruction));
    const listing = execute('javap', ['-c', '-p', join(directory, 'Every.class')]).stdout;
    const decoded = [...listing.matchAll(/^ +\d+: ([a-z]\w*)/gm)].map(([, mnemonic]) => mnemonic);
    const isWide = ({ encoding }) => encoding === 'local' || encoding === 'increment';
    expect(decoded).toEqual(writable.map((opcode) => opcode.mnemonic + (isWide(opcode) ? '_w' : '')));
  });

  it("rewrites javac's class into a JAR that java verifies and runs", () => {
    const name = `p.${'long'.repeat(20)}.Hello`;
    writeFileSync(
      join(directory, 'Hello.java'),
      `package ${name.slice(0, -6)}; public class Hello { public static void main(String[] words) {
        long sum = 0;
        for (int i = 0; i < 5; i++) try { sum += 10 / (i - 2); } catch (ArithmeticException e) { sum += 1L << 40; }
        System.out.println("sum " + sum + ' ' + 0.5f); } }`,
    );
    mkdirSync(join(directory, 'out'));
    execute('javac', ['-J-XX:TieredStopAtLevel=1', '-g', '-d', 'out', 'Hello.java'], { cwd: directory });
    const mainClass = name.replaceAll('.', '/');
    const { bytes } = writeClass(readClass(readFileSync(join(directory, 'out', `${mainClass}.class`))));
    writeFileSync(join(directory, 'a.jar'), writeJar({ mainClass, classes: new Map([[mainClass, bytes]]) }));
    expect(execute('java', ['-Xverify:all', '-jar', join(directory, 'a.jar')]).stdout).toBe(`sum ${2 ** 40} 0.5\n`);
  });
});
