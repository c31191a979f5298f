// The parts of a function that a debugger tells apart: inner blocks, and inlined calls. Neither is in the IR as such.
// Code belongs to a block if its position lies in that block's source, and to a call if its position says so.
import type { SourcePosition, SourceRange, SourceScope } from '@callframe/ir';
import type { Label } from '@callframe/isa-x86';
import type { Landmarks } from '../emit/function-writer.ts';

type InlinedCall = NonNullable<SourcePosition['inlined']>;

export class Region {
  readonly parent: Region | undefined;
  readonly call: InlinedCall | undefined;
  readonly children: Region[] = [];
  /** Its code, with that of the regions in it. */
  readonly stretches: [start: Label, end: Label][] = [];
  /** The calls that are inlined right in it, by callee and place. */
  private readonly calls = new Map<string, Region>();

  constructor(parent?: Region, call?: InlinedCall) {
    this.parent = parent;
    this.call = call;
    parent?.children.push(this);
  }

  regionOfCall(call: InlinedCall): Region {
    const key = `${call.function} ${call.at?.line}:${call.at?.column}`;
    const region = this.calls.get(key) ?? new Region(this, call);
    this.calls.set(key, region);
    return region;
  }
}

function compare(left: SourceRange, right: SourceRange): number {
  if (left.file !== right.file) return left.file < right.file ? -1 : 1;
  return left.line - right.line || left.column - right.column;
}

export class Regions {
  readonly whole = new Region();
  private readonly regions = new Map<SourceScope, Region>();
  /** In ascending order: the innermost block from each place on. A place that ends a block is still inside it. */
  private readonly borders: { readonly place: SourceRange; readonly isEnd: boolean; readonly region: Region }[] = [];

  constructor(scopes: ReadonlySet<SourceScope>, { lines, end }: Landmarks) {
    this.nest([...scopes].sort((a, b) => compare(a.start, b.start) || compare(b.end, a.end)));
    for (const [index, { label, position }] of lines.entries()) {
      const next = lines[index + 1]?.label ?? end;
      for (let region = this.regionAt(position); region.parent; region = region.parent) {
        const last = region.stretches.at(-1);
        if (last?.[1] === label) last[1] = next;
        else region.stretches.push([label, next]);
      }
    }
  }

  regionOf(scope: SourceScope | undefined): Region {
    return (scope && this.regions.get(scope)) ?? this.whole;
  }

  private nest(scopes: readonly SourceScope[]): void {
    const open: SourceScope[] = [];
    const closeBefore = (place?: SourceRange): void => {
      for (let last = open.at(-1); last && (!place || compare(last.end, place) < 0); last = open.at(-1)) {
        open.pop();
        this.borders.push({ place: last.end, isEnd: true, region: this.regionOf(open.at(-1)) });
      }
    };
    for (const scope of scopes) {
      if (scope.start.file !== scope.end.file) continue;
      closeBefore(scope.start);
      const region = new Region(this.regionOf(open.at(-1)));
      this.regions.set(scope, region);
      this.borders.push({ place: scope.start, isEnd: false, region });
      open.push(scope);
    }
    closeBefore();
  }

  private regionAt(position: SourcePosition | undefined): Region {
    if (!position) return this.whole;
    if (position.inlined) return this.regionAt(position.inlined.at).regionOfCall(position.inlined);
    let passed = 0;
    for (let high = this.borders.length; passed < high; ) {
      const middle = (passed + high) >> 1;
      const { place, isEnd } = this.borders[middle];
      if (compare(place, position) < (isEnd ? 0 : 1)) passed = middle + 1;
      else high = middle;
    }
    return this.borders[passed - 1]?.region ?? this.whole;
  }
}
