// The options of gcc's attribute `target`, which change the extensions for one function.
import type { TargetExtensions } from '@callframe/ir';
import { chooseExtensions, type Extensions, macrosOf } from './extensions.ts';
import { probeFor } from './feature-probes.ts';

/** Extensions that nothing here selects or assembles. Permitting one permits only what it builds on. */
const LATER: readonly (readonly [pattern: RegExp, basis: readonly string[]])[] = [
  [/^(avx512\w+|avxvnni\w*|avxifma|avx10\.[\w-]+)$/, ['avx2']],
  [/^(xop|fma4)$/, ['avx']],
  [/^sse4a$/, ['sse3']],
  [/^(mmx|3dnowa?|crc32|cx16|sahf|fxsr|xsave\w*|adx|sha|gfni|vaes|vpclmulqdq|evex512|rdrnd|rdseed|rtm|hle|tbm)$/, []],
  [/^(prfchw|fsgsbase|clflushopt|clwb|rdpid|mwaitx?|waitpkg|default|tune=.*|fpmath=sse|prefer-vector-width=.*)$/, []],
];

/** Gives a backend's `extensionsFor`, which remembers its answers, as the headers ask about each intrinsic. */
export function targetReader(ofSettings: Extensions): (options: string) => TargetExtensions {
  const known = new Map<string, TargetExtensions>();
  return (options) => {
    const extensions = known.get(options) ?? readTarget(ofSettings, options.split(/[\s,]+/).filter(Boolean));
    known.set(options, extensions);
    return extensions;
  };
}

function readTarget(ofSettings: Extensions, options: readonly string[]): TargetExtensions {
  const processor = options.findLast((option) => option.startsWith('arch='))?.slice('arch='.length);
  const changes = options.flatMap((option) => {
    const name = option.replace(/^no-/, '');
    const basis = LATER.find(([pattern]) => pattern.test(name))?.[1];
    if (basis) return name === option ? basis : [];
    return option.startsWith('arch=') ? [] : [option];
  });
  const chosen = chooseExtensions(processor ?? ofSettings, changes);
  return { names: [...chosen], macros: macrosOf(chosen), probeFor };
}
