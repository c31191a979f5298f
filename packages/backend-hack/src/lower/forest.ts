import type { IrFunction, SourcePosition, Value } from '@callframe/ir';
import { contains, type Expression, heightOf, isVolatile, type Variable } from '../trees/expressions.ts';
import type { Procedure } from '../trees/procedure.ts';

/** Keeps trees low enough for the scratch cells that code with fixed frames has. */
const TALLEST_TREE = 8;
const MOST_PENDING = 64;

interface Tree {
  readonly expression: Expression;
  readonly position: SourcePosition | undefined;
  readonly calls: boolean;
  /** Set if the tree makes a call, or reads something that a call or a store could change. */
  readonly ordered: boolean;
}

/**
 * Forms expression trees from SSA values. A value with one use, in its own block, stays a pending tree until its user
 * takes it. The tree is flushed into a variable sooner only if something that it reads is about to change.
 */
export class Forest {
  private readonly known = new Map<Value, Expression>();
  /** In the order of the program. */
  private readonly pending = new Map<Value, Tree>();
  private readonly uses: Int32Array;
  private readonly usedElsewhere: Uint8Array;

  constructor(
    fn: IrFunction,
    private readonly code: Procedure,
    private readonly nestsCalls: boolean,
    private readonly leaf: (value: Value) => Expression | undefined,
  ) {
    this.uses = new Int32Array(fn.valueLimit);
    this.usedElsewhere = new Uint8Array(fn.valueLimit);
    fn.forEachUse((used, user) => {
      this.uses[used]++;
      if (fn.blockOf(used) !== fn.blockOf(user)) this.usedElsewhere[used] = 1;
    });
  }

  useCount(value: Value): number {
    return this.uses[value];
  }

  /** Binds a value to an expression that is safe to repeat at each use, such as a constant or a variable. */
  equate(value: Value, expression: Expression): void {
    this.known.set(value, expression);
  }

  /** Gives an instruction its expression, which must have been built from what `take` gave just before. */
  define(value: Value, expression: Expression): void {
    const calls = contains(expression, ({ kind }) => kind === 'call');
    const isShared = (node: Expression): boolean => node.kind === 'variable' && !this.code.variables.has(node);
    const ordered = calls || contains(expression, (node) => node.kind === 'load' || isShared(node));
    const mustRun = calls || isVolatile(expression);
    if (expression.kind === 'constant') this.equate(value, expression);
    else if (this.uses[value] === 0) {
      if (mustRun) this.flush();
      if (mustRun) this.code.add({ kind: 'discard', value: expression });
    } else if (this.canDefer(value, expression, calls)) {
      if (this.pending.size >= MOST_PENDING) this.flush(() => true);
      this.pending.set(value, { expression, position: this.code.position, calls, ordered });
    } else this.equate(value, this.compute(expression));
  }

  private canDefer(value: Value, expression: Expression, calls: boolean): boolean {
    if (this.uses[value] > 1 || this.usedElsewhere[value] || heightOf(expression) >= TALLEST_TREE) return false;
    return !isVolatile(expression) && (this.nestsCalls || !calls);
  }

  /** Computes an expression now, into a new variable. */
  compute(expression: Expression): Variable {
    const calls = contains(expression, ({ kind }) => kind === 'call');
    if (calls || isVolatile(expression) || this.hasPendingCall()) this.flush();
    return this.code.hold(expression);
  }

  /** The expressions of operands that will be evaluated in this order, each once. */
  take(...values: Value[]): Expression[] {
    if (this.hasPendingCall()) {
      const inOrder = [...this.pending].filter(([, tree]) => tree.ordered).map(([value]) => value);
      const wanted = values.filter((value) => this.pending.get(value)?.ordered);
      const tail = inOrder.slice(inOrder.length - wanted.length);
      if (wanted.some((value, index) => value !== tail[index])) this.flush();
    }
    return values.map((value) => {
      const expression = this.pending.get(value)?.expression ?? this.known.get(value) ?? this.leaf(value);
      if (!expression) throw new Error(`value ${value} of '${this.code.name}' is used before its definition`);
      this.pending.delete(value);
      return expression;
    });
  }

  /** The expressions of operands as constants or variables, which can be repeated, reordered or left out. */
  takeSimple(...values: Value[]): Expression[] {
    if (this.hasPendingCall()) this.flush();
    return this.take(...values).map((each) =>
      each.kind === 'constant' || each.kind === 'variable' ? each : this.code.hold(each),
    );
  }

  /** Flushes the trees that must be computed before `value` is assigned to `variable`. */
  release(variable: Variable, value: Expression): void {
    const reads = ({ expression }: Tree): boolean => contains(expression, (node) => node === variable);
    const calls = this.hasPendingCall() || contains(value, ({ kind }) => kind === 'call');
    this.flush((tree) => reads(tree) || (calls && tree.ordered));
  }

  /**
   * Computes the pending trees that `chosen` accepts. By default those are the ones that must come before a call or a
   * store.
   */
  flush(chosen: (tree: Tree) => boolean = (tree) => tree.ordered): void {
    for (const [value, tree] of this.pending) {
      if (!chosen(tree)) continue;
      const target = this.code.newVariable();
      this.code.add({ kind: 'assign', target, value: tree.expression, position: tree.position });
      this.equate(value, target);
      this.pending.delete(value);
    }
  }

  /** Computes the pending calls, so that what remains can be evaluated in any order or not at all. */
  flushCalls(): void {
    if (this.hasPendingCall()) this.flush();
  }

  private hasPendingCall(): boolean {
    return this.nestsCalls && [...this.pending.values()].some((tree) => tree.calls);
  }
}
