import { readdirSync, readFileSync } from 'node:fs';
import { inRepository } from './command.ts';

const inEach = (folder) => readdirSync(inRepository(folder)).map((name) => `${folder}/${name}/README.md`);

/** The paths of all the pages that users read. */
export const PAGES = [
  'README.md',
  'apps/cli/README.md',
  ...inEach('packages'),
  ...readdirSync(inRepository('docs'), { recursive: true })
    .filter((path) => path.endsWith('.md'))
    .map((path) => `docs/${path}`),
];

export function blocksOf(page, language) {
  const text = readFileSync(inRepository(page), 'utf8');
  return [...text.matchAll(new RegExp(`^\`{3}${language}\n(.*?)^\`{3}$`, 'gms'))].map(([, block]) => block);
}
