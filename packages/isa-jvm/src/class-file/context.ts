import { compileError, isCompileError } from '@callframe/ir/diagnostics';

/** Runs `work`, and says in any error that it reports which file or method it was about. */
export function about<Result>(subject: string, work: () => Result): Result {
  try {
    return work();
  } catch (thrown) {
    if (!isCompileError(thrown)) throw thrown;
    const { code, message, range } = thrown.diagnostics[0];
    throw compileError(code, `${subject}: ${message}`, range);
  }
}
