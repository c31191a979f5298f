// GNU-style inline assembly: constraints become operands, and the template is filled in once they have their places.
import { Access, Mark, type Register } from '@callframe/codegen';
import { type InlineAssembly, Op, type Value } from '@callframe/ir';
import { addressOf, type Immediate, immediate, Mnemonic, Register as Named, type Operand } from '@callframe/isa-x86';
import type { ExpansionWriter } from '../code/code.ts';
import { Address, NO_REGISTER } from '../code/operands.ts';
import { Bank, bankOf, FIRST_VECTOR, General, registerCalled } from '../code/registers.ts';
import { writeTemplate } from '../code/template.ts';
import type { Selector } from './selector.ts';
import { popFloat, pushFloat } from './x87.ts';

const FIXED: Readonly<Record<string, Register>> = {
  a: General.Ax,
  b: General.Bx,
  c: General.Cx,
  d: General.Dx,
  S: General.Si,
  D: General.Di,
  A: General.Ax,
};
/** The constraint letters that ask for a constant, each with a test of the values that it takes. */
const CONSTANTS: Readonly<Record<string, (value: bigint) => boolean>> = {
  I: (value) => value >= 0 && value < 32,
  J: (value) => value >= 0 && value < 64,
  K: (value) => value === BigInt.asIntN(8, value),
  L: (value) => [0xffn, 0xffffn, 0xffffffffn].includes(value),
  M: (value) => value >= 0 && value < 4,
  N: (value) => value >= 0 && value < 256,
  O: (value) => value >= 0 && value < 128,
  Z: (value) => value === BigInt.asUintN(32, value),
  e: (value) => value === BigInt.asIntN(32, value),
  g: (value) => value === BigInt.asIntN(32, value),
  i: () => true,
  n: () => true,
  X: () => true,
};
const KNOWN_LETTERS = /^(([=+&%,?!*\dabcdSDArRqQlgXxvtufmoV<>pinsIJKLMNOeZEFy]|Yz)+|=?&?\{.*\})$/;
/** An output that is the truth of a condition on the flags, as `=@ccz`. */
const CONDITION = /^=@cc(n?([abgl]e?|[ceopsz]))$/;
const IGNORED_CLOBBERS = /^(memory|cc|flags|dirflag|fpsr|st(\(\d\))?|mm\d)$/;
const ANY_DEPTH = -1;

/** What `%0` and its kin stand for. */
type Binding =
  | {
      readonly kind: 'register';
      readonly register: Register;
      access: Access;
      readonly size: number;
      readonly upper?: Register;
    }
  | { readonly kind: 'memory'; readonly address: Address }
  | { readonly kind: 'constant'; readonly constant: Immediate }
  | { readonly kind: 'x87'; readonly depth: number };

class AssemblySelector {
  private readonly s: Selector;
  private readonly assembly: InlineAssembly;
  private readonly bindings: Binding[] = [];
  /** The copies to make just before the assembly. */
  private readonly loads: [to: Register, from: Register][] = [];
  /** The inputs on the x87 stack, by depth. */
  private readonly pushed: Value[] = [];

  constructor(s: Selector, assembly: InlineAssembly) {
    this.s = s;
    this.assembly = assembly;
  }

  select(instruction: Value): void {
    const { s, assembly, bindings } = this;
    const { fn } = s;
    const outputs = assembly.outputs.length > 0 ? [instruction] : [];
    for (let next = fn.next(instruction); fn.op(next) === Op.Result; next = fn.next(next))
      outputs[fn.detail<Op.Result>(next)] = next;
    for (const [index, { constraint, type }] of assembly.outputs.entries()) {
      const early = constraint.includes('&') ? Access.Throughout : 0;
      const letters = CONDITION.test(constraint) && s.unit.types[type].size <= s.word ? 'q' : constraint;
      bindings.push(
        this.bindRegister(letters, s.unit.types[type].registerClass, s.unit.types[type].size, Access.Write | early),
      );
      if (bindings[index].kind === 'x87' && !/[tu]/.test(constraint))
        throw this.unsupported(constraint, "an output on the x87 stack must be 't' or 'u'");
      if (constraint.includes('+'))
        throw this.unsupported(constraint, `output ${index} needs an input that names it instead`);
    }
    for (const [index, constraint] of assembly.inputs.entries())
      bindings.push(this.bindInput(constraint, fn.operand(instruction, index)));
    this.pushInputs(instruction);
    for (const [to, from] of this.loads.toSorted((a, b) => b[0] - a[0])) s.copy(to, from);
    this.writeInstruction(instruction);
    this.takeOutputs(outputs);
  }

