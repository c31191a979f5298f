// A Hack program runs on one of three systems: the Jack OS, the C library over the emulator's ports, or the C library
// over a stock machine's screen and keyboard.
import type { Library, Platform } from '@callframe/driver';
import { packedGlyphs } from '@callframe/frontend-jack';
import type { Module, Settings } from '@callframe/ir';
import { BOOTSTRAP_FUNCTION, WATCHED_FUNCTIONS } from '@callframe/isa-hack';
import { cLibrary, systems } from '@callframe/libc';

/** The C library of a stock machine, which prints in the font of the Jack OS. */
const screenLibrary = cLibrary({ ...systems['hack-screen'], files: { 'system/hack-screen/font.c': fontInC() } });

function fontInC(): string {
  const glyphs = packedGlyphs().map((words) => `{${words.join(', ')}}`);
  return `const unsigned __font[][3] = {${glyphs.join(', ')}};\n`;
}

/**
 * The book's bootstrap starts a program that has its own OS at `Sys.init`. That is the only mark that such a program
 * keeps when it is saved as IR text.
 */
export function platformFor(modules: readonly Module[], settings: Settings, usual: Library | undefined): Platform {
  const library = settings.console === 'screen' ? screenLibrary : usual;
  if (!modules.some(({ symbols }) => symbols.get(BOOTSTRAP_FUNCTION)?.kind === 'function')) return { library };
  return {
    // The Jack OS is all that a program in Jack alone needs.
    library: modules.length > 1 ? library : undefined,
    entry: BOOTSTRAP_FUNCTION,
    settings: { console: 'screen', 'owns-heap': true, watched: Object.values(WATCHED_FUNCTIONS) },
  };
}
