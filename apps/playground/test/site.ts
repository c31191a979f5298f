import { execSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { deflateSync } from 'fflate';
import { chromium } from 'playwright-core';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { inRepository } from '#support';

export const TARGETS = ['x86-64', 'x86-32', 'jvm', 'hack'];

export const COUNTING = `#include <stdio.h>
int twice(int n) {
    int result = n + n;
    return result;
}
int main(void) {
    for (int i = 1; i <= 3; i++)
        printf("%d\\n", twice(i));
}`;

/** Made by the first release. Every later one must open it. */
export const LINK_OF_VERSION_1 =
  '#v1=LU7bSsQwFPyVw8jKLsR9WEElij9i-hCbs3qwOylNtiyU_ruk-jY3ZmbB2QYt8B8LGC8Kj6Kz8tjDoeqtwuPO2A_XpPJWarJ8_H4PNFa5RON-zpYOsgSKiDSVr3-49JHnfcAuBTi55-FfHydjbca2I1Zkl0JgC22ZNRBr5_A5afwZs7G2d51DjdOXbgS3l6eHxxM6h0FnHeBPDn3mrKyWWeCX1cE4Xtv951b4Cw';

export const programPath = (name) => execSync(`command -v ${name}`).toString().trim();

export async function serve() {
  const server = spawn(process.execPath, [inRepository('apps/cli/dist/cli.js'), 'playground', '--port', '0']);
  const [address] = /http:\S+/.exec(await once(server.stdout, 'data'));
  return { address, stop: () => server.kill() };
}

/** A share link of a project with one file. */
export function linkTo(name, text, targets, lines = []) {
  const breakpoints = lines.map((line) => ({ file: name, line }));
  const project = { files: [{ name, text }], targets, level: 0, conventions: {}, input: '', breakpoints };
  return `#v1=${Buffer.from(deflateSync(Buffer.from(JSON.stringify(project)))).toString('base64url')}`;
}

/** What a user does in one tab. */
export class Tab {
  constructor(page, address) {
    Object.assign(this, { page, address });
  }

  // Waiting for a selector would look only twice a second.
  idle = () => this.page.waitForFunction(() => document.body?.ariaBusy === 'false', undefined, { polling: 10 });
  pane = (target) => this.page.getByRole('region', { name: target, exact: true });
  button = (name) => this.page.getByRole('button', { name, exact: true });
  textOf = (target, selector) => this.pane(target).locator(selector).innerText();
  source = () => this.page.locator('.cm-content').innerText();
  currentLine = () => this.page.locator('.cm-line.current').innerText();
  slot = (target, name) =>
    this.pane(target)
      .locator('.slot', { has: this.page.getByText(name, { exact: true }) })
      .last();
  valueOf = (target, name) => this.slot(target, name).locator('.value').innerText();

  async press(name, times = 1) {
    for (let count = 0; count < times; count++) {
      await this.button(name).click();
      await this.idle();
    }
  }

  async choose(label) {
    await this.page.getByLabel('Project', { exact: true }).selectOption({ label });
    await this.idle();
  }

  /** Replaces the text, and does not wait for the build. */
  async type(text) {
    await this.page.locator('.cm-content').click();
    await this.page.keyboard.press('Control+a');
    await this.page.keyboard.insertText(text);
  }

  /** Follows a link without loading the page again, which keeps the compilers warm. */
  async open(...project) {
    await this.page.evaluate(
      (hash) =>
        new Promise((done) => {
          history.replaceState(undefined, '', location.pathname);
          addEventListener('hashchange', () => setTimeout(done), { once: true });
          location.hash = hash;
        }),
      linkTo(...project),
    );
    await this.idle();
  }

  async visit(fragment = '') {
    await this.page.goto('about:blank');
    await this.page.goto(this.address + fragment);
    await this.page.waitForSelector('.cm-content');
  }

  async download(action) {
    const saved = this.page.waitForEvent('download');
    await action();
    return saved;
  }
}

/** Gives a suite a tab in Chromium, and fails a test in which the page throws. */
export function useChromium(firstFragment) {
  const tab = new Tab();
  const errors = [];
  let [site, browser] = [];
  beforeAll(async () => {
    site = await serve();
    browser = await chromium.launch({ executablePath: programPath('chromium') });
    const context = await browser.newContext({ viewport: { width: 1280, height: 720 } });
    context.setDefaultTimeout(120_000);
    context.on('weberror', (error) => errors.push(error.error()));
    Object.assign(tab, { page: await context.newPage(), address: site.address });
    await tab.visit(firstFragment);
    await tab.idle();
  });
  afterEach(() => expect(errors.splice(0)).toEqual([]));
  afterAll(async () => {
    await browser?.close();
    site?.stop();
  });
  return tab;
}
