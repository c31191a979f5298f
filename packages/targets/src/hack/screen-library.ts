import type { Library } from '@callframe/driver';
import { packedGlyphs } from '@callframe/frontend-jack';
import { cLibrary } from '@callframe/libc';

const base = cLibrary('hack-screen');

/** The C library that prints on the screen of a stock machine, in the font of the Jack OS. */
export const screenLibrary: Library = {
  ...base,
  async loadSources() {
    const { units, files } = await base.loadSources();
    const glyphs = packedGlyphs().map((words) => `{${words.join(', ')}}`);
    const font = `const unsigned __font[][3] = {${glyphs.join(', ')}};\n`;
    return { units: [...units, 'font.c'], files: { ...files, 'font.c': font } };
  },
};
