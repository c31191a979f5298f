// A target whose programs are IR text, and which records what its backend is given.
import { interpret, parseModule, printModule, Type } from '@callframe/ir';

export const file = (name, text) => ({ name, bytes: new TextEncoder().encode(`callframe-ir 1\n${text}`) });

/** A function that returns a number, or what another function returns. */
export function fn(name, result, isImported = true) {
  if (typeof result === 'number') return `function @${name}() -> i32 {\n  return ${result}\n}\n`;
  const body = `function @${name}() -> i32 {\n  %result: i32 = call @${result}()\n  return %result\n}\n`;
  return isImported ? `import @${result}() -> i32\n${body}` : body;
}

export function libraryOf(units) {
  const files = Object.fromEntries(Object.entries(units).map(([name, text]) => [name, `callframe-ir 1\n${text}`]));
  const loadSources = async () => ({ units: Object.keys(files), files });
  return { entry: 'main', headers: {}, freestandingHeaders: {}, optionalParts: [], loadSources };
}

export function resultOf({ files }) {
  return Number(interpret(parseModule(new TextDecoder().decode(files[0].bytes)), 'main').value);
}

export function recordingTarget(parts = {}, backendParts = {}) {
  const { I8, I32, I64, F64, Ptr } = Type;
  const c = { char: I8, int: I32, long: I32, double: F64, longDouble: F64 };
  const [given, linked] = [[], []];
  const backend = {
    name: 'recorder',
    layout: { unitBits: 8, pointer: I32, maxAlignment: 8, vaList: Ptr, c },
    capabilities: { widestInteger: I64, floats: [], aggregates: false, variadics: false, supports: () => true },
    conventions: ['usual', 'other'],
    macros: {},
    outputs: { exe: '.ir' },
    inputs: ['.own'],
    compile(module, options) {
      given.push(options);
      return {
        kind: 'exe',
        files: [{ name: 'program.ir', bytes: new TextEncoder().encode(printModule(module)) }],
        frames: [],
      };
    },
    link(inputs) {
      linked.push(inputs);
      return { kind: 'exe', files: [], frames: [] };
    },
    ...backendParts,
  };
  return { backend, version: '1', given, linked, ...parts };
}