  /** Inputs that may lie anywhere on the x87 stack take the depths that the others leave free. */
  private pushInputs(instruction: Value): void {
    const { s, bindings, pushed } = this;
    const first = this.assembly.outputs.length;
    for (const [index, binding] of bindings.entries()) {
      if (binding.kind !== 'x87' || binding.depth !== ANY_DEPTH) continue;
      const depth = [...pushed, undefined].indexOf(undefined);
      bindings[index] = { kind: 'x87', depth };
      pushed[depth] = s.fn.operand(instruction, index - first);
    }
    if (pushed.length > 0 && !pushed[0]) throw this.unsupported('u', 'no input lies above it on the x87 stack');
    for (const value of pushed.toReversed()) pushFloat(s, value);
  }

  private writeInstruction(instruction: Value): void {
    const { s, assembly } = this;
    const { code } = s;
    const settings = assembly.outputs.map(({ constraint }, index) => {
      const condition = CONDITION.exec(constraint)?.[1];
      return condition ? `\nset${condition} %b${index}\nmovzbl %b${index}, %k${index}` : '';
    });
    const template = assembly.template + settings.join('');
    const operands = new Map<Binding, number>();
    const position = s.fn.position(instruction) ?? s.fn.origin;
    const operandFor = (writer: ExpansionWriter, binding: Binding): Operand => {
      const operand = operands.get(binding) ?? 0;
      if (binding.kind === 'register')
        return writer.operand(operand, binding.upper === undefined ? binding.size : s.word);
      if (binding.kind === 'memory') return writer.memory(binding.address, operand, 0);
      return binding.kind === 'constant' ? binding.constant : Named.St0 + binding.depth;
    };
    const number = s.nextAssemblyNumber();
    s.expand((writer) => {
      const filled = this.bindings.map((binding) => operandFor(writer, binding));
      writeTemplate(writer.stream, template, filled, { number, hasAvx: s.hasAvx, origin: position });
    });
    const clobbers = this.clobbers();
    s.destroys(clobbers).marks(Mark.Unique);
    // An input must not share a register that the assembly clobbers, or that holds an early-clobber output.
    const lasting = clobbers.length === 0 ? 0 : Access.Throughout;
    for (const binding of new Set(this.bindings)) {
      operands.set(binding, code.operandCount);
      if (binding.kind === 'register') {
        const access = binding.access & Access.Write ? binding.access : binding.access | lasting;
        s.implies(binding.register, access);
        if (binding.upper !== undefined) s.implies(binding.upper, access);
      } else if (binding.kind === 'memory') {
        for (const register of [binding.address.base, binding.address.index]) {
          if (register !== NO_REGISTER) s.implies(register, Access.Read | Access.Throughout);
        }
      }
    }
    // The assembly may call, or use the stack below the pointer.
    s.frame.callingBlocks.add(s.block);
  }

  private takeOutputs(outputs: readonly (Value | undefined)[]): void {
    const { s, bindings, assembly } = this;
    const onX87Stack: { value: Value | undefined; depth: number }[] = [];
    for (const index of assembly.outputs.keys()) {
      const [binding, value] = [bindings[index], outputs[index]];
      if (binding.kind === 'x87') onX87Stack.push({ value, depth: binding.depth });
      if (binding.kind !== 'register' || !value) continue;
      if (s.isLowerNeeded(value)) s.copy(s.result(value), binding.register);
      if (s.isUpperNeeded(value) && binding.upper !== undefined) s.copy(s.upperResult(value), binding.upper);
    }
    for (const { value } of onX87Stack.sort((a, b) => a.depth - b.depth)) {
      if (value) popFloat(s, s.result(value), s.size(value));
      else s.expand(({ stream }) => stream.emit(Mnemonic.Fstp, Named.St0));
    }
    // Inputs that the assembly neither overwrites nor lists as popped are still on the x87 stack.
    const popped = assembly.clobbers.filter((name) => /^%?st/.test(name)).length;
    const tied = assembly.inputs.filter(
      (constraint) => bindings[Number.parseInt(constraint, 10)]?.kind === 'x87',
    ).length;
    for (let left = this.pushed.length - popped - tied; left > 0; left--)
      s.expand(({ stream }) => stream.emit(Mnemonic.Fstp, Named.St0));
  }

