import { execSync } from 'node:child_process';
import { buildSync } from 'esbuild';
import { chromium } from 'playwright-core';
import { expect, it } from 'vitest';
import { describeWith, inRepository } from '#support';

function bundled(contents) {
  const stdin = { contents, resolveDir: inRepository('tests') };
  const options = { stdin, bundle: true, minify: true, platform: 'browser', globalName: 'bundle', write: false };
  return buildSync(options).outputFiles[0].text;
}

const X86 = "export * from '@callframe/ir'; export * from '@callframe/backend-x86-64';";
const SOURCE = 'callframe-ir 1\nfunction @main() -> i32 {\n return 42\n}';

// All of it can be reached from the backend's `compile` and `link`: the IR with its legaliser, the code generator, the
// assembler for inline assembly and listings, DWARF's writer and the linker. No emulator, front end or optimiser is in it.
it('bundles all of the IR and the x86-64 backend in under 680 KB', () => {
  expect(Buffer.byteLength(bundled(X86))).toBeLessThan(680_000);
});

describeWith(['chromium'], 'in a browser', () => {
  it('the x86-64 and WebAssembly backends make programs that run', async () => {
    const browser = await chromium.launch({ executablePath: execSync('command -v chromium').toString().trim() });
    const page = await browser.newPage();
    const others = ['emulator-x86-64', 'backend-wasm', 'machine'].map((name) => `export * from '@callframe/${name}';`);
    await page.addScriptTag({ content: bundled(X86 + others.join('')) });
    const stops = await page.evaluate(async (source) => {
      const { parseModule, x86_64, wasm, loadX86_64, loadWasi, MemoryHost } = globalThis.bundle;
      const [elf, module] = [x86_64, wasm].map((backend) => backend.compile(parseModule(source)).files[0].bytes);
      const options = { host: new MemoryHost() };
      return [loadX86_64(elf, options).run(), (await loadWasi(module, options)).run()];
    }, SOURCE);
    await browser.close();
    expect(stops).toEqual(Array(2).fill({ kind: 'exit', status: 42 }));
  });
});
