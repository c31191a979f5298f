// A Hack program runs on one of three systems: the Jack OS, the C library over the emulator's ports, or the C library
// over a stock machine's screen and keyboard.
import type { Library, Platform } from '@callframe/driver';
import { packedGlyphs } from '@callframe/frontend-jack';
import type { Module, Settings } from '@callframe/ir';
import { BOOT_EXPORT, BOOTSTRAP_FUNCTION } from '@callframe/isa-hack';
import { cLibrary, systems } from '@callframe/libc';

/** The C library of a stock machine, which prints in the font of the Jack OS. */
const screenLibrary = cLibrary({ ...systems['hack-screen'], files: { 'system/hack-screen/font.c': fontInC() } });

function fontInC(): string {
  const glyphs = packedGlyphs().map((words) => `{${words.join(', ')}}`);
  return `const unsigned __font[][3] = {${glyphs.join(', ')}};\n`;
}

/** As in the book, a program that defines `Sys.init` starts there and is its own operating system, whatever its language. */
export function platformFor(modules: readonly Module[], settings: Settings, usual: Library | undefined): Platform {
  const library = settings.console === 'screen' ? screenLibrary : usual;
  const start = modules.flatMap(({ functions }) => functions).find(({ name }) => name === BOOTSTRAP_FUNCTION);
  if (!start) return { library };
  start.exportName = BOOT_EXPORT;
  // The Jack OS is all that a program in Jack alone needs.
  return { library: modules.length > 1 ? library : undefined, entry: start.name };
}
