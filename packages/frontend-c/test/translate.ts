import { c } from '@callframe/frontend-c';
import { formatDiagnostic, Type } from '@callframe/ir';

const { I8, I32, I64, F64, F80, Ptr } = Type;
const layout = {
  unitBits: 8,
  pointer: I64,
  maxAlignment: 16,
  vaList: Ptr,
  c: { char: I8, int: I32, long: I64, double: F64, longDouble: F80 },
};
const bytesOf = (text) => (typeof text === 'string' ? new TextEncoder().encode(text) : text);

/** What a 64-bit target's front end is told, with these files beside the source. */
export function optionsWith(flags = [], files = {}) {
  return { layout, flags, readFile: (path) => (path in files ? bytesOf(files[path]) : undefined) };
}

export function sourceOf(text) {
  return { name: 'test.c', bytes: bytesOf(text) };
}

/** Gives the module, the diagnostics, and those as they are printed. */
export function translate(text, flags = [], files = {}) {
  const options = optionsWith(flags, { 'test.c': text, ...files });
  const { modules, diagnostics } = c.compile([sourceOf(text)], options);
  return {
    module: modules[0],
    diagnostics,
    report: diagnostics.map((each) => formatDiagnostic(each, options.readFile)).join(''),
  };
}
