// A share link holds the whole project in its fragment: `#v1=` and then JSON, deflated, in base64url.
import { deflateSync, inflateSync, strFromU8, strToU8 } from 'fflate';
import { base64url } from 'rfc4648';
import * as check from 'valibot';
import type { Project } from '../protocol.ts';
import { TARGETS } from './examples.ts';

/** A link that holds more than this is refused. */
const LARGEST_PROJECT = 1 << 20;

const SETTING = check.union([check.boolean(), check.string(), check.array(check.string())]);

const VERSION_1 = check.object({
  files: check.pipe(check.array(check.object({ name: check.string(), text: check.string() })), check.nonEmpty()),
  targets: check.array(check.picklist(TARGETS)),
  level: check.picklist([0, 2]),
  conventions: check.record(check.string(), check.string()),
  settings: check.optional(check.record(check.string(), check.record(check.string(), SETTING))),
  input: check.string(),
  breakpoints: check.array(check.object({ file: check.string(), line: check.number() })),
});

export function fragmentFor(project: Project): string {
  return `#v1=${base64url.stringify(deflateSync(strToU8(JSON.stringify(project))), { pad: false })}`;
}

/** Gives a message for people if the link cannot be opened. */
export function projectIn(fragment: string): Project | string {
  const [, version, payload] = /^#v(\d+)=(.*)$/.exec(fragment) ?? [];
  if (version !== '1')
    return version ? 'This link was made by a later version of the playground.' : 'This is not a share link.';
  try {
    const bytes = inflateSync(base64url.parse(payload, { loose: true }), { out: new Uint8Array(LARGEST_PROJECT) });
    return check.parse(VERSION_1, JSON.parse(strFromU8(bytes)));
  } catch {
    return 'This link is damaged or cut short, or holds more than 1 MB.';
  }
}
