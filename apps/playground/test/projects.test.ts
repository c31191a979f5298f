import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { strFromU8, unzipSync } from 'fflate';
import { expect, it } from 'vitest';
import { describeWith, scratchDirectory } from '#support';
import { LINK_OF_VERSION_1, linkTo, Tab, useChromium } from './site.ts';

/** As the first release with storage wrote it. Every later one must open it. */
const STORED_IN_VERSION_1 =
  '{"id":"old","name":"Homework","project":{"files":[{"name":"A.vm","text":"push constant 41\\n"}],"targets":["hack"],"level":0,"conventions":{},"input":"","breakpoints":[]},"removed":[],"revision":"r","version":1}';

describeWith(['chromium'], "the playground's projects", () => {
  const tab = useChromium(linkTo('A.vm', 'push constant 1', ['hack']));
  const fromMenu = async (item) => {
    await tab.button('File ▾').click();
    await tab.button(item).click();
  };
  const enter = async (text) => {
    await tab.page.keyboard.insertText(text);
    await tab.page.keyboard.press('Enter');
  };

  it('keeps text and settings over a reload and over going back, even after Share', async () => {
    await tab.type('push constant 2');
    await tab.button('Share').click();
    const link = new URL(tab.page.url()).hash;
    await tab.type('push constant 3');
    await tab.button('Light / dark').click();
    // A browser may reload the address that it knew just before the edit.
    await tab.page.evaluate((hash) => history.replaceState(undefined, '', hash), link);
    await tab.page.reload();
    expect(await tab.source()).toBe('push constant 3');
    expect(await tab.page.evaluate(() => document.documentElement.style.colorScheme)).toBe('dark');
    await tab.type('push constant 4');
    await tab.page.goto('about:blank');
    await tab.page.goBack();
    expect(await tab.source()).toBe('push constant 4');
    await tab.visit(link);
    expect(await tab.source()).toBe('push constant 2');
    await tab.choose('My link');
    expect(await tab.source()).toBe('push constant 4');
  });

  it('keeps the text when an arrow key chooses something else', async () => {
    await tab.choose('Blank VM code');
    await tab.type('push constant 5');
    await tab.page.getByLabel('Project', { exact: true }).press('ArrowDown');
    expect(await tab.source()).not.toBe('push constant 5');
    await tab.choose('My VM code');
    expect(await tab.source()).toBe('push constant 5');
  });

  it('shares a project between two tabs, and keeps both versions if they cross', async () => {
    const other = new Tab(await tab.page.context().newPage(), tab.address);
    await other.visit();
    await other.type('push constant 6');
    await tab.page.locator('.cm-content').getByText('6').waitFor();
    await other.page.close();
    // A tab is not told of its own writes, so this one stands for a save whose news is still on its way.
    await tab.page.evaluate(() => {
      const key = `callframe/project/${sessionStorage.getItem('callframe/open')}`;
      localStorage[key] = JSON.stringify({
        ...JSON.parse(localStorage[key].replace('constant 6', 'constant 7')),
        revision: 'later',
      });
    });
    await tab.type('push constant 8');
    await tab.page.reload();
    expect(await tab.source()).toBe('push constant 8');
    await tab.choose('My VM code');
    expect(await tab.source()).toBe('push constant 7');
  });

  it('renames files and projects, and undoes removing them', async () => {
    await tab.button('New file').click();
    await enter('Extra.VM');
    await tab.type('function Extra.f 0');
    await tab.button('Rename Extra.vm').click();
    await enter('More.vm');
    await tab.button('Remove More.vm').click();
    await tab.button('Undo').click();
    expect(await tab.source()).toBe('function Extra.f 0');
    await tab.button('Remove More.vm').click();
    await fromMenu('Rename the project');
    await enter('Week 7');
    await fromMenu('Delete the project');
    await tab.page.reload();
    await tab.choose('Week 7');
    await fromMenu('Bring back More.vm');
    expect(await tab.source()).toBe('function Extra.f 0');
  });

  it('opens a folder as it is saved on Windows, and saves a zip', async () => {
    const folder = `${scratchDirectory()}/Seven Up`;
    mkdirSync(folder);
    writeFileSync(`${folder}/Main.JACK`, '\ufeffclass Main { // é\r\n function void main() { return; }\r\n}\r\n');
    for (const name of ['Main.vm', 'Main.tst']) writeFileSync(`${folder}/${name}`, 'stale');
    const chooser = tab.page.waitForEvent('filechooser');
    await fromMenu('Open a folder…');
    await (await chooser).setFiles(folder);
    await tab.button('Main.jack').waitFor();
    await tab.idle();
    expect(await tab.textOf('hack', '.status')).toMatch(/^in Main.main/);
    const saved = await tab.download(() => fromMenu('Save as a zip'));
    const files = unzipSync(readFileSync(await saved.path()));
    expect([saved.suggestedFilename(), Object.keys(files)]).toEqual(['Seven Up.zip', ['Main.jack']]);
    expect(strFromU8(files['Main.jack'])).toMatch(/^class Main { \/\/ é\n/);
  });

  it('opens what version 1 stored, leaves a later version alone, and warns if storage is full', async () => {
    await tab.page.evaluate((stored) => {
      localStorage['callframe/project/old'] = stored;
      localStorage['callframe/project/new'] = '{"version":99}';
    }, STORED_IN_VERSION_1);
    await tab.page.reload();
    await tab.choose('Homework');
    expect(await tab.source()).toContain('push constant 41');
    await tab.page.evaluate(() => {
      Storage.prototype.setItem = () => {
        throw new DOMException('full', 'QuotaExceededError');
      };
    });
    await tab.type('push constant 42');
    expect(await tab.page.locator('#notice').innerText()).toMatch(/will not store/);
    expect(await tab.page.evaluate(() => localStorage['callframe/project/new'])).toBe('{"version":99}');
    tab.page.once('dialog', (dialog) => dialog.accept());
  });

  it('opens a link of version 1, and names what is wrong with a damaged one', async () => {
    await tab.visit(LINK_OF_VERSION_1);
    await tab.press('Run');
    expect(await tab.textOf('x86-32', '.output')).toBe('7\nseven is 7\n');
    await tab.visit(LINK_OF_VERSION_1.slice(0, -20));
    expect(await tab.page.locator('#notice').innerText()).toMatch(/damaged/);
  });
});
