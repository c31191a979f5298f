// The rules for make that `-M` and its kin ask for.
import { parse } from 'node:path';
import type { BuildOptions } from '@callframe/driver';
import type { Request } from './request.ts';

export function quoteForMake(path: string): string {
  return path.replace(/[ \t#]/g, '\\$&').replaceAll('$', '$$$$');
}

export function makeRule(
  { ruleKind, ruleTargets, hasPhonyRules }: Request,
  { systemIncludeDirectories = [] }: BuildOptions,
  source: string,
  dependencies: readonly string[],
  object: string = `${parse(source).name}.o`,
): string {
  const systemPrefixes = systemIncludeDirectories.map((folder) => folder.replace(/\/?$/, '/'));
  // The paths of the built-in headers start with `<`.
  const skipped = ['<', ...(ruleKind?.startsWith('-MM') ? systemPrefixes : [])];
  const headers = dependencies.filter((path) => !skipped.some((start) => path.startsWith(start))).map(quoteForMake);
  const rule = `${ruleTargets.join(' ') || quoteForMake(object)}: ${[quoteForMake(source), ...headers].join(' \\\n ')}\n`;
  return rule + (hasPhonyRules ? headers.map((path) => `${path}:\n`).join('') : '');
}
