import { cpSync, mkdtempSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { KeyScript, loadHack, loadHackVm } from '@callframe/emulator-hack';
import { Address } from '@callframe/isa-hack';
import { MemoryHost } from '@callframe/machine';
import { CALLFRAME, scratchFolder, succeed } from '../corpora/processes.ts';
import type { OfficialTools } from './official-tools.ts';

/** Where the course's files and tools are. Nothing is written there. */
export interface Course {
  readonly projects: string;
  readonly official: OfficialTools;
}

const scratch = scratchFolder();

/** A new folder with the content of the given ones. */
export function workingCopy(...folders: readonly string[]): string {
  const copy = mkdtempSync(join(scratch, 'work-'));
  for (const folder of folders) cpSync(folder, copy, { recursive: true });
  return copy;
}

export function callframe(...words: readonly string[]): string {
  return succeed([...CALLFRAME, ...words]).toString();
}

/** The folders in another that hold a Jack program. */
export function jackProgramsIn(parent: string): string[] {
  const folders = readdirSync(parent, { withFileTypes: true }).filter((entry) => entry.isDirectory());
  return folders.map(({ name }) => join(parent, name)).filter((folder) => readdirSync(folder).includes('Main.jack'));
}

/** Runs a `.hack` file or a folder of VM code in our emulator, until it ends or waits for a key. */
export function runOurs(path: string): { steps: number; screen: Uint16Array } {
  const screen = (): Uint16Array =>
    machine.readMemory(Address.screen, Address.keyboard - Address.screen) as Uint16Array;
  const keys = new KeyScript('');
  const options = { host: new MemoryHost(), keyboard: () => keys.read(screen) };
  const vmFile = (name: string) => ({ name, content: readFileSync(join(path, name)) });
  const machine = path.endsWith('.hack')
    ? loadHack(readFileSync(path), options)
    : loadHackVm(
        readdirSync(path)
          .filter((name) => name.endsWith('.vm'))
          .map(vmFile),
        options,
      );
  const stop = machine.run(1e10);
  if (stop.kind === 'fault' || stop.kind === 'budget') throw new Error(`${path} ends with ${JSON.stringify(stop)}`);
  return { steps: machine.steps, screen: screen() };
}

export function report(passed: boolean, title: string): void {
  console.log(`${passed ? 'ok  ' : 'FAIL'}  ${title}`);
  if (!passed) process.exitCode = 1;
}
