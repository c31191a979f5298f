import { readFileSync, writeFileSync } from 'node:fs';
import { basename, delimiter, dirname, join } from 'node:path';
import { succeed } from '../corpora/processes.ts';

/** An `output-list` holds at most twenty variables. */
const COLUMNS = 16;

/** nand2tetris's Java tools. */
export class OfficialTools {
  readonly operatingSystem: string;

  constructor(private readonly folder: string) {
    this.operatingSystem = join(folder, 'OS');
  }

  /** Writes a `.vm` file beside each `.jack` file of a folder. */
  compile(program: string): void {
    this.java('Hack.Compiler.JackCompiler', program);
  }

  /** Writes a `.hack` file beside an `.asm` file. */
  assemble(path: string): void {
    this.java('HackAssemblerMain', path);
  }

  /** Runs a script from `writeScript`, and gives the words that it put out. */
  run(script: string): Uint16Array {
    this.java(readFileSync(script, 'utf8').includes('vmstep') ? 'VMEmulatorMain' : 'CPUEmulatorMain', script);
    return wordsPutOutBy(script);
  }

  private java(main: string, path: string): void {
    const classPath = ['bin/classes', 'bin/lib/*'].join(delimiter);
    succeed(['java', '-Djava.awt.headless=true', '-cp', classPath, main, path], { cwd: this.folder });
  }
}

/** Writes a script that runs a `.hack` file or a folder of VM code for some steps, and then puts out a part of RAM. */
export function writeScript(program: string, steps: number, start: number, count: number): string {
  const isRom = program.endsWith('.hack');
  const lists = Array.from({ length: count / COLUMNS }, (_, row) => {
    const cells = Array.from({ length: COLUMNS }, (_, column) => `RAM[${start + row * COLUMNS + column}]%D1.6.1`);
    return `output-list ${cells.join(' ')}; output;\n`;
  });
  const script = join(isRom ? dirname(program) : program, 'Memory.tst');
  const run = `repeat ${steps} { ${isRom ? 'ticktock' : 'vmstep'}; }`;
  writeFileSync(script, `load ${isRom ? basename(program) : ''}, output-file Memory.out;\n${run}\n${lists.join('')}`);
  return script;
}

export function wordsPutOutBy(script: string): Uint16Array {
  const rows = readFileSync(script.replace(/tst$/, 'out'), 'utf8')
    .split('\n')
    .filter((row) => !row.includes('RAM'));
  return Uint16Array.from(rows.join('').match(/-?\d+/g) ?? [], Number);
}
