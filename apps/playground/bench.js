// Measures how quickly the built playground answers, and how much memory it takes. docs/playground.md has the method.
import { execSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { chromium } from 'playwright-core';

const PRINTING = '#include <stdio.h>\nint main(void) { int n = 0; while (1) printf("line %d\\n", n++); }';
const OVERFLOW = 'int down(int n) {\n    return down(n + 1) + 1;\n}\nint main(void) { return down(0); }';
const SECONDS_OF_PRINTING = 20;

const server = spawn(process.execPath, [
  fileURLToPath(new URL('../cli/dist/cli.js', import.meta.url)),
  'playground',
  '--port',
  '0',
]);
const [address] = /http:\S+/.exec(await once(server.stdout, 'data'));
const browser = await chromium.launch({ executablePath: execSync('command -v chromium').toString().trim() });
const system = await browser.newBrowserCDPSession();

function print(what, value, unit, bound) {
  const verdict = bound === undefined ? '' : value <= bound ? `  within ${bound}` : `  OVER ${bound}`;
  console.log(`${what.padEnd(58)}${`${Math.round(value)}`.padStart(6)} ${unit}${verdict}`);
  if (value > bound) process.exitCode = 1;
}

/** The most that the tab's process, which holds the worker too, has had in memory. */
async function peakMegabytes() {
  const { processInfo } = await system.send('SystemInfo.getProcessInfo');
  const peakOf = ({ id }) => Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${id}/status`, 'utf8'))[1]) / 1024;
  return Math.max(...processInfo.filter(({ type }) => type === 'renderer').map(peakOf));
}

/**
 * Runs in the page. It notes the longest time for which the page's thread was held, and the times of a first visit: when
 * it shows the program stopped, when it shows the result of a step asked for at that moment, and when all is built.
 */
function watchPage() {
  let last = performance.now();
  let firstStatus;
  globalThis.longestStall = 0;
  globalThis.visit = {};
  setInterval(() => {
    globalThis.longestStall = Math.max(globalThis.longestStall, performance.now() - last);
    last = performance.now();
    const status = document.querySelector('.cm-line.current') && document.querySelector('.status').textContent;
    if (status && !firstStatus) {
      [firstStatus, globalThis.visit.shown] = [status, last];
      document.querySelector('[aria-label="Next line"]').click();
    }
    if (status && status !== firstStatus) globalThis.visit.stepped ??= last;
    if (globalThis.visit.stepped && document.body.ariaBusy === 'false') globalThis.visit.whole ??= last;
  }, 5);
}

/** Clicks a button, and gives the milliseconds until the page shows progress or the result, and until the result. */
function timeClick(page, name) {
  return page.getByRole('button', { name, exact: true }).evaluate(async (button) => {
    const start = performance.now();
    let answered;
    button.click();
    do {
      await new Promise((resume) => setTimeout(resume, 2));
      if (document.querySelector('#progress')) answered ??= performance.now() - start;
    } while (document.body.ariaBusy === 'true');
    const done = performance.now() - start;
    return { answered: answered ?? done, done };
  });
}

/** The processor time of the tab's process, on all its threads. Other work on the machine hardly changes it. */
async function processorMilliseconds() {
  const { processInfo } = await system.send('SystemInfo.getProcessInfo');
  return 1000 * Math.max(...processInfo.filter(({ type }) => type === 'renderer').map(({ cpuTime }) => cpuTime));
}

async function inNewTab(source, measure) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 720 } });
  const page = await context.newPage();
  const idle = () => page.waitForSelector('body[aria-busy=false]', { timeout: 300_000 });
  await page.addInitScript(watchPage);
  await page.goto(address);
  await page.waitForFunction(() => globalThis.visit.whole, undefined, { polling: 200, timeout: 300_000 });
  if (source) {
    await page.locator('.cm-content').fill(source);
    await idle();
    await page.evaluate(() => Object.assign(globalThis, { longestStall: 0 }).longestStall);
  }
  const result = await measure(page, idle);
  await context.close();
  return result;
}

async function printLoad(page, name) {
  print(`${name}: longest stall of the page`, await page.evaluate(() => globalThis.longestStall), 'ms', 200);
  print(`${name}: peak memory`, await peakMegabytes(), 'MB', 500);
}

try {
  const visits = [];
  for (let count = 0; count < 3; count++)
    visits.push(
      await inNewTab(undefined, async (page) => ({
        ...(await page.evaluate(() => globalThis.visit)),
        processor: await processorMilliseconds(),
      })),
    );
  const median = (key) => visits.map((visit) => visit[key]).sort((first, second) => first - second)[1];
  print('first visit: a steppable program, median of 3', median('shown'), 'ms', 2000);
  print('first visit: the first step done', median('stepped'), 'ms');
  print('first visit: all four targets in step', median('whole'), 'ms');
  print('first visit: processor time', median('processor'), 'ms');

  await inNewTab(PRINTING, async (page) => {
    const pauses = [];
    for (let count = 0; count < 4; count++) {
      await page.getByRole('button', { name: 'Run', exact: true }).click();
      await sleep((1000 * SECONDS_OF_PRINTING) / 4);
      pauses.push((await timeClick(page, 'Pause')).done);
    }
    print('endless printing: Pause, worst of 4', Math.max(...pauses), 'ms', 200);
    print('endless printing: a line back, done', (await timeClick(page, 'Back one line')).done, 'ms');
    await printLoad(page, 'endless printing');
  });

  await inNewTab(OVERFLOW, async (page) => {
    await timeClick(page, 'Run');
    const steps = [];
    for (const stride of ['instruction', 'line', 'call or return'])
      for (let count = 0; count < 2; count++) steps.push(await timeClick(page, `Back one ${stride}`));
    print(
      'stack overflow: a step back, answered, worst of 6',
      Math.max(...steps.map((each) => each.answered)),
      'ms',
      200,
    );
    print('stack overflow: a step back, done, worst of 6', Math.max(...steps.map((each) => each.done)), 'ms');
    await printLoad(page, 'stack overflow');
  });
} finally {
  await browser.close();
  server.kill();
}
