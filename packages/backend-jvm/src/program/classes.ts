// Deals methods to classes. One class holds all but the largest programs; the limit is its constant pool. But a class
// names only one source file, so with line numbers each file has its own.
import { compileError } from '@callframe/ir';
import { ACCESS, type ClassFile, type Method } from '@callframe/isa-jvm';
import { emitRoutine } from '../routine/emit.ts';
import type { MethodReference } from '../routine/routine.ts';
import { invoke } from '../routine/steps.ts';
import type { Runtime } from '../runtime/runtime.ts';
import { buildRoutine, returning } from './dispatch.ts';

/** The class file version of Java 11. */
const VERSION = 55;
/** Of a pool's 65,534 entries. The others are left for the runtime and for stack map frames. */
const POOL_BUDGET = 62_000;
const FORWARDER_ENTRIES = 4;

export interface PendingMethod {
  readonly reference: MethodReference;
  readonly method: Method;
  /** Whether Java looks for it in the main class. */
  readonly isExposed: boolean;
  /** The file to which its line numbers refer. */
  readonly sourceFile: string | undefined;
}

/** At most how many entries a method adds to a pool that has these keys, to which it adds its own. */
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

/** One class as it fills. */
interface Hand {
  readonly name: string;
  readonly sourceFile: string | undefined;
  readonly methods: Method[];
  readonly keys: Set<unknown>;
  entries: number;
}

/**
 * The main class comes first, with the runtime, the earliest methods of `mainFile`, and a way to each exposed method.
 * Sets the owner of each method's reference.
 */
export function dealToClasses(pending: readonly PendingMethod[], runtime: Runtime, mainFile?: string): ClassFile[] {
  const hands: Hand[] = [];
  const open = new Map<string | undefined, Hand>();
  const start = (sourceFile: string | undefined): Hand => {
    const name = hands.length === 0 ? runtime.className : `${runtime.className}$${hands.length}`;
    const hand = { name, sourceFile, methods: [], keys: new Set(), entries: 0 };
    hands.push(hand);
    open.set(sourceFile, hand);
    return hand;
  };
  const main = start(mainFile);
  main.entries = 3 * runtime.fields.length + FORWARDER_ENTRIES * pending.filter(({ isExposed }) => isExposed).length;
  if (main.entries > POOL_BUDGET / 2) {
    throw compileError('class-limit', 'one class cannot expose so many functions; make some of them static');
  }
  for (const each of pending) {
    const sourceFile = each.sourceFile ?? mainFile;
    let hand = open.get(sourceFile) ?? start(sourceFile);
    hand.entries += addToPool(hand.keys, each);
    if (hand.entries > POOL_BUDGET) {
      hand = start(sourceFile);
      hand.entries = addToPool(hand.keys, each);
    }
    hand.methods.push(each.method);
    each.reference.owner = hand.name;
    if (hand !== main && each.isExposed) main.methods.push(forwarderTo(each));
  }
  return hands.map(({ name, methods, sourceFile }, index) => ({
    ...classOf(name, index === 0 ? [...methods, ...runtime.methods] : methods),
    fields: index === 0 ? runtime.fields : [],
    sourceFile: sourceFile?.replace(/.*[\\/]/, ''),
  }));
}

function forwarderTo({ reference, method }: PendingMethod): Method {
  const routine = buildRoutine(reference, (values) => returning(...values.map(({ load }) => load), invoke(reference)));
  return { ...method, code: emitRoutine(routine).code };
}