  private bindInput(constraint: string, value: Value): Binding {
    const { s } = this;
    const constant = constraint.includes('{') ? undefined : this.constantFor(constraint, value);
    if (constant) return { kind: 'constant', constant };
    if (/^[=+&%]*[moV<>]+$/.test(constraint)) return { kind: 'memory', address: s.address(value) };
    if (constraint === 'p') return { kind: 'memory', address: Address.in(s.register(value)) };
    const twin = /^%?\d+$/.test(constraint) ? Number(constraint.replace('%', '')) : undefined;
    if (twin !== undefined && twin >= this.assembly.outputs.length)
      throw this.unsupported(constraint, 'there is no such output');
    const binding =
      twin === undefined
        ? this.bindRegister(constraint, s.classOf(value), s.size(value), Access.Read)
        : this.bindings[twin];
    if (binding.kind === 'x87' && binding.depth !== ANY_DEPTH) this.pushed[binding.depth] = value;
    if (binding.kind !== 'register') return binding;
    if (twin !== undefined && s.unit.types[this.assembly.outputs[twin].type].registerClass !== s.classOf(value)) {
      throw this.unsupported(constraint, 'the input and its output need different kinds of register');
    }
    binding.access |= Access.Read;
    this.loads.push([binding.register, s.copySource(value)]);
    if (binding.upper !== undefined && s.isPair(value)) this.loads.push([binding.upper, s.upperSource(value)]);
    else if (binding.upper !== undefined) this.loads.push([binding.upper, s.constant(0)]);
    return binding;
  }

  private constantFor(constraint: string, value: Value): Immediate | undefined {
    const { fn } = this.s;
    if (fn.op(value) === Op.Symbol)
      return /[isX]/.test(constraint) && !this.s.unit.threadLocals.has(fn.detail<Op.Symbol>(value))
        ? addressOf(fn.detail<Op.Symbol>(value))
        : undefined;
    if (fn.op(value) !== Op.Constant || this.s.classOf(value) !== Bank.General) return undefined;
    const signed = BigInt.asIntN(8 * this.s.size(value), fn.bits(value));
    if (![...constraint].some((letter) => CONSTANTS[letter]?.(signed))) return undefined;
    return immediate(CONSTANTS.e(signed) ? Number(signed) : signed);
  }

  private bindRegister(constraint: string, bank: Bank, size: number, access: Access): Binding {
    const { s } = this;
    if (!KNOWN_LETTERS.test(constraint)) throw this.unsupported(constraint, 'it is not supported');
    const isPair = bank === Bank.General && size > s.word;
    const variable = /\{(.*)\}/.exec(constraint)?.[1];
    if (variable !== undefined) {
      const register = registerCalled(variable, s.word);
      if (register !== undefined && bankOf(register) === bank && !isPair)
        return { kind: 'register', register, access, size };
      throw this.unsupported(constraint, 'there is no such register for this operand');
    }
    if (bank !== Bank.General && /[tuf]/.test(constraint))
      return { kind: 'x87', depth: constraint.includes('t') ? 0 : constraint.includes('u') ? 1 : ANY_DEPTH };
    if (bank === Bank.Vector && constraint.includes('Yz'))
      return { kind: 'register', register: FIRST_VECTOR, access, size };
    if (bank === Bank.Vector && /[xvX]/.test(constraint))
      return { kind: 'register', register: s.temporary(size, bank), access, size };
    if (bank === Bank.General && /[rRqQlgX]/.test(constraint)) {
      const isRestricted = constraint.includes('Q') || (s.word === 4 && (constraint.includes('q') || size === 1));
      const [register, upper] = [s.temporary(Math.min(size, s.word)), isPair ? s.temporary(4) : undefined];
      return { kind: 'register', register, upper, size, access: access | (isRestricted ? Access.Restricted : 0) };
    }
    const letter = [...constraint].find((each) => each in FIXED);
    if (bank === Bank.General && letter && (letter === 'A' || !isPair)) {
      return { kind: 'register', register: FIXED[letter], upper: isPair ? General.Dx : undefined, access, size };
    }
    throw this.unsupported(
      constraint,
      /[inIJKLMNOeZ]/.test(constraint) ? 'the operand is not a constant in its range' : 'it does not suit this operand',
    );
  }

  private clobbers(): Register[] {
    const { s } = this;
    const registers: Register[] = [];
    for (const written of this.assembly.clobbers) {
      const name = written.replace(/^%/, '');
      if (IGNORED_CLOBBERS.test(name)) continue;
      const register = registerCalled(name, s.word);
      if (register === undefined) throw s.error('invalid-assembly', `there is no register called '${name}' to clobber`);
      if (register === General.Sp || (register === General.Bp && s.frame.hasPointer)) {
        throw s.error('invalid-assembly', `assembly cannot clobber '${name}', which this function's frame needs`);
      }
      registers.push(register);
    }
    return registers;
  }

  private unsupported(constraint: string, reason: string): Error {
    return this.s.error('invalid-assembly', `the constraint '${constraint}' cannot be met: ${reason}`);
  }
}

export function selectAssembly(s: Selector, instruction: Value): void {
  new AssemblySelector(s, s.fn.detail<Op.Assembly>(instruction)).select(instruction);
}
