import { builtInTargets } from '@callframe/targets';
import type { Project } from '../protocol.ts';

/** The repository's examples by path. The bundler puts them in. */
declare const EXAMPLE_FILES: Readonly<Record<string, string>>;

function example(pattern: string, targets: readonly string[]): Project {
  const paths = Object.keys(EXAMPLE_FILES).filter((path) => path.startsWith(pattern));
  paths.sort((first, second) => Number(second.endsWith('Main.jack')) - Number(first.endsWith('Main.jack')));
  const files = paths.map((path) => ({ name: path.replace(/.*\//, ''), text: EXAMPLE_FILES[path] }));
  return {
    files,
    targets,
    level: 0,
    conventions: {},
    input: EXAMPLE_FILES[pattern.replace(/\.\w+$/, '.in')] ?? '',
    breakpoints: [],
  };
}

export const TARGETS: readonly string[] = builtInTargets.map(({ name }) => name);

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
