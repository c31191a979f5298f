import { type CallDiagnostic, type Diagnostic, type Module, Op, type SourceRange } from '@callframe/ir';

/** The diagnostics of those calls that a module still makes. */
export function diagnoseCalls(module: Module, candidates: readonly CallDiagnostic[]): Diagnostic[] {
  if (candidates.length === 0) return [];
  const key = (callee: string, at?: SourceRange): string => `${callee} ${at?.line}:${at?.column} ${at?.file}`;
  const calls = new Set<string>();
  for (const fn of module.functions)
    fn.forEachUse((used, user) => {
      if (fn.op(user) === Op.Call && fn.op(used) === Op.Symbol && fn.operand(user, 0) === used)
        calls.add(key(fn.detail<Op.Symbol>(used), fn.position(user)));
    });
  // Deleting the key tells each call once, however often it was lowered.
  return candidates
    .filter(({ callee, position }) => calls.delete(key(callee, position)))
    .map((each) => each.diagnostic);
}
