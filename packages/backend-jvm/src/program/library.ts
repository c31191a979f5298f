// How Java calls into compiled code. All of that code shares one memory and one shadow stack, so every way in holds
// the main class's lock. An entry point also puts the shadow stack, the local handles and any chain of roots back as they
// were, however the call ends:
//
//   public static synchronized int f(int a) {
//       int stack = $stack, locals = $localCount;
//       try { return Name$1.f(a); } finally { $stack = stack; $releaseLocals(locals); }
//   }
import { ROOT_FRAMES } from '@callframe/ir';
import {
  ACCESS,
  type ClassFile,
  CodeBuilder,
  type Instruction,
  localInstruction,
  type Member,
  type Method,
  type Mnemonic,
  parseMethodType,
  plainInstruction,
  slotsOf,
} from '@callframe/isa-jvm';
import { kindOfDescriptor } from '../convention.ts';
import { getStatic, integer, invoke, putStatic, typed } from '../routine/steps.ts';
import { ALLOCATION_ACCESS, MEMORY_ACCESS } from '../runtime/java-access.ts';
import { classOf } from './classes.ts';
import type { Symbols } from './symbols.ts';

function mnemonicFor(descriptor: string, stem: 'load' | 'return'): Mnemonic {
  if (descriptor === 'V') return 'return';
  return descriptor.length > 1 ? `a${stem}` : typed(kindOfDescriptor(descriptor), stem);
}

/** Calls a method with the arguments that the current one was given. */
function forward(target: Member): Instruction[] {
  let next = 0;
  const loads = parseMethodType(target.descriptor).parameters.map((type) => {
    const slot = next;
    next += slotsOf(type);
    return localInstruction(mnemonicFor(type, 'load'), slot);
  });
  return [...loads, invoke(target)];
}

function returnFrom({ descriptor }: Member): Instruction {
  return plainInstruction(mnemonicFor(parseMethodType(descriptor).result, 'return'));
}

/** The method of the main class through which Java calls a function. */
export function entryPoint(name: string, target: Member, symbols: Symbols): Method {
  const { runtime } = symbols;
  const builder = new CodeBuilder();
  const add = (...instructions: Instruction[]): void => {
    for (const each of instructions) builder.add(each);
  };
  const stack = parseMethodType(target.descriptor).parameterSlots;
  const [locals, roots] = [stack + 1, stack + 2];
  const restore = [
    localInstruction('iload', stack),
    putStatic(runtime.field('$stack')),
    localInstruction('iload', locals),
    runtime.call('$releaseLocals'),
  ];
  add(getStatic(runtime.field('$stack')), localInstruction('istore', stack));
  add(getStatic(runtime.field('$localCount')), localInstruction('istore', locals));
  const rootFrames = symbols.addressOf(ROOT_FRAMES);
  if (rootFrames) {
    const address = integer(rootFrames);
    add(address, runtime.call('$getInt'), localInstruction('istore', roots));
    restore.push(address, localInstruction('iload', roots), runtime.call('$putInt'));
  }
  const start = builder.place();
  add(...forward(target));
  const end = builder.place();
  add(...restore, returnFrom(target));
  builder.catch(start, end, builder.place());
  add(...restore, plainInstruction('athrow'));
  const access = ACCESS.public | ACCESS.static | ACCESS.synchronized;
  return { access, name, descriptor: target.descriptor, code: builder.finish(1 + (rootFrames ? roots : locals)) };
}

function forwarder(access: number, name: string, target: Member): Method {
  const builder = new CodeBuilder();
  for (const each of [...forward(target), returnFrom(target)]) builder.add(each);
  const { descriptor } = target;
  return { access, name, descriptor, code: builder.finish(parseMethodType(descriptor).parameterSlots) };
}

/**
 * The class through which Java reaches a library's memory, `NameMemory` for `Name`, and the methods of the main class
 * that take the lock for it. It can allocate only if the library has C's `malloc` and `free`.
 */
export function memoryClass(symbols: Symbols): { classFile: ClassFile; entryPoints: Method[] } {
  const { runtime } = symbols;
  const canAllocate =
    symbols.methodOf('malloc')?.descriptor === '(I)I' && symbols.methodOf('free')?.descriptor === '(I)V';
  const methods: Method[] = [];
  const entryPoints: Method[] = [];
  for (const [name, worker] of Object.entries({ ...MEMORY_ACCESS, ...(canAllocate ? ALLOCATION_ACCESS : {}) })) {
    const target = runtime.field(worker);
    const locking = { ...target, name: `${worker}Locked` };
    entryPoints.push(forwarder(ACCESS.static | ACCESS.synchronized, locking.name, target));
    methods.push(forwarder(ACCESS.public | ACCESS.static, name, locking));
  }
  return { classFile: classOf(`${runtime.className}Memory`, methods), entryPoints };
}
