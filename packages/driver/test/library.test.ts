import { mkdtempSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build, precompileLibrary } from '@callframe/driver';
import { diskCache } from '@callframe/driver/node';
import { irText, parseModule } from '@callframe/ir';
import { describe, expect, it } from 'vitest';
import { scratchDirectory } from '#support';
import { file, fn, libraryOf, recordingTarget, resultOf } from './recording-target.ts';

const scratch = scratchDirectory();
const newFolder = () => mkdtempSync(join(scratch, 'cache-'));
const UNITS = { 'outer.ir': fn('outer', 'inner'), 'inner.ir': fn('inner', 7), 'unused.ir': fn('unused', 8) };

/** Builds as a new process would. It gives the program's result, and the units that were translated and compiled. */
async function run(folder, { units = UNITS, program = fn('main', 'outer'), version = '1', ...parts } = {}) {
  const [translated, compiled] = [[], []];
  const compile = (sources, options) => {
    translated.push(...sources.map(({ name }) => name).filter((name) => name !== 'main.ir'));
    return irText.compile(sources, options);
  };
  const { artifact } = await build([file('main.ir', program)], {
    target: recordingTarget({ library: libraryOf(units), ...parts }),
    frontends: [{ ...irText, version, compile }],
    cache: diskCache(folder),
    onProgress: (stage) => compiled.push(...(stage.startsWith('compiling') ? stage.match(/\w+\.ir/) : [])),
  });
  return { result: resultOf(artifact), translated, compiled };
}

describe('a library', () => {
  it('is compiled only as far as programs use it, and only once', async () => {
    const folder = newFolder();
    expect(await run(folder)).toEqual({
      result: 7,
      translated: Object.keys(UNITS),
      compiled: ['outer.ir', 'inner.ir'],
    });
    expect(await run(folder)).toEqual({ result: 7, translated: [], compiled: [] });
    expect(await run(folder, { program: fn('main', 'unused') })).toEqual({
      result: 8,
      translated: ['unused.ir'],
      compiled: ['unused.ir'],
    });
  });

  it("gives way to a program's own definition", async () => {
    expect((await run(newFolder(), { program: fn('main', 'outer') + fn('inner', 5) })).result).toBe(5);
  });

  it('is whole for a linker that cannot ask for single members', async () => {
    const archive = (members) => new TextEncoder().encode(members.map(({ name }) => name).join());
    const target = recordingTarget({ library: libraryOf(UNITS) }, { archive });
    await build([file('main.ir', fn('main', 'outer'))], { target, frontends: [irText] });
    expect(target.given).toHaveLength(1);
    expect(new TextDecoder().decode(target.linked[0].at(-1).bytes)).toBe('outer.o,inner.o,unused.o');
  });
});

it('builds with a precompiled library and no front end for it, unless the library has changed', async () => {
  const target = recordingTarget({ library: libraryOf(UNITS) });
  const shipped = await precompileLibrary(target, [irText]);
  const make = (parts) =>
    build([parseModule(`callframe-ir 1\n${fn('main', 'outer')}`)], {
      target: { ...target, precompiled: async () => shipped, ...parts },
      frontends: [],
    });
  expect(resultOf((await make()).artifact)).toBe(7);
  await expect(make({ library: libraryOf({ ...UNITS, 'inner.ir': fn('inner', 70) }) })).rejects.toThrow(
    'needs a front end',
  );
});

it('takes a precompiled library without a key only for the version that made it', async () => {
  const target = recordingTarget({ library: libraryOf(UNITS) });
  const { bytes } = await precompileLibrary(target, [irText]);
  const make = (parts) =>
    build([parseModule(`callframe-ir 1\n${fn('main', 'outer')}`)], {
      target: { ...target, precompiled: async () => ({ bytes }), ...parts },
      frontends: [],
    });
  expect(resultOf((await make()).artifact)).toBe(7);
  await expect(make({ version: 'later' })).rejects.toThrow('needs a front end');
});

describe('the cache', () => {
  it('keeps libraries with different text apart, under one name and version', async () => {
    const folder = newFolder();
    const changed = { units: { ...UNITS, 'inner.ir': fn('inner', 70) } };
    const results = [await run(folder, changed), await run(folder), await run(folder, changed)];
    expect(results.map(({ result }) => result)).toEqual([70, 7, 70]);
  });

  it.each([[{ version: '2' }], [{ goal: 'size' }]])('is not used after the change %j', async (change) => {
    const folder = newFolder();
    await run(folder);
    expect((await run(folder, change)).compiled).toHaveLength(2);
  });

  it.each([
    ['emptied', () => ''],
    ['cut short', (bytes) => bytes.subarray(0, -5)],
    ['changed', (bytes) => Buffer.from(bytes.toString('latin1').replace(/7\n|outer/, '9\n'), 'latin1')],
    ['swapped', (_, other) => other],
  ])('makes entries again that were %s', async (_, damage) => {
    const folder = newFolder();
    await run(folder);
    const paths = readdirSync(folder).map((name) => join(folder, name));
    const contents = paths.map((path) => readFileSync(path));
    for (const [index, path] of paths.entries()) writeFileSync(path, damage(contents[index], contents.at(index - 1)));
    expect((await run(folder)).result).toBe(7);
    expect((await run(folder)).translated).toEqual([]);
  });

  it('is done without if it cannot be written', async () => {
    const blocker = join(newFolder(), 'file');
    writeFileSync(blocker, '');
    expect((await run(join(blocker, 'cache'))).result).toBe(7);
  });
});

it('checks an import against a library of machine code', async () => {
  const target = recordingTarget({ library: libraryOf(UNITS) }, { archive: () => new Uint8Array() });
  const program =
    'import @inner(i64) -> i32\nfunction @main() -> i32 {\n  %result: i32 = call @inner(1)\n  return %result\n}\n';
  await expect(build([file('main.ir', program)], { target, frontends: [irText] })).rejects.toThrow(
    "'inner' is imported as",
  );
});
