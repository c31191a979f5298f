/* JavaScript for one instruction. It has no null or bounds checks, since JavaScript throws in those cases too. */
import { ACCESS, type Instruction, type Mnemonic, OPCODES, slotsOf, slotTypesOf } from '@callframe/isa-jvm';
import { COMPUTATIONS, NARROWINGS, operandSlots } from '../arithmetic/computations.ts';
import { readReal, writeReal } from '../arithmetic/reals.ts';
import type { Method } from '../classes/method.ts';
import type { RuntimeClass } from '../classes/runtime-class.ts';
import { ELEMENTS, type Primitive, type Value } from '../heap/objects.ts';
import { namedClass } from '../interpreter/object-actions.ts';
import { branchCondition, elementType, impliedConstant, localWidth, SHUFFLES } from '../interpreter/operands.ts';
import { Failure, Raise } from '../interruptions.ts';
import type { Runtime } from '../runtime.ts';
import type { TranslatorAccess } from './exchange.ts';
import { EXPRESSIONS } from './expressions.ts';
import { forwardingOf, isInlinable } from './inlining.ts';
import { OperandStack } from './operand-stack.ts';
import type { Source } from './source.ts';
import { type Kind, kindsOf, kindsOfSlots } from './translation.ts';

export interface Written {
  readonly text: string;
  /** More than one for a call that is inlined. */
  readonly steps: number;
  readonly mayThrow: boolean;
  /** Whether it may run another translated function. */
  readonly calls: boolean;
}

const GIVE_UP = 'throw UNWIND;';
const CONSTANT_TYPES: Readonly<Record<string, string>> = { int: 'I', long: 'J', float: 'F', double: 'D' };

function kindOfVariable(name: string): Kind {
  return name === '0' ? undefined : (name[0] as Kind);
}

export class InstructionWriter {
  private stack!: OperandStack;
  private facts = { steps: 1, mayThrow: false, calls: false };

  /** The locals of an inlined method are `aliases`: the variables in which its caller holds the arguments. */
  constructor(
    private readonly runtime: Runtime,
    private readonly translator: TranslatorAccess,
    private readonly source: Source,
    private readonly method: Method,
    private readonly routeTo: (index: number) => number,
    private readonly aliases?: readonly string[],
  ) {}

  write(instruction: Instruction, stack: readonly string[], firstSlot: number): Written {
    this.stack = new OperandStack(this.source, kindsOfSlots(stack), firstSlot, this.aliases !== undefined);
    this.facts = { steps: 1, mayThrow: true, calls: false };
    try {
      const simple = this.simple(instruction, OPCODES[instruction.mnemonic].general);
      const text = simple ?? this.fallible(instruction);
      return { ...this.facts, text, mayThrow: simple === undefined };
    } catch (thrown) {
      if (!(thrown instanceof Raise || thrown instanceof Failure)) throw thrown;
      return { ...this.facts, text: GIVE_UP };
    }
  }

  /** The instructions that cannot fail. */
  private simple(instruction: Instruction, general: Mnemonic): string | undefined {
    const { stack, source } = this;
    const jump = (target: number): string => `route = ${this.routeTo(target)}; continue;`;
    switch (instruction.form) {
      case 'number':
        return this.pushValues('I', [instruction.value]);
      case 'local':
        return this.local(general, instruction.slot);
      case 'increment': {
        const name = source.variable('i', instruction.slot);
        return `${name} = ${name} + ${instruction.amount} | 0;`;
      }
      case 'branch': {
        if (general === 'goto') return jump(instruction.target);
        const { relation, against } = branchCondition(general);
        const [first, second = against] = stack.pop(against === undefined ? 2 : 1);
        return `if (${first} ${relation} ${second}) { ${jump(instruction.target)} }`;
      }
      case 'switch': {
        const cases = instruction.keys.map((key, index) => `case ${key}: ${jump(instruction.targets[index])}`);
        return `switch (${stack.pop(1)}) { ${cases.join(' ')} default: ${jump(instruction.otherwise)} }`;
      }
      case 'plain':
        return this.plain(general);
      default:
        return undefined;
    }
  }

  private plain(mnemonic: Mnemonic): string | undefined {
    const { stack } = this;
    const constant = impliedConstant(mnemonic);
    if (constant) return this.pushValues(elementType(mnemonic), constant);
    const shuffle = SHUFFLES[mnemonic];
    if (shuffle) {
      const popped = stack.pop(shuffle.pops);
      const pushed = shuffle.pushes.map((position) => popped[position]);
      return stack.push(pushed.map(kindOfVariable), pushed);
    }
    const expression = EXPRESSIONS[mnemonic];
    const { pops = '', pushes = '' } = OPCODES[mnemonic];
    if (expression) return stack.push(kindsOf(pushes), [expression(...this.operands([...pops]))].flat());
    if (!mnemonic.endsWith('return')) return undefined;
    const { result } = this.method.type;
    const [first = '0', second] = stack.pop(slotsOf(result));
    return `${result === 'J' ? `wide.high = ${second}; ` : ''}return ${this.narrowed(result, first)};`;
  }

