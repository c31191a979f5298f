import { execSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { chromium } from 'playwright-core';
import { afterAll, afterEach, beforeAll, expect, it } from 'vitest';
import { describeWith, inRepository } from '#support';

const COUNTING = `#include <stdio.h>
int twice(int n) {
    int result = n + n;
    return result;
}
int main(void) {
    for (int i = 1; i <= 3; i++)
        printf("%d\\n", twice(i));
}`;

/** Made by the first release. Every later one must open it. */
const LINK_OF_VERSION_1 =
  '#v1=LU7bSsQwFPyVw8jKLsR9WEElij9i-hCbs3qwOylNtiyU_ruk-jY3ZmbB2QYt8B8LGC8Kj6Kz8tjDoeqtwuPO2A_XpPJWarJ8_H4PNFa5RON-zpYOsgSKiDSVr3-49JHnfcAuBTi55-FfHydjbca2I1Zkl0JgC22ZNRBr5_A5afwZs7G2d51DjdOXbgS3l6eHxxM6h0FnHeBPDn3mrKyWWeCX1cE4Xtv951b4Cw';

describeWith(['chromium'], 'the playground', () => {
  let [server, browser, page, address] = [];
  const errors = [];

  const idle = () => page.waitForSelector('body[aria-busy=false]', { timeout: 120_000 });
  const pane = (target) => page.getByRole('region', { name: target, exact: true });
  const textOf = (target, selector) => pane(target).locator(selector).innerText();
  const currentLine = () => page.locator('.cm-line.current').innerText();
  const slotValue = (target, name) =>
    pane(target)
      .locator('.slot', { has: page.getByText(name, { exact: true }) })
      .last()
      .locator('.value')
      .innerText();

  async function press(name, times = 1) {
    for (let count = 0; count < times; count++) {
      await page.getByRole('button', { name, exact: true }).click();
      await idle();
    }
  }

  async function choose(example) {
    await page.getByLabel('Example').selectOption(example);
    await idle();
  }

  async function write(text) {
    await page.locator('.cm-content').click();
    await page.keyboard.press('Control+a');
    await page.keyboard.insertText(text);
    await idle();
  }

  async function visit(fragment) {
    await page.goto('about:blank');
    await page.goto(address + fragment);
    await idle();
  }

  beforeAll(async () => {
    server = spawn(process.execPath, [inRepository('apps/cli/dist/cli.js'), 'playground']);
    [address] = /http:\S+/.exec(await once(server.stdout, 'data'));
    browser = await chromium.launch({ executablePath: execSync('command -v chromium').toString().trim() });
    page = await browser.newPage({ viewport: { width: 1366, height: 768 } });
    page.on('pageerror', (error) => errors.push(error));
    await visit('');
  });

  afterEach(() => expect(errors.splice(0)).toEqual([]));

  afterAll(async () => {
    await browser?.close();
    server?.kill();
  });

  it('compiles what is typed, and runs it on all four targets', async () => {
    await write(COUNTING);
    await press('Run');
    for (const target of ['x86-64', 'x86-32', 'jvm', 'hack']) expect(await textOf(target, '.output')).toBe('2\n4\n6\n');
  });

  it('steps forwards and backwards, with the targets in step', async () => {
    await write(`${COUNTING}\n`);
    await press('Next call or return');
    await press('Next line', 2);
    expect(await currentLine()).toContain('return result;');
    for (const target of ['x86-64', 'x86-32', 'jvm', 'hack']) expect(await slotValue(target, 'result')).toBe('2');
    const before = await textOf('x86-64', '.status');
    await press('Next instruction');
    expect(await textOf('x86-64', '.status')).not.toBe(before);
    await press('Back one instruction');
    expect(await textOf('x86-64', '.status')).toBe(before);
    await press('Back one line');
    expect(await currentLine()).toContain('int result = n + n;');
  });

  it('stops at a breakpoint each time, and goes back to it', async () => {
    await write(COUNTING);
    await page.locator('.cm-lineNumbers').getByText('4', { exact: true }).click();
    await press('Run', 3);
    for (const target of ['x86-64', 'hack']) expect(await slotValue(target, 'result')).toBe('6');
    await press('Back to breakpoint');
    expect(await slotValue('x86-64', 'result')).toBe('4');
    expect(await textOf('x86-64', '.output')).toBe('2\n');
  });

  it('reopens a share link', async () => {
    await page.getByRole('button', { name: 'Share' }).click();
    await visit(new URL(page.url()).hash);
    expect(await page.locator('.cm-content').innerText()).toContain('twice(i)');
    await press('Run');
    expect(await slotValue('jvm', 'result')).toBe('2');
  });

  it('opens a link of version 1, and names what is wrong with a damaged one', async () => {
    await visit(LINK_OF_VERSION_1);
    await press('Run');
    expect(await textOf('x86-32', '.output')).toBe('seven is 7\n');
    await visit(LINK_OF_VERSION_1.slice(0, -20));
    expect(await page.locator('#notice').innerText()).toMatch(/damaged/);
  });

  it('builds each of its examples', async () => {
    for (const example of await page.getByLabel('Example').locator('option').allInnerTexts()) {
      await choose(example);
      expect(await page.locator('#problems').innerText(), example).toBe('');
    }
  });

  it('waits at the first instruction of a program that has no start-up code', async () => {
    await choose('Hack assembly: fill');
    expect(await textOf('hack', '.status')).toBe('in Fill.asm · step 0');
    await press('Next line');
    expect(await currentLine()).toContain('M=0');
    await visit('');
  });

  it('locates an error as it is typed', async () => {
    await write('int main(void) {\n    return missing;\n}');
    expect(await page.locator('#problems').innerText()).toMatch(/:2:12: error: .*missing/);
    await page.locator('.cm-lintRange-error').waitFor();
  });

  it('stays responsive in an endless loop', async () => {
    await write('int main(void) { for (;;); }');
    await page.getByRole('button', { name: 'Run', exact: true }).click();
    await press('Pause');
    await page.getByRole('button', { name: 'Run', exact: true }).click();
    await write('#include <stdio.h>\nint main(void) { puts("again"); }');
    await press('Run');
    expect(await textOf('x86-64', '.output')).toBe('again\n');
  });

  it('keeps markup as text', async () => {
    const markup = '<img src=x onerror=alert(1)><b id=planted>';
    await write(`#include <stdio.h>\n#warning ${markup}\nint main(void) { char *text = "${markup}"; puts(text); }`);
    await page.getByText('IR, pass by pass').click();
    await press('Run');
    expect(await textOf('hack', '.output')).toBe(`${markup}\n`);
    expect(await page.locator('#problems').innerText()).toContain(markup);
    await page.locator('#ir').getByText('function @main').waitFor();
    expect(await page.locator('img[src=x], #planted').count()).toBe(0);
  });

  it('takes console input, and downloads the program', async () => {
    await choose('C: nested calls');
    await page.getByRole('button', { name: 'Run', exact: true }).click();
    await page.getByLabel('A line of standard input').fill('6 3');
    await page.keyboard.press('Enter');
    await pane('x86-32').getByText('6 choose 3 = 20').waitFor();
    const saved = page.waitForEvent('download');
    await page.getByLabel('Download for x86-32').click();
    expect(readFileSync(await (await saved).path(), 'latin1').slice(0, 4)).toBe('\x7fELF');
  });

  it("offers a target's own options and conventions, and keeps them in a link", async () => {
    await choose('C: nested calls');
    await pane('x86-32').getByLabel('Convention on x86-32').selectOption('stdcall');
    await idle();
    expect(await textOf('x86-32', '.code')).toMatch(/ret +(0x)?[48]/);
    await pane('x86-32').getByRole('button', { name: 'Options' }).click();
    expect(await textOf('x86-32', '.settings')).toMatch(/^debug-frames\s*$/);
    const before = await textOf('x86-32', '.code');
    await pane('x86-32').getByLabel('debug-frames').check();
    await idle();
    const after = await textOf('x86-32', '.code');
    expect(await pane('x86-32').getByLabel('debug-frames').isVisible()).toBe(true);
    expect(after.length).toBeGreaterThan(before.length);
    await page.getByRole('button', { name: 'Share' }).click();
    await visit(new URL(page.url()).hash);
    expect(await textOf('x86-32', '.code')).toBe(after);
  });

  it('plays the Jack game', async () => {
    await choose('Jack: snake');
    const screen = pane('hack').locator('canvas');
    await page.getByRole('button', { name: 'Run', exact: true }).click();
    await screen.waitFor();
    const picture = () => screen.evaluate((canvas) => canvas.toDataURL());
    const waiting = await picture();
    await screen.press('ArrowUp', { delay: 300 });
    await idle();
    expect(await textOf('hack', '.status')).toMatch(/exit|end|halt/);
    expect(await picture()).not.toBe(waiting);
  });
});
