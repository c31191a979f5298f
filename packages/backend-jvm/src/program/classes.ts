// Deals methods to classes. One class holds all but the largest programs; the limit is its constant pool.
import { ACCESS, type ClassFile, type Method } from '@callframe/isa-jvm';
import type { MethodReference } from '../routine/routine.ts';
import type { Runtime } from '../runtime/runtime.ts';

/** The class file version of Java 11. */
const VERSION = 55;
/** Of a pool's 65,534 entries. The others are left for the runtime and for stack map frames. */
const POOL_BUDGET = 62_000;

export interface PendingMethod {
  readonly reference: MethodReference;
  readonly method: Method;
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

/** The main class comes first, with the runtime and the earliest methods. Sets the owner of each method's reference. */
export function dealToClasses(pending: readonly PendingMethod[], runtime: Runtime): ClassFile[] {
  const groups: Method[][] = [[]];
  const nameOf = (index: number): string => (index === 0 ? runtime.className : `${runtime.className}$${index}`);
  const keys = new Set<unknown>();
  let entries = 3 * runtime.fields.length;
  for (const each of pending) {
    entries += addToPool(keys, each);
    if (entries > POOL_BUDGET) {
      groups.push([]);
      keys.clear();
      entries = addToPool(keys, each);
    }
    groups[groups.length - 1].push(each.method);
    each.reference.owner = nameOf(groups.length - 1);
  }
  const [main, ...others] = groups.map((methods, index) => classOf(nameOf(index), methods));
  return [{ ...main, fields: runtime.fields, methods: [...main.methods, ...runtime.methods] }, ...others];
}