  private fallible(instruction: Instruction): string {
    const { runtime, source, stack } = this;
    const { mnemonic } = instruction;
    if (instruction.form === 'constant') {
      const { constant } = instruction;
      return this.pushValues(CONSTANT_TYPES[constant.kind] ?? 'A', runtime.linker.constant(constant));
    }
    if (instruction.form === 'type') return this.typed(instruction);
    if (instruction.form === 'member' && !mnemonic.startsWith('invoke')) return this.field(instruction);
    if (instruction.form === 'member' || instruction.form === 'call-site') return this.call(instruction);
    const { pops = '', pushes = '' } = OPCODES[mnemonic];
    const computation = COMPUTATIONS[mnemonic];
    if (computation)
      return stack.receive(pushes, [`${source.constant(computation)}(${this.operands([...pops])})`, 'wide.high']);
    if (mnemonic === 'arraylength') return stack.receive('I', [`${stack.pop(1)}.length`]);
    if (mnemonic.startsWith('monitor')) return `${stack.pop(1)}.type;`;
    return mnemonic === 'athrow' ? GIVE_UP : this.element(mnemonic);
  }

  private operands(types: readonly string[]): string[] {
    const slots = this.stack.pop(types.reduce((sum, type) => sum + slotsOf(type), 0));
    return operandSlots(types).map((slot) => slots[slot]);
  }

  private pushValues(type: string, values: readonly Value[]): string {
    return this.stack.push(
      kindsOf(type),
      values.map((value) => this.source.constant(value)),
    );
  }

  private narrowed(type: string, value: string): string {
    return NARROWINGS[type] ? `${this.source.constant(NARROWINGS[type])}(${value})` : value;
  }

  private local(mnemonic: Mnemonic, slot: number): string {
    const kinds = kindsOf(elementType(mnemonic));
    const names = kinds.map((kind, half) =>
      kind ? (this.aliases?.[slot + half] ?? this.source.variable(kind, slot + half)) : '',
    );
    if (mnemonic.endsWith('load')) return this.stack.push(kinds, names);
    const values = this.stack.pop(localWidth(mnemonic));
    return names.map((name, half) => name && `${name} = ${values[half]};`).join(' ');
  }

  private element(mnemonic: Mnemonic): string {
    const type = elementType(mnemonic);
    const stores = mnemonic.endsWith('store');
    const [array, index, ...value] = this.stack.pop(2 + (stores ? slotsOf(type) : 0));
    if (type === 'A')
      return stores ? `${array}.store(${index}, ${value});` : this.stack.receive(type, [`${array}.load(${index})`]);
    const offset = `${index} * ${ELEMENTS[type as Primitive].size}`;
    return this.access(
      type as Primitive,
      array,
      offset,
      stores && type === 'B' ? [`${value} & ${array}.byteMask`] : value,
    );
  }

  /** Reads an array's bytes, or writes them if there is a value. */
  private access(type: Primitive, array: string, offset: string, [first, second]: readonly string[]): string {
    const { access } = ELEMENTS[type];
    const read = (at: string): string => `${array}.view.get${access}(${at}, true)`;
    const write = (at: string, value: string): string => `${array}.view.set${access}(${at}, ${value}, true);`;
    if (type === 'F' || type === 'D') {
      const place = `${array}.view, '${type}', ${offset}`;
      const { source } = this;
      if (first !== undefined)
        return `if (typeof ${first} === 'number') ${write(offset, first)} else ${source.constant(writeReal)}(${place}, ${first}, true);`;
      const value = `(spare = ${read(offset)}) === spare ? spare : ${source.constant(readReal)}(${place}, true)`;
      return this.stack.push(kindsOf(type), [value]);
    }
    if (first === undefined) return this.stack.receive(type, [read(offset), read(`${offset} + 4`)]);
    // Nothing is written unless both halves of a long can be.
    return type === 'J'
      ? `${read(offset)}; ${write(`${offset} + 4`, second)} ${write(offset, first)}`
      : write(offset, first);
  }

  private needing({ state }: RuntimeClass): string {
    return state.status === 'initialized'
      ? ''
      : `if (${this.source.constant(state)}.status !== 'initialized') ${GIVE_UP} `;
  }

