import {
  compileError,
  type Global,
  type IrFunction,
  type Module,
  Op,
  type SourcePosition,
  type Value,
} from '@callframe/ir';

/** The functions that the backend supplies to the C library. */
export const HEAP_BOUNDS = ['__heap_start', '__heap_end'];

/** What a whole program uses, starting from its entry. */
export interface Reachability {
  readonly functions: readonly IrFunction[];
  readonly globals: readonly Global[];
  /** The globals that pointers may point into. */
  readonly escaped: ReadonlySet<string>;
  /** The functions whose address is taken. VM code has no indirect call, so an address is a position in this list. */
  readonly addressed: readonly string[];
  /** For each number of argument words in an indirect call, the functions that it may reach. */
  readonly dispatchers: ReadonlyMap<number, readonly string[]>;
  readonly callGraph: ReadonlyMap<string, ReadonlySet<string>>;
  readonly usesHeap: boolean;
  readonly allocates: boolean;
  readonly jumpsLong: boolean;
}

export function dispatcherName(argumentCount: number): string {
  return `__call_pointer_${argumentCount}`;
}

export function resolveAlias(module: Module, name: string): string {
  const symbol = module.symbols.get(name);
  return symbol?.kind === 'alias' ? symbol.target : name;
}

export function parameterCount(module: Module, name: string): number {
  const symbol = module.symbols.get(name);
  return symbol?.kind === 'function' ? symbol.entry.parameters.length : 0;
}

/** Strips constant offsets from an address. */
export function rootOf(fn: IrFunction, address: Value): { root: Value; offset: number } {
  let root = address;
  let offset = 0;
  while (fn.op(root) === Op.Offset && fn.smallConstant(fn.operand(root, 1)) !== undefined) {
    offset += fn.smallConstant(fn.operand(root, 1)) ?? 0;
    root = fn.operand(root, 0);
  }
  return { root, offset };
}

/** The slots and symbols whose address is used for more than to load and store words inside them. */
export function escapingLeaves(fn: IrFunction, sizeOfLeaf: (leaf: Value) => number): Set<Value> {
  const escaping = new Set<Value>();
  fn.forEachUse((used, user) => {
    const { root, offset } = rootOf(fn, used);
    if (fn.op(root) !== Op.Slot && fn.op(root) !== Op.Symbol) return;
    const op = fn.op(user);
    if (op === Op.Offset && rootOf(fn, user).root === root) return;
    if (op === Op.Call && fn.operand(user, 0) === root && !fn.operands(user).includes(used, 1)) return;
    const accesses = op === Op.Load || (op === Op.Store && fn.operand(user, 1) !== used);
    if (!accesses || offset < 0 || offset >= sizeOfLeaf(root)) escaping.add(root);
  });
  return escaping;
}

export function findReachable(
  module: Module,
  roots: readonly string[],
  sizeOfGlobal: (global: Global) => number,
): Reachability {
  const reached = new Set<string>();
  const escaped = new Set<string>();
  const callGraph = new Map<string, Set<string>>();
  const indirectCounts = new Set<number>();
  const ops = new Set<Op>();
  const reach = (alias: string, position: SourcePosition | undefined): string => {
    const name = resolveAlias(module, alias);
    const symbol = module.symbols.get(name);
    const missing = !symbol || (symbol.kind === 'import' && symbol.linkage !== 'weak');
    if (missing && !HEAP_BOUNDS.includes(name))
      throw compileError('undefined-symbol', `'${name}' is not defined`, position);
    reached.add(name);
    return name;
  };
  const visit = (fn: IrFunction): void => {
    const callees = new Set<string>();
    const nameOf = (leaf: Value): string => resolveAlias(module, fn.detail<Op.Symbol>(leaf));
    callGraph.set(fn.name, callees);
    fn.removeUnreachableBlocks();
    fn.forEachUse((used, user) => {
      if (fn.op(used) === Op.Symbol) reach(nameOf(used), fn.position(user));
      ops.add(fn.op(user));
      if (fn.op(user) !== Op.Call || used !== fn.operand(user, 0)) return;
      const direct = fn.op(used) === Op.Symbol;
      if (!direct) indirectCounts.add(fn.operandCount(user) - 1);
      callees.add(direct ? nameOf(used) : dispatcherName(fn.operandCount(user) - 1));
    });
    const sizeOfLeaf = (leaf: Value): number => {
      const symbol = fn.op(leaf) === Op.Symbol ? module.symbols.get(nameOf(leaf)) : undefined;
      return symbol?.kind === 'global' ? sizeOfGlobal(symbol) : 0;
    };
    for (const leaf of escapingLeaves(fn, sizeOfLeaf)) if (fn.op(leaf) === Op.Symbol) escaped.add(nameOf(leaf));
  };
  for (const root of roots) reach(root, undefined);
  for (const name of reached) {
    const symbol = module.symbols.get(name);
    if (symbol?.kind === 'function') visit(symbol);
    if (symbol?.kind !== 'global' || symbol.initializer?.kind !== 'image') continue;
    for (const relocation of symbol.initializer.relocations) escaped.add(reach(relocation.symbol, symbol.origin));
  }
  const addressed = [...escaped].filter((name) => callGraph.has(name) || HEAP_BOUNDS.includes(name));
  // A function whose parameter count matches no indirect call must have been cast, so any indirect call may reach it.
  const fits = (name: string, count: number): boolean =>
    parameterCount(module, name) === count || !indirectCounts.has(parameterCount(module, name));
  const dispatchers = new Map(
    [...indirectCounts].map((count) => [count, addressed.filter((name) => fits(name, count))]),
  );
  for (const [count, targets] of dispatchers) callGraph.set(dispatcherName(count), new Set(targets));
  return {
    functions: module.functions.filter(({ name }) => reached.has(name)),
    globals: module.globals.filter(({ name }) => reached.has(name)),
    escaped,
    addressed,
    dispatchers,
    callGraph,
    usesHeap: HEAP_BOUNDS.some((name) => reached.has(name)),
    allocates: ops.has(Op.Alloca),
    jumpsLong: ops.has(Op.LongJump) || ops.has(Op.SetJump),
  };
}
