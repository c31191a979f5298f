// What can be told of a nand2tetris program from its files, without loading a compiler or an emulator.
import type { Target } from '@callframe/driver';
import type { NamedFile, Settings } from '@callframe/ir';
import { CONSOLE_DEVICE } from '@callframe/isa-hack';

/** Heads each `.vm` file that holds a class of the OS, and tells it from a program's own files. */
export const OS_FILE_COMMENT = "From Callframe's Jack OS.";

export function isOsFile(bytes: Uint8Array): boolean {
  return new TextDecoder().decode(bytes).startsWith(`// ${OS_FILE_COMMENT}`);
}

/**
 * Which of a folder's files are its program: the `.jack` files, and the `.vm` files that are not an earlier build's
 * output from them.
 */
export function programInFolder(files: readonly NamedFile[]): NamedFile[] {
  const sources = new Set(files.map(({ name }) => name).filter((name) => name.endsWith('.jack')));
  const isOutput = ({ name, bytes }: NamedFile): boolean =>
    sources.has(name.replace(/vm$/, 'jack')) || (sources.size > 0 && isOsFile(bytes));
  return files.filter((file) => sources.has(file.name) || (file.name.endsWith('.vm') && !isOutput(file)));
}

/** Whether a target's own machine has Hack's screen and keyboard. */
export function hasConsole({ backend }: Target): boolean {
  return backend.layout.devices?.includes(CONSOLE_DEVICE) === true;
}

/** Whether a program is written for Hack's screen and keyboard rather than for streams, whatever its target. */
export function needsConsole(
  inputs: readonly Pick<NamedFile, 'name'>[],
  target: Target,
  settings: Settings = {},
): boolean {
  const endings = hasConsole(target) ? ['.jack', ...target.backend.inputs] : ['.jack'];
  const isAsked = hasConsole(target) && settings.console === 'screen';
  return isAsked || inputs.some(({ name }) => endings.some((ending) => name.endsWith(ending)));
}

/**
 * The output in which to watch a program's calls: the target's virtual code, unless the inputs are already below that.
 */
export function outputForFrames(
  inputs: readonly Pick<NamedFile, 'name'>[],
  { virtualCode }: Target,
): string | undefined {
  return inputs.some(({ name }) => /\.(asm|hack)$/.test(name)) ? undefined : virtualCode;
}
