import { execSync } from 'node:child_process';
import { buildSync } from 'esbuild';
import { chromium } from 'playwright-core';
import { expect, it } from 'vitest';
import { describeWith, inRepository } from '#support';

describeWith(['chromium'], 'in a browser', () => {
  it('compiles a formula that calls back into JavaScript', async () => {
    const entryPoints = [inRepository('examples/formula/formula.js')];
    const [bundle] = buildSync({ entryPoints, bundle: true, write: false, globalName: 'example' }).outputFiles;
    const browser = await chromium.launch({ executablePath: execSync('command -v chromium').toString().trim() });
    try {
      const page = await browser.newPage();
      await page.addScriptTag({ content: bundle.text });
      const seen = await page.evaluate(async () => {
        const asked = [];
        const price = (x) => asked.push(x) && 10 * x;
        const formula = await globalThis.example.compileFormula('(price(x + 1) - 2) / sqrt(x)', {
          price,
          sqrt: Math.sqrt,
        });
        return { value: formula(4), asked };
      });
      expect(seen).toEqual({ value: 24, asked: [5] });
    } finally {
      await browser.close();
    }
  });
});
