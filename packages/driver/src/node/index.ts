export { diskCache } from './disk-cache.ts';
export { readFile, writeWhole } from './files.ts';
