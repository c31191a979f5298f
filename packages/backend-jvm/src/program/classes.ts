// Assigns methods to classes. A new class starts when the constant pool is full. With line numbers, each source file
// also gets its own class, since a class can name only one.
import { compileError } from '@callframe/ir';
import { ACCESS, type ClassFile, type Method } from '@callframe/isa-jvm';
import type { MethodReference } from '../routine/routine.ts';
import type { Runtime } from '../runtime/runtime.ts';

/** The class file version of Java 11. */
const VERSION = 55;
/** Of a pool's 65,534 entries. The others are left for the runtime and for stack map frames. */
const POOL_BUDGET = 62_000;
const ENTRIES_FOR_ENTRY_POINT = 5;

export interface PendingMethod {
  readonly reference: MethodReference;
  readonly method: Method;
  /** Whether the runtime calls it by name, and so looks for it in the main class. */
  readonly isStartup?: boolean;
  /** The file to which its line numbers refer. */
  readonly sourceFile?: string;
}

/** Adds a method's constants to `keys`, and gives an upper bound on the pool entries that the new ones need. */
function addToPool(keys: Set<unknown>, { reference, method: { code } }: PendingMethod): number {
  let entries = 0;
  const add = (key: unknown, count: number): void => {
    if (keys.has(key)) return;
    keys.add(key);
    entries += count;
  };
  const addMember = (member: MethodReference): void => {
    add(member, 3);
    add(member.descriptor, 1);
  };
  addMember(reference);
  for (const instruction of code?.instructions ?? []) {
    if (instruction.form === 'member') addMember(instruction.member);
    if (instruction.form !== 'constant' || !('value' in instruction.constant)) continue;
    const { kind, value } = instruction.constant;
    if (kind === 'int') add(value, 1);
    else add(`${kind} ${value}`, 2);
  }
  for (const { name } of code?.variables ?? []) add(name, 1);
  return entries;
}

export function classOf(name: string, methods: readonly Method[]): ClassFile {
  const access = ACCESS.public | ACCESS.final | ACCESS.synchronized;
  return { version: VERSION, access, name, superName: 'java/lang/Object', interfaces: [], fields: [], methods };
}

/** A class that is being filled. */
interface OpenClass {
  readonly name: string;
  readonly sourceFile: string | undefined;
  readonly methods: Method[];
  readonly keys: Set<unknown>;
  entries: number;
}

/**
 * Gives the classes, and sets the owner of each method's reference. The main class comes first, with the runtime and
 * the start-up code. It also takes the earliest methods of `mainFile`, unless it has entry points, which have the same
 * names as the methods that they call.
 */
export function assignToClasses(
  pending: readonly PendingMethod[],
  runtime: Runtime,
  entryPoints: readonly Method[],
  mainFile?: string,
): ClassFile[] {
  const classes: OpenClass[] = [];
  const byFile = new Map<string | undefined, OpenClass>();
  const start = (sourceFile: string | undefined): OpenClass => {
    const name = classes.length === 0 ? runtime.className : `${runtime.className}$${classes.length}`;
    const open = { name, sourceFile, methods: [], keys: new Set(), entries: 0 };
    classes.push(open);
    byFile.set(sourceFile, open);
    return open;
  };
  const main = start(mainFile);
  main.entries = 3 * runtime.fields.length + ENTRIES_FOR_ENTRY_POINT * entryPoints.length;
  if (main.entries > POOL_BUDGET * 0.75) {
    throw compileError('class-limit', 'one class cannot expose so many functions; make some of them static');
  }
  if (entryPoints.length > 0) byFile.clear();
  for (const each of pending) {
    const sourceFile = each.sourceFile ?? mainFile;
    let open = each.isStartup ? main : (byFile.get(sourceFile) ?? start(sourceFile));
    open.entries += addToPool(open.keys, each);
    if (open.entries > POOL_BUDGET) {
      open = start(sourceFile);
      open.entries = addToPool(open.keys, each);
    }
    open.methods.push(each.method);
    each.reference.owner = open.name;
  }
  return classes.map(({ name, methods, sourceFile }, index) => ({
    ...classOf(name, index === 0 ? [...entryPoints, ...methods, ...runtime.methods] : methods),
    fields: index === 0 ? runtime.fields : [],
    sourceFile: sourceFile?.replace(/.*[\\/]/, ''),
  }));
}
