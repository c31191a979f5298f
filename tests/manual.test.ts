import { existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { describeWith, execute, inRepository, scratchDirectory } from '#support';
import { blocksOf, PAGES } from './support/manual.ts';

/** It stands for a clone's top folder, with `callframe` on the path. */
const cwd = scratchDirectory();
for (const folder of ['docs', 'examples']) symlinkSync(inRepository(folder), join(cwd, folder), 'junction');
symlinkSync(inRepository('tests/node_modules'), join(cwd, 'node_modules'), 'junction');
mkdirSync(join(cwd, 'bin'));
const launcher = `#!/bin/sh\nexec '${process.execPath}' '${inRepository('apps/cli/dist/cli.js')}' "$@"\n`;
writeFileSync(join(cwd, 'bin/callframe'), launcher, { mode: 0o755 });
const env = { ...process.env, PATH: `${join(cwd, 'bin')}${delimiter}${process.env.PATH}` };

describe.each(PAGES)('%s', (page) => {
  it('links to files that exist', () => {
    const links = [...readFileSync(inRepository(page), 'utf8').matchAll(/\]\(([^)#:]+)[)#]/g)].map(([, path]) => path);
    expect(links.filter((path) => !existsSync(inRepository(join(dirname(page), path))))).toEqual([]);
  });

  for (const [index, code] of blocksOf(page, 'js').entries()) {
    // A comment after `console.log` is part of what that prints, up to any semicolon.
    it(`runs example ${index + 1}`, () => {
      writeFileSync(join(cwd, 'example.mjs'), code);
      const { status, stdout, stderr } = execute(process.execPath, ['example.mjs'], { cwd });
      expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
      for (const [, promised] of code.matchAll(/console\.log.*; \/\/ ([^;\n]+)/g)) expect(stdout).toContain(promised);
    });
  }

  // The commands that start with `npm` build the workspace, and would start these tests or a long corpus.
  for (const script of blocksOf(page, 'sh').filter((each) => !/^npm /m.test(each))) {
    describeWith(/^java /m.test(script) ? ['sh', 'javac'] : ['sh'], script.split('\n')[0], () => {
      it('runs', () => {
        const { status, stderr } = execute('sh', ['-ec', script], { cwd, env });
        expect(status, stderr).toBe(0);
      });
    });
  }
});
