import { parseClass } from '../syntax/parser.ts';
import type { Class } from '../syntax/tree.ts';
import { files } from './files.generated.ts';
import { glyphSearch } from './font.ts';

const PLACE_OF_FONT = /\/\* The compiler puts .* font\.txt\. \*\//;

/** The words at the start of the heap that the OS's `Memory` leaves for the statics of the OS's other classes. */
export const SPARE_WORDS: readonly number[] = [2067, 2068, 2069, 2070];

export function isSystemClass(name: string): boolean {
  return Object.hasOwn(files, `${name}.jack`);
}

/**
 * A class of the OS. `withTable` picks the faster subroutines that keep a table where the OS's `Memory` leaves room.
 */
export function systemClass(name: string, withTable: boolean): Class {
  const whole = parseFile(`${name}.jack`);
  const overlay = `with-table/${name}.jack`;
  const faster = withTable && Object.hasOwn(files, overlay) ? parseFile(overlay).subroutines : [];
  const subroutines = whole.subroutines.map(
    (each) => faster.find(({ fullName }) => fullName === each.fullName) ?? each,
  );
  return { ...whole, subroutines };
}

function parseFile(path: string): Class {
  const text = files[path].replace(PLACE_OF_FONT, () => glyphSearch());
  return parseClass({ name: `<os>/${path}`, bytes: new TextEncoder().encode(text) });
}
