import type { Remark } from '../source/reporter.ts';

/** Longer names are not worth the time that comparing them takes. */
const LONGEST_NAME = 64;

/** Suggests the candidate that a name is most likely a misspelling of. */
export function suggestSpelling(name: string, candidates: Iterable<string>): Remark | undefined {
  if (name.length > LONGEST_NAME) return undefined;
  let best: string | undefined;
  let bound = Math.floor(name.length / 3);
  for (const candidate of candidates) {
    if (candidate === name || Math.abs(candidate.length - name.length) > bound) continue;
    const distance = editDistance(name.toLowerCase(), candidate.toLowerCase());
    if (distance > bound) continue;
    best = candidate;
    bound = distance;
  }
  return best === undefined ? undefined : { message: `did you mean '${best}'?` };
}

/** Swapping two neighbours counts as one edit. */
function editDistance(from: string, to: string): number {
  const rows = [Array.from({ length: to.length + 1 }, (_, column) => column)];
  for (let row = 1; row <= from.length; row++) {
    const [above, current] = [rows[row - 1], [row]];
    for (let column = 1; column <= to.length; column++) {
      const replaced = above[column - 1] + Number(from[row - 1] !== to[column - 1]);
      const isSwap = row > 1 && from[row - 1] === to[column - 2] && from[row - 2] === to[column - 1];
      current.push(
        Math.min(
          replaced,
          above[column] + 1,
          current[column - 1] + 1,
          isSwap ? rows[row - 2][column - 2] + 1 : replaced,
        ),
      );
    }
    rows.push(current);
  }
  return rows[from.length][to.length];
}

const STANDARD_NAMES: Readonly<Record<string, RegExp>> = {
  'stdio.h':
    /^(v?(f|s|sn)?printf|[fs]?scanf|f?(put|get)[sc]|(put|get)char|f(open|close|read|write|flush|seek|eof)|perror|FILE|EOF|std(in|out|err))$/,
  'stdlib.h':
    /^([mc]alloc|realloc|free|exit|abort|ato[ilf]|strto(u?ll?|d)|s?rand|l{0,2}abs|qsort|bsearch|getenv|system|EXIT_\w+|RAND_MAX)$/,
  'string.h': /^(mem(cpy|move|set|cmp|chr)|str(len|n?cpy|n?cat|n?cmp|r?chr|str|tok|dup|error|c?spn))$/,
  'ctype.h': /^(is(alpha|digit|alnum|space|upper|lower|punct|print|xdigit)|to(upper|lower))$/,
  'math.h': /^((sqrt|pow|a?sin|a?cos|a?tan|atan2|exp|log|log10|fabs|floor|ceil|round|fmod)[fl]?|M_PI|INFINITY|NAN)$/,
  'stddef.h': /^(NULL|size_t|ptrdiff_t|wchar_t|offsetof)$/,
  'stdint.h': /^(u?int(8|16|32|64|ptr|max)_t|U?INT\d+_M(AX|IN)|SIZE_MAX)$/,
  'stdbool.h': /^(bool|true|false)$/,
  'stdarg.h': /^va_(list|start|arg|end|copy)$/,
  'limits.h': /^(U?(INT|LONG|LLONG|CHAR|SHRT)_M(AX|IN)|CHAR_BIT)$/,
  'assert.h': /^assert$/,
  'errno.h': /^errno$/,
  'time.h': /^(time|clock)(_t)?$/,
};

/** Suggests the standard header that declares a name. */
export function suggestHeader(name: string): Remark | undefined {
  const header = Object.keys(STANDARD_NAMES).find((candidate) => STANDARD_NAMES[candidate].test(name));
  return header === undefined
    ? undefined
    : { message: `'${name}' is declared in <${header}>; add #include <${header}>` };
}
