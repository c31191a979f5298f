import { sameValue } from './expressions.ts';
import { fallsThrough, type Statement } from './procedure.ts';

/**
 * Runs after allocation. It drops copies of a home to itself, threads jumps, and drops dead code and needless jumps.
 */
export function simplifyJumps(body: readonly Statement[]): Statement[] {
  let current = body.filter((each) => each.kind !== 'assign' || !sameValue(each.target, each.value));
  for (let length = Number.POSITIVE_INFINITY; current.length < length; ) {
    length = current.length;
    current = dropRedundantJumps(dropUnreachable(threadJumps(current)));
  }
  return current;
}

function threadJumps(body: readonly Statement[]): Statement[] {
  const onward = new Map<number, number>();
  body.forEach((statement, index) => {
    const next = body[index + 1];
    if (statement.kind === 'label' && (next?.kind === 'goto' || next?.kind === 'label'))
      onward.set(statement.label, next.label);
  });
  const destination = (label: number): number => {
    const passed = new Set([label]);
    let last = label;
    for (const each of passed) {
      last = each;
      passed.add(onward.get(each) ?? each);
    }
    return onward.has(last) ? label : last;
  };
  return body.map((each) =>
    each.kind === 'goto' || each.kind === 'branch' ? { ...each, label: destination(each.label) } : each,
  );
}

function dropUnreachable(body: readonly Statement[]): Statement[] {
  const targets = new Set(body.flatMap((each) => (each.kind === 'goto' || each.kind === 'branch' ? [each.label] : [])));
  let reachable = true;
  return body.filter((statement) => {
    if (statement.kind === 'label' && !targets.has(statement.label)) return false;
    if (!reachable && statement.kind !== 'label') return false;
    reachable = fallsThrough(statement);
    return true;
  });
}

function dropRedundantJumps(body: readonly Statement[]): Statement[] {
  const isLabel = (index: number, label: number): boolean => {
    const statement = body[index];
    return statement?.kind === 'label' && statement.label === label;
  };
  const kept: Statement[] = [];
  for (let index = 0; index < body.length; index++) {
    const [statement, next] = [body[index], body[index + 1]];
    if (statement.kind === 'branch' && next?.kind === 'goto' && isLabel(index + 2, statement.label)) {
      kept.push({ ...statement, sense: !statement.sense, label: next.label });
      index++;
    } else if (statement.kind !== 'goto' || !isLabel(index + 1, statement.label)) kept.push(statement);
  }
  return kept;
}
