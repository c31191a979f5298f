import type { Frontend } from '@callframe/ir';
import type { Library, Target } from '../target.ts';
import { hasEnding } from '../translate.ts';
import { version } from '../version.generated.ts';

export type LibrarySources = Awaited<ReturnType<Library['loadSources']>>;

/**
 * A hash of everything that decides a compiled library's content, except its front ends: its text, the backend's layout
 * and capabilities, and the versions of the code that compiles it. So a target that is derived from another and keeps
 * that one's `version` still gets cache entries of its own.
 */
export async function libraryKey(
  { headers, freestandingHeaders }: Library,
  { units, files }: LibrarySources,
  target: Target,
): Promise<string> {
  const { name, layout, capabilities, conventions, macros } = target.backend;
  const facts = [
    [version, target.version],
    [name, layout, capabilities, conventions, macros, target.goal],
    [headers, freestandingHeaders, units, files],
  ];
  return `${name}-${await hashOf(facts)}`;
}

/** The part of a cache key that identifies the front ends which compile the library. */
export function frontendsKey({ units }: LibrarySources, frontends: readonly Frontend[]): Promise<string> {
  const used = frontends.filter(({ extensions }) => units.some((name) => hasEnding({ name }, extensions)));
  return hashOf(used.map((frontend) => [frontend.name, frontend.version]));
}

async function hashOf(facts: unknown): Promise<string> {
  const digest = await crypto.subtle.digest('SHA-256', new TextEncoder().encode(JSON.stringify(facts)));
  return new DataView(digest).getBigUint64(0).toString(36);
}
