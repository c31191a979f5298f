import { CompileError, type Diagnostic } from '@callframe/ir/diagnostics';

/** Where a symbol is used: an input, and the function or variable there, if it has a name. */
export interface SymbolReference {
  readonly file: string;
  readonly from: string | undefined;
}

/** A symbol that stops a link. */
export type LinkProblem =
  | { readonly kind: 'undefined'; readonly symbol: string; readonly references: readonly SymbolReference[] }
  | { readonly kind: 'duplicate'; readonly symbol: string; readonly files: readonly string[] };

const REFERENCES_SHOWN = 5;

/** Undefined or duplicate symbols. `problems[i]` is the data behind `diagnostics[i]`. */
export class LinkError extends CompileError {
  readonly problems: readonly LinkProblem[];

  constructor(problems: readonly LinkProblem[]) {
    super(problems.map(describe));
    this.problems = problems;
  }
}

function describe(problem: LinkProblem): Diagnostic {
  if (problem.kind === 'duplicate') {
    const notes = problem.files.map((file) => ({ message: `defined in ${file}` }));
    return { severity: 'error', code: 'duplicate-symbol', message: `duplicate symbol '${problem.symbol}'`, notes };
  }
  const { references } = problem;
  const notes = references
    .slice(0, REFERENCES_SHOWN)
    .map(({ file, from }) => ({ message: `referred to ${from === undefined ? '' : `by '${from}' `}in ${file}` }));
  if (references.length > notes.length)
    notes.push({ message: `and in ${references.length - notes.length} more places` });
  if (references.length === 0) notes.push({ message: 'the program starts there, or an option of the linker names it' });
  return { severity: 'error', code: 'undefined-symbol', message: `undefined symbol '${problem.symbol}'`, notes };
}
