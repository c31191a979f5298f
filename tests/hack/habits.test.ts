// What real Jack programs rely on under the official tools, and what a grader relies on.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { hack } from '@callframe/backend-hack';
import { build } from '@callframe/driver';
import { diskCache } from '@callframe/driver/node';
import { c } from '@callframe/frontend-c';
import { jack } from '@callframe/frontend-jack';
import { MemoryHost } from '@callframe/machine';
import { builtInTargets } from '@callframe/targets';
import { HackConsole } from '@callframe/targets/hack';
import { describe, expect, it } from 'vitest';
import { callframe, scratchDirectory } from '#support';

const STATICS = Array.from({ length: 240 }, (_, index) => `s${index}`);

/** It leaves its findings in the screen's last row, and draws the pixels 0 to 17 of the first. */
const MAIN = `class Main {
  static int ${STATICS.join(', ')};
  field int content;
  constructor Main new(int value) { let content = value; return this; }
  method int take() { do Memory.deAlloc(this); return content; }
  function void neverCalled() { do Memory.dealloc(0); do Math.max(1); do Ghost.walk(); return; }
  function void main() {
    var Main box; var Array nothing, row; var int ignored, x;
    ${STATICS.map((name, index) => `let ${name} = ${index};`).join(' ')}
    let ignored = nothing[0];
    let row = Array.new(3);
    let box = Main.new(7);
    do Memory.poke(24573, row[3] + 1);
    do Memory.poke(24574, box.take());
    while (x < 16) { do Screen.drawPixel(x, 0); let x = x + 1; }
    do Screen.drawRectangle(16, 0, 17, 0);
    do Output.moveCursor(5, 5); do Output.printInt(1);
    do Memory.poke(24575, s239);
    return;
  }
}`;
const SYS = `class Sys {
  function void init() { do Output.init(); do Screen.init(); do Memory.init(); do Main.main(); do Sys.halt(); return; }
  function void error(int code) { return; }
  function void halt() { while (true) {} return; }
}`;

it.each([
  ['hack', { emit: 'vm' }],
  ['hack', { level: 0 }],
  ['hack', { level: 2 }],
  ['jvm', { level: 0 }],
])('runs a program with the habits of real ones on %s with %j', async (name, options) => {
  const target = await builtInTargets.find((each) => each.name === name).load();
  const sources = Object.entries({ Main: MAIN, Sys: SYS }).map(([name, text]) => ({
    name: `${name}.jack`,
    bytes: Buffer.from(text),
  }));
  const { artifact, warnings } = await build(sources, { target, frontends: [jack, c], cache: diskCache(), ...options });
  expect(warnings.map(({ code }) => code)).toEqual(['unknown-subroutine', 'argument-count', 'unknown-class']);
  const devices = new HackConsole(target, new MemoryHost());
  const machine = await target.load(artifact, devices.options);
  expect(machine.run()).toEqual({ kind: 'exit', status: 0 });
  const screen = devices.screen(machine);
  expect([screen[0], screen[1], ...screen.slice(-3)]).toEqual([0xffff, 3, 1, 7, 239]);
});

it.each([{ emit: 'vm' }, { level: 0 }, { level: 2 }])(
  'compiles Jack for Hack without the driver, with %j',
  async (options) => {
    const source =
      'class Main { function void main() { do Screen.drawLine(0, 0, 17, 0); do Array.new(14000); return; } }';
    const { modules } = jack.compile([{ name: 'Main.jack', bytes: Buffer.from(source) }], { layout: hack.layout });
    const target = await builtInTargets.find(({ name }) => name === 'hack').load();
    const machine = await target.load(hack.compile(modules[0], options), { host: new MemoryHost() });
    expect(machine.run(1e7)).toEqual({ kind: 'exit', status: 0 });
    expect([...machine.readMemory(16384, 3)]).toEqual([0xffff, 3, 0]);
  },
);

describe('grading', () => {
  const cwd = scratchDirectory();
  const script = (load, step) =>
    `load ${load}, compare-to T.cmp, output-list RAM[8000]%D1.1.1; repeat 500 { ${step}; } output;`;
  const supplied = {
    'Add/Add.vm': 'push constant 8000\npop pointer 1\npush constant 7\npop that 0\n',
    'Add/Add.tst': script('Add.asm, set RAM[0] 256', 'ticktock'),
    'Add/AddVME.tst': script('Add.vm, set sp 256', 'vmstep'),
    'ArrayTest/Main.jack': 'class Main { function void main() { do Array.new(1); do Memory.poke(8000, 7); return; } }',
    'ArrayTest/ArrayTest.tst': script('', 'vmstep'),
    'Add/T.cmp': '|RAM|\n| 7 |\n',
    'ArrayTest/T.cmp': '|RAM|\n| 7 |\n',
  };
  const work = {
    'Add/Add.asm': '@7\nD=A\n@8000\nM=D\n',
    'ArrayTest/Array.jack': 'class Array { function Array new(int size) { return Memory.alloc(size); } }',
  };
  for (const [student, files] of Object.entries({ busy: { ...supplied, ...work }, idle: supplied })) {
    for (const [name, text] of Object.entries(files)) {
      mkdirSync(dirname(join(cwd, 'class', student, name)), { recursive: true });
      writeFileSync(join(cwd, 'class', student, name), text);
    }
  }

  it('passes only what was handed in, with totals for each student', () => {
    const { stdout, status } = callframe(['test', 'class'], { cwd });
    expect(stdout).toMatch(/busy: 2 passed, 1 skipped\n.*idle: 2 with errors, 1 skipped\n/);
    expect(stdout).toContain('(built from Array.jack, Main.jack)');
    expect(status).toBe(1);
  });

  it('builds the rest when it is asked to', () => {
    expect(callframe(['test', 'class/idle', '--build'], { cwd })).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/\n3 passed\n$/),
    });
  });
});
