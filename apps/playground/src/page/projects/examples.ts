import type { Project } from '../../protocol.ts';
import { projectOf, TARGETS } from './format.ts';

/** The repository's examples by path. The bundler puts them in. */
declare const EXAMPLE_FILES: Readonly<Record<string, string>>;

function example(pattern: string, targets: readonly string[]): Project {
  const paths = Object.keys(EXAMPLE_FILES).filter((path) => path.startsWith(pattern));
  paths.sort((first, second) => Number(second.endsWith('Main.jack')) - Number(first.endsWith('Main.jack')));
  const files = paths.map((path) => ({ name: path.replace(/.*\//, ''), text: EXAMPLE_FILES[path] }));
  return { ...projectOf(files, targets), input: EXAMPLE_FILES[pattern.replace(/\.\w+$/, '.in')] ?? '' };
}

export const EXAMPLES: Readonly<Record<string, Project>> = {
  'C: two locals': example('two-locals.c', TARGETS),
  'C: eight arguments': example('eight-arguments.c', ['x86-64', 'x86-32']),
  'C: nested calls': example('choose.c', ['x86-32', 'hack']),
  'C: typed returns': example('typed-returns.c', ['x86-64', 'jvm']),
  'C: shapes of call': example('call-shapes.c', ['x86-64']),
  'Jack: snake': example('jack/snake/', ['hack']),
  'Jack: queens': example('jack/queens/', ['x86-64', 'hack']),
  'IR: factorial': example('factorial.ir', TARGETS),
  'x86 assembly: power': example('assembly/power.s', ['x86-32']),
  'Jasmin: power': example('assembly/Power.j', ['jvm']),
  'VM code: power': example('assembly/Sys.vm', ['hack']),
  'Hack assembly: fill': example('hack/Fill.asm', ['hack']),
};

function blank(name: string, text: string, targets: readonly string[]): Project {
  return projectOf([{ name, text }], targets);
}

/** The least that runs, in each language. */
export const BLANKS: Readonly<Record<string, Project>> = {
  'Blank C': blank('main.c', '#include <stdio.h>\n\nint main(void) {\n    return 0;\n}\n', TARGETS),
  'Blank Jack': blank('Main.jack', 'class Main {\n    function void main() {\n        return;\n    }\n}\n', ['hack']),
  'Blank IR': blank('main.ir', 'callframe-ir 2\n\nfunction @main() -> i32 {\n  return 0\n}\n', TARGETS),
  'Blank x86 assembly': blank('main.s', '.intel_syntax noprefix\n.globl main\nmain:\n    xor eax, eax\n    ret\n', [
    'x86-64',
  ]),
  'Blank Jasmin': blank(
    'Main.j',
    '.class public Main\n.super java/lang/Object\n\n.method public static main([Ljava/lang/String;)V\n    .limit stack 8\n    .limit locals 8\n    return\n.end method\n',
    ['jvm'],
  ),
  'Blank VM code': blank('Main.vm', 'push constant 0\n', ['hack']),
  'Blank Hack assembly': blank('Main.asm', '(END)\n    @END\n    0;JMP\n', ['hack']),
};
