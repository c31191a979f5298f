// The parts of a function that a debugger tells apart: inner blocks, and inlined calls. Neither is in the IR as such.
// Code belongs to a block if its position lies in that block's source, and to a call if its position says so.
import type { SourcePosition, SourceRange, SourceScope } from '@callframe/ir';
import type { Label } from '../model/immediate.ts';

/** Labels in a function's code. */
export interface Landmarks {
  readonly start: Label;
  /** The first instruction after the prologue. */
  readonly body: Label;
  readonly end: Label;
  /** In the order of the code: what follows each label comes from the position of the same index. */
  readonly lineLabels: readonly Label[];
  readonly linePositions: readonly SourcePosition[];
}

type InlinedCall = NonNullable<SourcePosition['inlined']>;

/** A block or an inlined call. */
export class Scope {
  readonly parent: Scope | undefined;
  readonly call: InlinedCall | undefined;
  readonly children: Scope[] = [];
  /** Its code, with that of the scopes inside it. */
  readonly ranges: [start: Label, end: Label][] = [];
  /** The calls that are inlined right in it, by callee and place. */
  private readonly calls = new Map<string, Scope>();

  constructor(parent?: Scope, call?: InlinedCall) {
    this.parent = parent;
    this.call = call;
    parent?.children.push(this);
  }

  scopeOfCall(call: InlinedCall): Scope {
    const key = `${call.function} ${call.at?.line}:${call.at?.column}`;
    const node = this.calls.get(key) ?? new Scope(this, call);
    this.calls.set(key, node);
    return node;
  }
}

function compare(left: SourceRange, right: SourceRange): number {
  if (left.file !== right.file) return left.file < right.file ? -1 : 1;
  return left.line - right.line || left.column - right.column;
}

/** The scopes of one function. */
export class ScopeTree {
  readonly whole = new Scope();
  private readonly nodes = new Map<SourceScope, Scope>();
  /** The places where the innermost block changes, in ascending order. A place that ends a block is still inside it. */
  private readonly borders: { readonly place: SourceRange; readonly isEnd: boolean; readonly node: Scope }[] = [];

  constructor(scopes: ReadonlySet<SourceScope>, { lineLabels, linePositions, end }: Landmarks) {
    this.nest([...scopes].sort((a, b) => compare(a.start, b.start) || compare(b.end, a.end)));
    for (const [index, label] of lineLabels.entries()) {
      const next = lineLabels[index + 1] ?? end;
      for (let node = this.scopeAt(linePositions[index]); node.parent; node = node.parent) {
        const last = node.ranges.at(-1);
        if (last?.[1] === label) last[1] = next;
        else node.ranges.push([label, next]);
      }
    }
  }

  scopeFor(scope: SourceScope | undefined): Scope {
    return (scope && this.nodes.get(scope)) ?? this.whole;
  }

  private nest(scopes: readonly SourceScope[]): void {
    const open: SourceScope[] = [];
    const closeBefore = (place?: SourceRange): void => {
      for (let last = open.at(-1); last && (!place || compare(last.end, place) < 0); last = open.at(-1)) {
        open.pop();
        this.borders.push({ place: last.end, isEnd: true, node: this.scopeFor(open.at(-1)) });
      }
    };
    for (const scope of scopes) {
      if (scope.start.file !== scope.end.file) continue;
      closeBefore(scope.start);
      const node = new Scope(this.scopeFor(open.at(-1)));
      this.nodes.set(scope, node);
      this.borders.push({ place: scope.start, isEnd: false, node });
      open.push(scope);
    }
    closeBefore();
  }

  private scopeAt(position: SourcePosition | undefined): Scope {
    if (!position) return this.whole;
    if (position.inlined) return this.scopeAt(position.inlined.at).scopeOfCall(position.inlined);
    let passed = 0;
    for (let high = this.borders.length; passed < high; ) {
      const middle = (passed + high) >> 1;
      const { place, isEnd } = this.borders[middle];
      if (compare(place, position) < (isEnd ? 0 : 1)) passed = middle + 1;
      else high = middle;
    }
    return this.borders[passed - 1]?.node ?? this.whole;
  }
}
