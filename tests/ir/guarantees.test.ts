import wasm, { instantiate } from '@callframe/backend-wasm';
import { build } from '@callframe/driver';
import { bind, linkModules, parseModule, printModule } from '@callframe/ir';
import { jit, ThrownError } from '@callframe/jit';
import { builtInTargets } from '@callframe/targets';
import { describe, expect, it } from 'vitest';

const parse = (text) => parseModule(`callframe-ir 2\n${text}`);
const jvm = await builtInTargets.find(({ name }) => name === 'jvm').load();

function bound(text) {
  const module = parse(text);
  bind(module, wasm.backend.layout);
  return module;
}

it.each([
  ['a ref among variadic arguments', 'function @f(%list: ptr) {\n%r: ref = vaarg ref, %list\nreturn\n}', 'variadic'],
  ['a ref in an aggregate that is only passed on', 'function @f(%pair: {ref, i32}) {\nreturn\n}', 'a ref on the stack'],
  [
    'a result that a tail call does not give',
    'import @g()\nfunction @f() -> i32 {\ncall musttail @g()\nreturn 5\n}',
    'at once',
  ],
])('refuses %s', (_, text, message) => {
  expect(() => bound(text)).toThrow(message);
});

it('keeps roots across a call of an import that has no signature', () => {
  const text = 'import @collect\nfunction @f(%r: ref) -> ref {\ncall @collect() as ()\nreturn %r\n}';
  expect(printModule(bound(text))).toContain('store @__root_frames');
});

it.each(['()', '() -> ptr'])('refuses to import a function that throws as %s', (signature) => {
  const result = signature === '()' ? '' : '%p: ptr = ';
  const caller = bound(`import @f${signature}\nfunction @g() {\n${result}call @f()\nreturn\n}`);
  const callee = bound('function @f() throws {\nthrow @f\n}');
  expect(() => linkModules([caller, callee])).toThrow('is imported as');
});

it('binds the outputs of inline assembly', () => {
  const module = bound('function @f() -> cint {\n%r: cint = assembly "", ["=r" cint], [], []\nreturn %r\n}');
  expect(printModule(module)).toContain('"=r" i32');
});

it.each([
  ['import @f(i32) -> i32 throws from "java/lang/Math" "abs"\nfunction @g() {\n%r: i32 = call @f(1)\nreturn\n}'],
  ['function @f() -> (i32, i32) export "pair" {\nreturn 1, 2\n}'],
])('refuses to lose a result between the IR and Java', async (text) => {
  const options = { target: jvm, frontends: [], freestanding: true, isLibrary: true };
  await expect(build([parse(text)], options)).rejects.toThrow('a Java method has one result');
});

it('refuses a struct in an import from Java, though legalisation has made it a pointer', async () => {
  const text =
    'import @f({i32}) -> i32 from "java/lang/Math" "abs"\nfunction @g() {\n%r: i32 = call @f(null)\nreturn\n}';
  const options = { target: jvm, frontends: [], freestanding: true, isLibrary: true };
  await expect(build([parse(text)], options)).rejects.toThrow('no structs');
});

describe('the text of a bound module', () => {
  const source = 'function @f(%p: ptr) throws {\nslot %count: isize as isize\nthrow %p\n}';

  it('says which result is the exception', async () => {
    const { exports } = await jit(parseModule(printModule(bound(source))));
    expect(() => exports.f(8)).toThrow(new ThrownError(8));
  });

  it('keeps named variables', () => {
    const module = parseModule(printModule(bound(source)));
    bind(module, wasm.backend.layout);
    expect(module.functions[0].slots[0].source).toMatchObject({ name: 'count', type: { name: 'isize', size: 4 } });
  });
});

describe('after a fault, a library has no roots left', () => {
  const source = `import @__root_frames
    function @chain(%divisor: i32) -> i32 inline never {
      %frames: ptr = load @__root_frames
      %address: i32 = ptrtoint %frames
      %quotient: i32 = sdiv %address, %divisor
      return %quotient
    }
    function @hold(%object: ref, %divisor: i32) -> ref {
      %ignored: i32 = call @chain(%divisor)
      store %object, %ignored
      return %object
    }`;
  const library = async (target) =>
    (await build([parse(source)], { target, frontends: [], freestanding: true, isLibrary: true })).artifact;

  it('on WebAssembly', async () => {
    const { exports } = await instantiate((await library(wasm)).files[0].bytes);
    expect(() => exports.hold(8, 0)).toThrow(WebAssembly.RuntimeError);
    expect(exports.chain(1)).toBe(0);
  });

  it('on the JVM', async () => {
    const machine = await jvm.load(await library(jvm), { libraryClass: 'Main' });
    expect(() => machine.call('hold', [8, 0])).toThrow('zero');
    expect(machine.call('chain', [1])).toBe(0);
  });
});

it.each([
  ['exe', 0],
  ['exe', 2],
  ['vm', 2],
])("Hack's %s at -O%i lists the program's variables", async (emit, level) => {
  const hack = await builtInTargets.find(({ name }) => name === 'hack').load();
  const module = parse(`global @small: i16 used = 1\nglobal @large: [20 x i16] used = [2]
    function @main() -> i16 {
      %a: i16 = load volatile @small
      %b: i16 = load volatile @large
      store volatile @small, %b
      store volatile @large, %a
      return 0
    }`);
  const { artifact } = await build([module], { target: hack, frontends: [], freestanding: true, emit, level });
  const machine = await hack.load(artifact, {});
  machine.run();
  expect(['small', 'large'].map((name) => machine.readMemory(machine.addressOf(name), 1)[0])).toEqual([2, 1]);
});
