// Playwright drives only its own build of Firefox, so the stock browser is driven over WebDriver BiDi.
import { launch } from 'puppeteer-core';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { describeWith } from '#support';
import { COUNTING, LINK_OF_VERSION_1, linkTo, programPath, serve } from './site.ts';

describeWith(['firefox-esr'], 'the playground in Firefox', () => {
  let [site, browser, page] = [];
  const idle = () => page.waitForSelector('body[aria-busy=false]', { timeout: 120_000 });
  const textsOf = (selector) => page.$$eval(selector, (all) => all.map((each) => each.textContent));

  async function click(selector) {
    await page.click(selector);
    await idle();
  }

  beforeAll(async () => {
    site = await serve();
    const defaultViewport = { width: 1280, height: 720 };
    browser = await launch({
      browser: 'firefox',
      executablePath: programPath('firefox-esr'),
      defaultViewport,
      timeout: 120_000,
    });
    [page] = await browser.pages();
    page.setDefaultTimeout(120_000);
  });

  afterAll(async () => {
    await browser?.close();
    site?.stop();
  });

  it('runs to a breakpoint on four targets, and steps back', async () => {
    await page.goto(site.address + linkTo('a.c', COUNTING, ['x86-64', 'x86-32', 'jvm', 'hack'], [4]));
    // The first Run comes while the later targets are still being built.
    await page.waitForSelector('.cm-line.current');
    for (let visit = 0; visit < 3; visit++) await click('#run');
    expect(await textsOf('.output')).toEqual(Array(4).fill('2\n4\n'));
    await click('[aria-label="Back one line"]');
    expect(await textsOf('.cm-line.current')).toEqual(['    int result = n + n;']);
  });

  it('opens a link of version 1, pauses an endless loop, and keeps what was typed', async () => {
    await page.evaluate((hash) => location.assign(hash), LINK_OF_VERSION_1);
    await page.waitForFunction(() => document.querySelector('.cm-content').textContent.includes('seven'));
    await click('#run');
    expect(await textsOf('[aria-label="x86-32"] .output')).toEqual(['7\nseven is 7\n']);
    await page.click('.cm-content');
    await page.keyboard.down('Control');
    await page.keyboard.press('a');
    await page.keyboard.up('Control');
    await page.keyboard.type('int main() { for (;;); }');
    await page.click('#run');
    await page.waitForSelector('.moving');
    await click('#run');
    expect((await textsOf('.status'))[0]).toMatch(/^in main/);
    await page.reload();
    await page.waitForSelector('.cm-content');
    expect(await textsOf('.cm-content')).toEqual(['int main() { for (;;); }']);
  });
});
