import type { BuildOptions } from '../options.ts';
import type { Library } from '../target.ts';
import { hasEnding } from '../translate.ts';
import { version } from '../version.generated.ts';

export type LibrarySources = Awaited<ReturnType<Library['loadSources']>>;

/**
 * A name for all that decides a compiled library's content: its text, what the backend says of itself, and the
 * versions of the code that compiles it. So a target that is derived from another and keeps that one's `version` still
 * gets entries of its own.
 */
export async function libraryKey(
  { headers, freestandingHeaders }: Library,
  { units, files }: LibrarySources,
  { target, frontends }: BuildOptions,
): Promise<string> {
  const { name, layout, capabilities, conventions, macros } = target.backend;
  const used = frontends.filter(({ extensions }) => units.some((name) => hasEnding({ name }, extensions)));
  const facts = [
    [version, target.version, used.map((frontend) => [frontend.name, frontend.version])],
    [name, layout, capabilities, conventions, macros, target.goal, target.devices],
    [headers, freestandingHeaders, units, files],
  ];
  const digest = await crypto.subtle.digest('SHA-256', new TextEncoder().encode(JSON.stringify(facts)));
  return `${name}-${new DataView(digest).getBigUint64(0).toString(36)}`;
}
