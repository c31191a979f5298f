// The rules for make that `-M` and its kin ask for.
import { parse } from 'node:path';
import type { BuildOptions } from '@callframe/driver';
import type { Request } from './request.ts';

function quoted(path: string): string {
  return path.replace(/[ \t#]/g, '\\$&').replaceAll('$', '$$$$');
}

export function makeRule(
  request: Request,
  { systemIncludeDirectories = [] }: BuildOptions,
  source: string,
  dependencies: readonly string[],
  object: string = `${parse(source).name}.o`,
): Uint8Array {
  const skipped = ['<', ...(request.has('-MM', '-MMD') ? systemIncludeDirectories.map((each) => `${each}/`) : [])];
  const headers = dependencies.filter((path) => !skipped.some((start) => path.startsWith(start))).map(quoted);
  const named = [...request.all('-MT'), ...request.all('-MQ').map(quoted)];
  const rule = `${named.join(' ') || quoted(object)}: ${[quoted(source), ...headers].join(' \\\n ')}\n`;
  return new TextEncoder().encode(rule + (request.has('-MP') ? headers.map((path) => `${path}:\n`).join('') : ''));
}
