import { readFileSync } from 'node:fs';
import axe from 'axe-core';
import { expect, it } from 'vitest';
import { describeWith } from '#support';
import { COUNTING, linkTo, TARGETS, useChromium } from './site.ts';

const DATA = `#include <stdlib.h>
struct node { int value; struct node *next; };
int counter = 5;
int main(void) {
    static int calls = 7;
    int a_rather_long_name_for_a_row_of_the_stack[12] = {[11] = 99};
    struct node *list = malloc(sizeof *list);
    *list = (struct node){42, 0};
    return counter + calls;
}`;
const OVERFLOW = 'int down(int n) {\n    return down(n + 1) + 1;\n}\nint main(void) { return down(0); }';

describeWith(['chromium'], 'the playground', () => {
  const tab = useChromium(linkTo('a.c', COUNTING, TARGETS));
  const valuesOf = (name, targets = TARGETS) => Promise.all(targets.map((target) => tab.valueOf(target, name)));
  const cutOff = () =>
    tab.page.$$eval('.slot, .status, .output', (all) =>
      all.filter((each) => each.scrollWidth > each.clientWidth).map((each) => each.textContent),
    );

  it('steps forwards and backwards, with the targets in step', async () => {
    await tab.press('Next call or return');
    await tab.press('Next line', 2);
    expect(await tab.currentLine()).toContain('return result;');
    expect(await valuesOf('result')).toEqual(['2', '2', '2', '2']);
    const before = await tab.textOf('x86-64', '.status');
    await tab.press('Next instruction');
    expect(await tab.textOf('x86-64', '.status')).not.toBe(before);
    await tab.press('Back one instruction');
    expect(await tab.textOf('x86-64', '.status')).toBe(before);
    await tab.press('Back one line');
    expect(await tab.currentLine()).toContain('int result = n + n;');
  });

  it('meets at a breakpoint after a step by instruction, in both directions', async () => {
    await tab.page.locator('.cm-lineNumbers').getByText('4', { exact: true }).click();
    await tab.press('Run', 2);
    await tab.press('Next instruction');
    await tab.press('Back to breakpoint');
    expect(await valuesOf('result')).toEqual(['4', '4', '4', '4']);
    expect(await tab.textOf('hack', '.output')).toBe('2\n');
    await tab.press('Back one instruction');
    await tab.press('Run');
    expect(await valuesOf('result')).toEqual(['4', '4', '4', '4']);
  });

  it('offers the phases of the current call, and their picture', async () => {
    const before = await tab.textOf('x86-32', '.status');
    await tab.press('Phases of the call on x86-32');
    const phases = await tab.page.getByRole('dialog').getByRole('listitem').allInnerTexts();
    expect(phases).toHaveLength(6);
    expect(phases[0]).toMatch(/^arguments placed\. \w/i);
    const saved = await tab.download(() => tab.button('Download SVG').click());
    expect(readFileSync(await saved.path(), 'utf8')).toMatch(/<svg[\s\S]*twice/);
    await tab.press('Close');
    expect(await tab.textOf('x86-32', '.status')).toBe(before);
  });

  it('has text that meets WCAG AA in both themes', async () => {
    await tab.page.evaluate(axe.source);
    for (const colorScheme of ['dark', 'light']) {
      await tab.page.emulateMedia({ colorScheme });
      const { violations } = await tab.page.evaluate(() => globalThis.axe.run({ runOnly: ['color-contrast'] }));
      expect(violations.flatMap(({ nodes }) => nodes.map(({ html, any }) => `${html} ${any[0].message}`))).toEqual([]);
    }
  });

  it('resizes and folds its parts', async () => {
    const stack = () => tab.pane('jvm').locator('.stack').boundingBox();
    const before = await stack();
    const { x, y } = await tab.pane('jvm').getByLabel('Size of code').boundingBox();
    await tab.page.mouse.move(x + 50, y);
    await tab.page.mouse.down();
    await tab.page.mouse.move(x + 50, y - 60);
    await tab.page.mouse.up();
    expect((await stack()).height - before.height).toBeCloseTo(60, -1);
    await tab.button('Fold x86-32').click();
    expect((await stack()).width).toBeGreaterThan(before.width);
    await tab.button('Fold x86-32').click();
  });

  it('pauses an endless printing loop, keeps the end of its output, and lets an edit win', async () => {
    await tab.type(
      '#include <stdio.h>\nint main(void) { for (long n = 0;; n++) printf("%ld........................\\n", n); }',
    );
    await tab.button('Run').click();
    await tab.pane('x86-64').getByText('earlier bytes').waitFor();
    await tab.press('Pause');
    const output = await tab.pane('x86-64').locator('.output').textContent();
    const numbers = output
      .split('\n')
      .slice(2, -1)
      .map((line) => Number.parseInt(line, 10));
    expect(output.length).toBeLessThan(40_000);
    expect(numbers).toEqual(numbers.map((_, index) => numbers[0] + index));
    await tab.button('Run').click();
    await tab.type(COUNTING);
    await tab.page.locator('.breakpoint').waitFor({ state: 'detached' });
    await tab.press('Run');
    for (const target of TARGETS) expect(await tab.textOf(target, '.output')).toBe('2\n4\n6\n');
  });

  it('runs when Run comes straight after Restart', async () => {
    await tab.page.evaluate(() => {
      for (const text of ['Restart', 'Run'])
        [...document.querySelectorAll('button')].find((each) => each.textContent === text).click();
    });
    await tab.idle();
    expect(await tab.textOf('hack', '.status')).toMatch(/^exit 0/);
  });

  it('shows the whole of a fault, and steps back from a stack overflow', async () => {
    await tab.open('a.c', OVERFLOW, TARGETS);
    await tab.press('Run');
    for (const target of TARGETS) expect(await tab.textOf(target, '.fault')).toMatch(/stack ?overflow/i);
    expect(await cutOff()).toEqual([]);
    await tab.press('Back one call or return', 2);
    const depth = Number(await tab.valueOf('x86-64', 'n'));
    await tab.press('Back one call or return');
    expect(Number(await tab.valueOf('x86-64', 'n'))).toBe(depth - 1);
    expect(await tab.textOf('hack', '.status')).toMatch(/another point/);
  });

  it('expands values in place, and shows globals, statics and the heap with an arrow into it', async () => {
    await tab.open('a.c', DATA, TARGETS, [9]);
    await tab.press('Run');
    expect([await valuesOf('counter'), await valuesOf('main::calls')]).toEqual([
      Array(4).fill('5'),
      Array(4).fill('7'),
    ]);
    await tab.slot('x86-64', 'a_rather_long_name_for_a_row_of_the_stack').getByRole('button').click();
    await tab.idle();
    expect(await valuesOf('[11]')).toEqual(Array(4).fill('99'));
    for (const target of TARGETS) expect(await tab.textOf(target, '.heap .value')).toMatch(/value: 42/);
    const ends = await tab
      .pane('jvm')
      .locator('svg path')
      .evaluateAll((paths) => paths.map((each) => each.getBoundingClientRect().bottom));
    const block = await tab.pane('jvm').locator('.heap').boundingBox();
    expect(ends.filter((end) => end > block.y && end < block.y + block.height)).toHaveLength(1);
    expect(await cutOff()).toEqual([]);
  });

  it('stops on a one-line loop and on a closing brace', async () => {
    await tab.open(
      'a.c',
      'int main(void) {\n    int sum = 0;\n    for (int i = 0; i < 2; i++) sum += 5;\n    return sum;\n}',
      ['x86-32'],
      [3, 5],
    );
    for (const sum of ['0', '5', '10', '10']) {
      await tab.press('Run');
      expect(await tab.valueOf('x86-32', 'sum')).toBe(sum);
    }
    expect(await tab.textOf('x86-32', '.code .current')).toBe('leave');
  });

  it('scrolls the editor to the current line while it has the focus', async () => {
    await tab.open(
      'a.c',
      `int far(void);\nint main(void) { return far(); }${'\n'.repeat(200)}int far(void) { return 1; }`,
      ['x86-32'],
    );
    await tab.page.locator('.cm-content').press('F9');
    await tab.idle();
    const { y } = await tab.page.locator('.cm-line.current', { hasText: 'return 1' }).boundingBox();
    expect(y).toBeLessThan(700);
  });

  it('locates an error as it is typed, and keeps markup as text', async () => {
    await tab.type('int main(void) {\n    return missing;\n}');
    await tab.page.locator('.cm-lintRange-error').waitFor();
    expect(await tab.page.locator('#problems').innerText()).toMatch(/:2:12: error: .*missing/);
    const markup = '<img src=x onerror=alert(1)><b id=planted>';
    await tab.type(`#include <stdio.h>\n#warning ${markup}\nint main(void) { char *text = "${markup}"; puts(text); }`);
    await tab.press('Run');
    await tab.press('Fold IR, pass by pass');
    expect(await tab.textOf('x86-32', '.output')).toBe(`${markup}\n`);
    expect(await tab.page.locator('#problems').innerText()).toContain(markup);
    await tab.page.getByRole('region', { name: 'IR', exact: true }).getByText('function @main').waitFor();
    expect(await tab.page.locator('img[src=x], #planted').count()).toBe(0);
    await tab.press('Fold IR, pass by pass');
  });

  it('echoes input, and downloads the program under its own name', async () => {
    await tab.choose('C: nested calls');
    await tab.button('Run').click();
    await tab.page.getByLabel('A line of standard input').fill('6 3');
    await tab.page.keyboard.press('Enter');
    await tab.pane('hack').getByText('6 choose 3 = 20').waitFor();
    expect(await tab.textOf('hack', '.output')).toMatch(/6 3\n.*6 choose 3/);
    const saved = await tab.download(() => tab.button('Download for x86-32').click());
    expect([saved.suggestedFilename(), readFileSync(await saved.path(), 'latin1').slice(0, 4)]).toEqual([
      'choose',
      '\x7fELF',
    ]);
  });

  it("offers a target's conventions and options, and keeps the focus", async () => {
    await tab.open('a.c', 'int twice(int n) { return n + n; }\nint main(void) { return twice(1); }', ['x86-32']);
    const convention = tab.page.getByLabel('Convention on x86-32');
    await convention.focus();
    await convention.selectOption('stdcall');
    await tab.idle();
    expect(await convention.evaluate((select) => select === document.activeElement)).toBe(true);
    const before = await tab.textOf('x86-32', '.code');
    expect(before).toMatch(/ret +(0x)?4/);
    await tab.press('Options');
    await tab.page.getByLabel('debug-frames').check();
    await tab.idle();
    expect((await tab.textOf('x86-32', '.code')).length).toBeGreaterThan(before.length);
    await tab.press('Output');
  });

  it('stops at a breakpoint in Jasmin', async () => {
    await tab.choose('Jasmin: power');
    await tab.page.locator('.cm-line', { hasText: 'imul' }).click();
    await tab.page.keyboard.press('F2');
    await tab.press('Run');
    expect([await tab.currentLine(), await tab.textOf('jvm', '.code .current')]).toEqual([
      expect.stringContaining('imul'),
      'imul',
    ]);
  });

  it('steps through VM code that has no function, and shows RAM[16]', async () => {
    await tab.open('Seven.vm', 'push constant 7\npush constant 8\nadd\npop static 0\npush static 0\npop local 0', [
      'hack',
    ]);
    expect(await tab.currentLine()).toBe('push constant 7');
    await tab.press('Next line', 3);
    expect(await tab.pane('hack').locator('.slot.operand .value').allInnerTexts()).toEqual(['15']);
    await tab.press('Run');
    expect(await tab.textOf('hack', '.status')).toMatch(/^exit/);
    expect(await tab.page.getByRole('region', { name: 'Memory' }).innerText()).toMatch(/RAM\[16\]\s+15\n/);
  });

  it("steps by F8 while Jack's screen has the focus, and plays the game", async () => {
    await tab.choose('Jack: snake');
    const screen = tab.pane('hack').locator('canvas');
    const first = await tab.currentLine();
    await screen.press('F8');
    await tab.idle();
    expect(await tab.currentLine()).not.toBe(first);
    for (const part of ['.code', '.stack'])
      expect((await tab.pane('hack').locator(part).boundingBox()).height).toBeGreaterThan(12 * 17);
    const picture = () => screen.evaluate((canvas) => canvas.toDataURL());
    const waiting = await picture();
    await tab.button('Run').click();
    await screen.press('ArrowUp', { delay: 300 });
    await tab.idle();
    expect(await tab.textOf('hack', '.status')).toMatch(/^exit/);
    expect(await picture()).not.toBe(waiting);
  });

  it('builds each of its examples and blank projects', async () => {
    for (const name of await tab.page
      .locator('optgroup[label=New] option, optgroup[label=Examples] option')
      .allInnerTexts()) {
      await tab.choose(name);
      expect(await tab.page.locator('#problems, #notice').allInnerTexts(), name).toEqual(['', '']);
      expect(await tab.page.locator('.status').first().innerText(), name).toMatch(/^in /);
    }
  });

  it('keeps its place when a Run that waits for other targets is paused', async () => {
    await tab.visit(linkTo('a.c', 'int main(void) {\n    int n = 1;\n    for (;;) n++;\n}', ['x86-32', 'hack']));
    await tab.page.locator('.cm-line.current').waitFor();
    await tab.button('Run').click();
    await tab.press('Pause');
    expect(await tab.page.locator('#notice').innerText()).toBe('');
    await tab.press('Next line');
    for (const target of ['x86-32', 'hack']) expect(await tab.textOf(target, '.status')).toMatch(/^in main/);
  });

  it('gives up a long compilation for Stop and for an edit', async () => {
    const macros = Array.from({ length: 24 }, (_, n) => `#define A${n + 1} A${n} A${n}\n`).join('');
    const slow = `#define A0\n${macros}int main(void) { A24 A24 A24 A24 }`;
    await tab.open('a.c', 'int main(void) { return 1; }', ['hack']);
    const compiling = () => tab.page.getByText('translating').waitFor();
    await tab.type(slow);
    await compiling();
    await tab.press('Stop');
    expect(await tab.page.locator('#notice').innerText()).toMatch(/was stopped/);
    await tab.button('Restart').click();
    await compiling();
    await tab.type('int main(void) { return 2; }');
    await tab.press('Run');
    expect(await tab.textOf('hack', '.status')).toMatch(/^exit 2/);
  });
});
