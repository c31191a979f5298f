import { parseClass } from '../syntax/parser.ts';
import type { Class } from '../syntax/tree.ts';
import { files } from './files.generated.ts';
import { glyphSearch } from './font.ts';

const PLACE_OF_FONT = /\/\* The compiler puts .* font\.txt\. \*\//;

export function isSystemClass(name: string): boolean {
  return Object.hasOwn(files, `${name}.jack`);
}

export function systemClass(name: string): Class {
  const text = files[`${name}.jack`].replace(PLACE_OF_FONT, () => glyphSearch());
  return parseClass({ name: `<os>/${name}.jack`, bytes: new TextEncoder().encode(text) });
}
