import { build } from '@callframe/driver';
import { irText, parseModule, printModule } from '@callframe/ir';
import { describe, expect, it } from 'vitest';
import { file, fn, libraryOf, recordingTarget, resultOf } from './recording-target.ts';

const frontends = [irText];
const MAIN = file('main.ir', fn('main', 'helper'));
const HELPER = file('helper.ir', fn('helper', 7));
const codeOf = (promise) =>
  promise.then(
    () => 'built',
    (thrown) => thrown.diagnostics[0].code,
  );

describe('inputs', () => {
  it('joins sources, modules and objects of IR into one program', async () => {
    const target = recordingTarget();
    const { artifact: object } = await build([file('inner.ir', fn('inner', 9))], { target, frontends, emit: 'obj' });
    const module = parseModule(`callframe-ir 1\n${fn('helper', 'inner')}`);
    const { artifact } = await build([MAIN, module, ...object.files], { target, frontends });
    expect(resultOf(artifact)).toBe(9);
  });

  it.each([
    ['unknown-input', [{ name: 'main.txt', bytes: new Uint8Array() }], {}],
    ['unknown-output', [MAIN], { emit: 'pdf' }],
    ['unknown-convention', [MAIN], { convention: 'pascal' }],
    ['mixed-inputs', [MAIN, { name: 'other.own', bytes: new Uint8Array() }], {}],
  ])('refuses with %s', async (code, inputs, options) => {
    expect(await codeOf(build(inputs, { target: recordingTarget(), frontends, ...options }))).toBe(code);
  });

  it("hands a direct compiler's files to the backend's linker", async () => {
    const made = file('made.own', '');
    const directCompiler = { takes: (_, { level }) => level === 0, compile: () => ({ files: [made], warnings: [] }) };
    const target = recordingTarget({ directCompiler });
    await build([MAIN, HELPER], { target, frontends });
    expect(target.linked).toEqual([]);
    await build([MAIN, HELPER], { target, frontends, level: 0 });
    expect(target.linked).toEqual([[made]]);
  });
});

describe('settings', () => {
  const declared = {
    fast: { kind: 'switch', description: '' },
    colour: { kind: 'choice', choices: ['red', 'blue'], description: '' },
    tags: { kind: 'list', placeholder: 'tag', description: '' },
  };
  const settings = { label: { kind: 'text', placeholder: 'text', description: '' } };
  const make = (parts) => recordingTarget({ settings, ...parts }, { settings: declared });

  it("gives the backend its own options, and neither the target's nor the driver's", async () => {
    const target = make();
    await build([MAIN, HELPER], {
      target,
      frontends,
      level: 0,
      macros: { A: '1' },
      settings: { fast: true, label: 'x' },
    });
    expect(target.given).toEqual([{ level: 0, entry: 'main', isLibrary: false, settings: { fast: true } }]);
  });

  it.each([
    [{ speed: true }, 'unknown-setting'],
    [{ toString: 'x' }, 'unknown-setting'],
    [{ colour: 'green' }, 'invalid-setting'],
    [{ fast: 'no' }, 'invalid-setting'],
    [{ tags: 'one' }, 'invalid-setting'],
    [{ label: true }, 'invalid-setting'],
    [{ speed: undefined, fast: '', tags: ['one'], colour: 'blue' }, 'built'],
  ])('answers %j with %s', async (settings, code) => {
    expect(await codeOf(build([MAIN, HELPER], { target: make(), frontends, settings }))).toBe(code);
  });

  it('lets the target choose the library, the entry and settings for a program', async () => {
    const platformFor = (_, { label }) => ({
      library: libraryOf({ [label]: fn('helper', 3) }),
      entry: 'main',
      settings: { colour: 'blue' },
    });
    const target = make({ platformFor });
    const { artifact } = await build([MAIN], { target, frontends, settings: { label: 'unit.ir' } });
    expect(resultOf(artifact)).toBe(3);
    expect(target.given[0].settings).toEqual({ colour: 'blue' });
  });
});

it('gives a convention only to the functions whose callers it can see', async () => {
  const library = libraryOf({ 'start.ir': `${fn('start', 'main')}${fn('spare', 'hook')}` });
  const target = recordingTarget({ library }, { archive: () => new Uint8Array() });
  const source = [
    fn('main', 'plain', false),
    fn('plain', 1),
    fn('hook', 2),
    fn('pointed', 3),
    'global @table: ptr = @pointed\n',
  ];
  let conventions = {};
  const afterPass = (_, module) => {
    conventions = Object.fromEntries(module.functions.map(({ name, signature }) => [name, signature.convention]));
  };
  await build([file('main.ir', source.join(''))], { target, frontends, level: 0, convention: 'other', afterPass });
  expect(conventions).toEqual({ plain: 'other' });
});

it('emits IR without the library', async () => {
  const target = recordingTarget({ library: libraryOf({ 'helper.ir': fn('helper', 1) }) });
  const { artifact } = await build([MAIN], { target, frontends, emit: 'ir' });
  expect(printModule(parseModule(new TextDecoder().decode(artifact.files[0].bytes)))).toContain('import @helper');
});
