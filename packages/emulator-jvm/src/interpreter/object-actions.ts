import { ACCESS, descriptorOfClass, type Instruction, slotsOf } from '@callframe/isa-jvm';
import { NARROWINGS } from '../arithmetic/computations.ts';
import type { Callee } from '../classes/linker.ts';
import type { Method } from '../classes/method.ts';
import type { Field, RuntimeClass } from '../classes/runtime-class.ts';
import type { Instance, JavaArray, Reference } from '../heap/objects.ts';
import { exactValue, loadElement, slotsFor, storeElement } from '../heap/values.ts';
import { nonNull, Raise } from '../interruptions.ts';
import type { Runtime } from '../runtime.ts';
import type { Action, Frame } from './frame.ts';
import { elementType } from './operands.ts';
import { Throw } from './requests.ts';

type Effect = (frame: Frame) => void;

/** The action of an instruction that deals with objects, arrays or classes. */
export function objectAction(runtime: Runtime, method: Method, instruction: Instruction, index: number): Action {
  const { linker, stack } = runtime;
  /** The instruction is tried again after any initialisers that `needed` has yet to run. */
  const continuing =
    (effect: Effect, needed?: RuntimeClass): Action =>
    (frame) => {
      if (needed && !stack.initialize(needed)) return index;
      effect(frame);
      return index + 1;
    };
  if (instruction.form === 'type') {
    const type = namedClass(runtime, instruction);
    return continuing(typeEffect(runtime, instruction, type), instruction.mnemonic === 'new' ? type : undefined);
  }
  if (instruction.form === 'member' && instruction.member.descriptor[0] !== '(') {
    const field = linker.field(method, instruction);
    const isStatic = (field.access & ACCESS.static) !== 0;
    return continuing(
      fieldEffect(field, isStatic, instruction.mnemonic[0] === 'p'),
      isStatic ? field.owner : undefined,
    );
  }
  if (instruction.form === 'member' || instruction.form === 'call-site')
    return callAction(runtime, linker.callee(method, instruction), index);
  return continuing(plainEffect(instruction));
}

/** The class that an instruction makes or tests for. */
export function namedClass({ classes }: Runtime, { mnemonic, type }: Instruction & { form: 'type' }): RuntimeClass {
  if (mnemonic === 'newarray') return classes.load(`[${type}`);
  const named = classes.load(mnemonic === 'anewarray' ? `[${descriptorOfClass(type)}` : type);
  if (mnemonic === 'new' && named.declaration.access & (ACCESS.abstract | ACCESS.interface))
    throw new Raise('InstantiationError', named.javaName);
  return named;
}

function callAction({ stack }: Runtime, callee: Callee, index: number): Action {
  const { method } = callee;
  const { argumentSlots, isStatic, owner } = method;
  return (frame) => {
    if (isStatic && !method.native && !stack.initialize(owner)) return index;
    const target = isStatic ? method : callee.targetFor(frame.peek(argumentSlots - 1));
    stack.call(target, frame.popAll(argumentSlots), 'call');
    return index;
  };
}

function fieldEffect({ owner, slot, descriptor }: Field, isStatic: boolean, writes: boolean): Effect {
  const width = slotsOf(descriptor);
  const narrow = NARROWINGS[descriptor];
  const receivers = isStatic ? 0 : 1;
  return (frame) => {
    const fields = isStatic ? owner.state.statics : nonNull(frame.peek<Instance | null>(writes ? width : 0)).fields;
    if (writes) {
      if (width === 2) fields[slot + 1] = frame.pop();
      fields[slot] = narrow ? narrow(frame.pop()) : frame.pop();
    }
    frame.top -= receivers;
    if (writes) return;
    frame.push(fields[slot]);
    if (width === 2) frame.push(fields[slot + 1]);
  };
}

function typeEffect({ heap }: Runtime, instruction: Instruction & { form: 'type' }, type: RuntimeClass): Effect {
  const { mnemonic, dimensions = 1 } = instruction;
  switch (mnemonic) {
    case 'new':
      return (frame) => frame.push(heap.instantiate(type));
    case 'checkcast':
      return (frame) => type.checkCast(frame.peek());
    case 'instanceof':
      return (frame) => {
        const object = frame.pop<Reference>();
        frame.push(object && type.accepts(object) ? 1 : 0);
      };
    default:
      return (frame) => {
        const lengths = frame.slots.slice(frame.top - dimensions, frame.top) as number[];
        frame.replace(dimensions, [heap.nestedArrays(type, lengths)]);
      };
  }
}

function plainEffect({ mnemonic }: Instruction): Effect {
  const arrayAt = (frame: Frame, above: number): JavaArray => nonNull(frame.peek<JavaArray | null>(above));
  switch (mnemonic) {
    case 'arraylength':
      return (frame) => frame.replace(1, [arrayAt(frame, 0).length]);
    case 'athrow':
      return (frame) => {
        throw new Throw(nonNull(frame.peek<Instance | null>()));
      };
    // No other thread can be running, so a monitor is always free.
    case 'monitorenter':
    case 'monitorexit':
      return (frame) => void nonNull(frame.pop());
  }
  const type = elementType(mnemonic);
  const width = slotsOf(type);
  if (mnemonic.endsWith('load'))
    return (frame) => frame.replace(2, slotsFor(type, loadElement(arrayAt(frame, 1), frame.peek())));
  return (frame) => {
    storeElement(arrayAt(frame, width + 1), frame.peek(width), exactValue(type, frame.slots, frame.top - width));
    frame.top -= width + 2;
  };
}