  private field(instruction: Instruction & { form: 'member' }): string {
    const { owner, slot, descriptor, access } = this.runtime.linker.field(this.method, instruction);
    const isStatic = (access & ACCESS.static) !== 0;
    const value = instruction.mnemonic[0] === 'p' ? this.stack.pop(slotsOf(descriptor)) : undefined;
    const fields = isStatic ? this.source.constant(owner.state.statics) : `${this.stack.pop(1)}.fields`;
    const text = value
      ? value.map((half, index) => `${fields}[${slot + index}] = ${this.narrowed(descriptor, half)};`).join(' ')
      : this.stack.receive(descriptor, [`${fields}[${slot}]`, `${fields}[${slot + 1}]`]);
    return (isStatic ? this.needing(owner) : '') + text;
  }

  private typed(instruction: Instruction & { form: 'type' }): string {
    const { runtime, source, stack } = this;
    const named = namedClass(runtime, instruction);
    const [heap, type] = [source.constant(runtime.heap), source.constant(named)];
    if (instruction.mnemonic === 'new')
      return this.needing(named) + stack.receive('A', [`${heap}.instantiate(${type})`]);
    const operands = stack.pop(instruction.dimensions ?? 1);
    if (instruction.mnemonic === 'checkcast') return `${type}.checkCast(${operands});`;
    if (instruction.mnemonic === 'instanceof')
      return stack.receive('I', [`(${operands} !== null && ${type}.accepts(${operands}))`]);
    return stack.receive('A', [`${heap}.nestedArrays(${type}, [${operands}])`]);
  }

  private call(instruction: Instruction & { form: 'member' | 'call-site' }): string {
    const { source, stack, translator } = this;
    const callee = this.runtime.linker.callee(this.method, instruction);
    const { method } = callee;
    const giving = (call: string): string => stack.receive(method.type.result, [call, 'wide.high']);
    const { computation } = method.declaration;
    if (computation) return giving(`${source.constant(computation)}(${this.operands(method.type.parameters)})`);
    const slots = stack.pop(method.argumentSlots);
    if (method.owner.name === 'java/lang/invoke/VarHandle') return this.view(method, slots);
    if (method.isStatic && method.native) return giving(`${source.constant(method.native)}([${slots}])`);
    const ready = method.isStatic ? this.needing(method.owner) : '';
    const inlined = this.aliases || ready ? undefined : this.inlineIfShort(method, slots);
    if (inlined) return inlined;
    this.facts.calls = true;
    const given = ['room', 0, ...slots].join(', ');
    if (method.isStatic) {
      translator.entryOf(method);
      return ready + giving(`${source.constant(method)}.entry(${given})`);
    }
    const target = `spare = ${source.constant(callee)}.targetFor(${slots[0]});`;
    return `${target} ${giving(`(spare.entry ?? ${source.constant(translator)}.entryOf(spare))(${given})`)}`;
  }

  /** A little-endian view of the right type is read in place, and any other is left to the library. */
  private view(method: Method, slots: readonly string[]): string {
    const [handle, array, index, ...value] = slots;
    const type = (method.type.parameters[2] ?? method.type.result) as Primitive;
    const check = `spare = ${handle}.state; if (spare.element !== '${type}' || !spare.isLittle) ${GIVE_UP}`;
    return `${check} ${this.access(type, array, index, value)}`;
  }

  private inlineIfShort(method: Method, slots: readonly string[]): string | undefined {
    const forwarding = forwardingOf(this.runtime, method);
    const body = forwarding?.to ?? method;
    if (!isInlinable(body) || this.translator.hasBreakpoint(method) || this.translator.hasBreakpoint(body))
      return undefined;
    if (!forwarding) return this.inline(method, slots, method.frameSize);
    this.facts.steps += forwarding.steps;
    // The class may be initialised anew when the machine goes back in time.
    const guard = `if (${this.source.constant(method.owner.state.statics)}[${forwarding.slot}] !== null) ${GIVE_UP}`;
    return `${guard} ${this.inline(body, slots, method.frameSize + body.frameSize)}`;
  }

  private inline(method: Method, slots: readonly string[], frameSize: number): string {
    const { runtime, source } = this;
    const instructions = method.code?.instructions ?? [];
    const types = slotTypesOf(method.owner.declaration, method.declaration, runtime.classes.hierarchy);
    const writer = new InstructionWriter(runtime, this.translator, source, method, this.routeTo, slots);
    const body = instructions.slice(0, -1).map((each, index) => writer.write(each, types[index]?.stack ?? [], 0).text);
    const { result } = method.type;
    const [first = '0', second] = new OperandStack(source, kindsOfSlots(types.at(-1)?.stack ?? []), 0, true).pop(
      slotsOf(result),
    );
    this.facts.steps += instructions.length;
    const room = `if (room < ${frameSize}) ${GIVE_UP}`;
    return [room, ...body, this.stack.push(kindsOf(result), [this.narrowed(result, first), second])].join(' ');
  }
}
