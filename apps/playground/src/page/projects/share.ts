// A share link holds the whole project in its fragment: `#v1=` and then JSON, deflated, in base64url.
import { deflateSync, inflateSync, strFromU8, strToU8 } from 'fflate';
import { base64url } from 'rfc4648';
import * as check from 'valibot';
import type { Project } from '../../protocol.ts';
import { LARGEST_PROJECT, PROJECT_1 } from './format.ts';

/** Undefined if the project is too large for a link. */
export function fragmentFor(project: Project): string | undefined {
  const bytes = strToU8(JSON.stringify(project));
  return bytes.length > LARGEST_PROJECT ? undefined : `#v1=${base64url.stringify(deflateSync(bytes), { pad: false })}`;
}

/** Gives a message for people if the link cannot be opened. */
export function projectIn(fragment: string): Project | string {
  const [, version, payload] = /^#v(\d+)=(.*)$/.exec(fragment) ?? [];
  if (version !== '1')
    return version ? 'This link was made by a later version of the playground.' : 'This is not a share link.';
  try {
    const bytes = inflateSync(base64url.parse(payload, { loose: true }), { out: new Uint8Array(LARGEST_PROJECT) });
    return check.parse(PROJECT_1, JSON.parse(strFromU8(bytes)));
  } catch {
    return 'This link is damaged or cut short, or holds more than 1 MB.';
  }
}
