// GNU-style inline assembly: constraints become operands, and the template is filled in once they have their places.
import { Access, Mark, type Register } from '@callframe/codegen';
import { compileError, type InlineAssembly, Op, type Value } from '@callframe/ir';
import {
  addressOf,
  assemble,
  canEncode,
  formatOperand,
  type Immediate,
  immediate,
  isLogicalImmediate,
  type Operand,
  register,
  registerNumber,
  View,
  WZR,
  XZR,
  ZERO_NUMBER,
} from '@callframe/isa-aarch64';
import { fitsSum, type Place, type Use, use } from '../code.ts';
import { Bank, FRAME_POINTER, LINK_REGISTER, named, STACK_POINTER, V0, X16, X17 } from '../registers.ts';
import type { Selector } from './selector.ts';

/** The constraint letters that ask for a constant, each with a test of the values that it takes. */
const CONSTANTS: Readonly<Record<string, (value: bigint) => boolean>> = {
  I: (value) => value >= 0 && fitsSum(Number(value)),
  J: (value) => value <= 0 && fitsSum(Number(value)),
  K: (value) => isLogicalImmediate(value, 32),
  L: (value) => isLogicalImmediate(value, 64),
  M: (value) => canEncode('mov', WZR, immediate(value)),
  N: (value) => canEncode('mov', XZR, immediate(value)),
  Z: (value) => value === 0n,
  g: () => true,
  i: () => true,
  n: () => true,
  X: () => true,
};

/** The views that a letter after `%` asks for. */
const VIEWS: Readonly<Record<string, View>> = {
  w: View.W,
  x: View.X,
  b: View.B,
  h: View.H,
  s: View.S,
  d: View.D,
  q: View.Q,
};
const ALIASES: Readonly<Record<string, Register>> = { fp: FRAME_POINTER, lr: LINK_REGISTER, sp: STACK_POINTER };
/** An output that is the truth of a condition on the flags, as `=@cceq`. */
const CONDITION = /^=@cc(\w\w)$/;

/**
 * Any move may change x16 and x17. So a register variable in one of those stays in an ordinary register, which is copied
 * to and from the one that it `standsFor` right beside the assembly.
 */
type RegisterBinding = Use & { readonly standsFor?: Register };

/** What `%0` and its kin stand for. */
type Binding = RegisterBinding | Place | Immediate;

function registerCalled(name: string): Register | undefined {
  const [, letter, digits] = /^([rxwvqdshb])([12]?\d|3[01])$/.exec(name) ?? [];
  if (!letter) return ALIASES[name];
  if (!'rxw'.includes(letter)) return V0 + Number(digits);
  return digits === '31' ? undefined : Number(digits);
}

function unmet(s: Selector, constraint: string, reason: string): Error {
  return s.error('invalid-assembly', `the constraint '${constraint}' cannot be met: ${reason}`);
}

function bindRegister(
  s: Selector,
  constraint: string,
  { registerClass, size }: { registerClass: Bank; size: number },
  access: Access,
): RegisterBinding {
  const isGeneral = registerClass === Bank.General;
  const view = isGeneral ? View.X : View.Q;
  const variable = /\{(.*)\}/.exec(constraint)?.[1];
  if (variable !== undefined) {
    const fixed = registerCalled(variable) ?? STACK_POINTER;
    if (isGeneral && (fixed === X16 || fixed === X17))
      return { ...use(s.temporary(size, registerClass), view, access), standsFor: fixed };
    if (fixed !== STACK_POINTER && fixed < V0 === isGeneral) return use(fixed, view, access);
    throw unmet(s, constraint, 'there is no such register for this operand');
  }
  if ((isGeneral ? /[rgX]/ : /[wX]/).test(constraint)) return use(s.temporary(size, registerClass), view, access);
  const wantsConstant = [...constraint].some((letter) => letter in CONSTANTS);
  throw unmet(
    s,
    constraint,
    wantsConstant ? 'the operand is not a constant in its range' : 'it does not suit this operand',
  );
}

function bindConstant({ fn, unit }: Selector, constraint: string, value: Value): Immediate | undefined {
  if (constraint.includes('{')) return undefined;
  if (fn.op(value) === Op.Symbol) {
    const name = fn.detail<Op.Symbol>(value);
    return /[isSX]/.test(constraint) && !unit.threadLocals.has(name) ? addressOf(name) : undefined;
  }
  const isInteger = fn.op(value) === Op.Constant && unit.types[fn.type(value)].registerClass === Bank.General;
  return isInteger && [...constraint].some((letter) => CONSTANTS[letter]?.(fn.bits(value)))
    ? immediate(fn.bits(value))
    : undefined;
}

function clobbersOf(s: Selector, { clobbers }: InlineAssembly): Register[] {
  return clobbers
    .filter((name) => name !== 'memory' && name !== 'cc')
    .map((name) => {
      const clobbered = registerCalled(name);
      if (clobbered === undefined)
        throw s.error('invalid-assembly', `there is no register called '${name}' to clobber`);
      if (clobbered === STACK_POINTER || (clobbered === FRAME_POINTER && s.frame.hasPointer))
        throw s.error('invalid-assembly', `assembly cannot clobber '${name}', which this function's frame needs`);
      return clobbered;
    });
}

/** An operand as `%` with a letter shows it, or nothing if the letter does not suit it. */
function show(operand: Operand, binding: Binding, letter: string): string | undefined {
  const view: View | undefined = VIEWS[letter];
  if (binding.kind === 'place') return letter === '' ? formatOperand(operand) : undefined;
  if (binding.kind === 'immediate') {
    if (view <= View.X && !binding.fixup && Number(binding.value) === 0)
      return formatOperand(register(view, ZERO_NUMBER));
    if (letter === 'n' && !binding.fixup) return String(-binding.value);
    return /^[cwx]?$/.test(letter) ? formatOperand(binding).replace('#', '') : undefined;
  }
  const [number, isGeneral] = [registerNumber(operand as never), binding.view === View.X];
  if (letter === '') return `${isGeneral ? 'x' : 'v'}${number}`;
  if (letter === 'a' && isGeneral) return `[x${number}]`;
  return view !== undefined && view <= View.X === isGeneral ? formatOperand(register(view, number)) : undefined;
}

export function selectAssembly(s: Selector, instruction: Value): void {
  const { fn } = s;
  const assembly = fn.detail<Op.Assembly>(instruction);
  const clobbers = clobbersOf(s, assembly);
  const loads: [to: Register, from: Register][] = [];
  let { template } = assembly;

  const outputs = assembly.outputs.map(({ constraint, type }, index) => {
    if (constraint.includes('+')) throw unmet(s, constraint, `output ${index} needs an input that names it instead`);
    const condition = CONDITION.exec(constraint)?.[1];
    if (condition) template += `\ncset %w${index}, ${condition}`;
    const isTied = assembly.inputs.includes(String(index));
    const access =
      Access.Write |
      (isTied ? Access.Read : 0) |
      (constraint.includes('&') || clobbers.length > 0 ? Access.Throughout : 0);
    return bindRegister(s, condition ? 'r' : constraint, s.unit.types[type], access);
  });
  const inputs = assembly.inputs.map((constraint, index): Binding => {
    const value = fn.operand(instruction, index);
    const constant = bindConstant(s, constraint, value);
    if (constant) return constant;
    // A bare base register suits every instruction, the exclusive ones too.
    if (/^[=+&%]*[mQoV]+$/.test(constraint))
      return {
        kind: 'place',
        size: 1,
        base: use(s.register(value), View.X, Access.Read | Access.Throughout),
        offset: 0,
      };
    // An input must not share a register that the assembly clobbers.
    const access = Access.Read | (clobbers.length > 0 ? Access.Throughout : 0);
    const binding: Use | undefined = /^\d+$/.test(constraint)
      ? outputs[Number(constraint)]
      : bindRegister(s, constraint, s.unit.types[fn.type(value)], access);
    if (!binding || (binding.view === View.X) !== (s.classOf(value) === Bank.General))
      throw unmet(s, constraint, 'there is no such output in the same kind of register');
    loads.push([binding.register, s.copySource(value)]);
    return binding;
  });

  // The copies to virtual registers come first, while no machine register is tied up.
  for (const [to, from] of loads.sort((a, b) => b[0] - a[0])) s.copy(to, from);
  const bindings = [...outputs, ...inputs];
  const [number, origin] = [s.nextAssemblyNumber(), fn.position(instruction) ?? fn.origin];
  const write: Parameters<Selector['expand']>[1] = (writer) => {
    const standIns = [...new Set(bindings)].flatMap((each) =>
      each.kind === 'use' && each.standsFor ? [{ held: each, wanted: named(each.standsFor) }] : [],
    );
    for (const { held, wanted } of standIns) if (held.access & Access.Read) writer.emit('mov', wanted, held);
    const resolve = (binding: Binding): Operand =>
      standIns.find(({ held }) => held === binding)?.wanted ?? writer.resolve(binding);
    const filled = template.replace(
      /%([%=])|%([a-zA-Z]?)(\d*)/g,
      (whole, literal?: string, letter = '', index?: string) => {
        if (literal) return literal === '=' ? String(number) : literal;
        const binding = index ? bindings[Number(index)] : undefined;
        const shown = binding && show(resolve(binding), binding, letter);
        if (shown !== undefined) return shown;
        throw compileError(
          'invalid-assembly',
          `'${whole}' in this assembly ${binding ? 'does not suit its operand' : 'names no operand'}`,
          origin,
        );
      },
    );
    assemble(filled, writer.stream, { origin });
    for (const { held, wanted } of standIns) if (held.access & Access.Write) writer.emit('mov', held, wanted);
  };
  s.expand([...new Set(bindings)], write, 2 * template.split(/[\n;]/).length)
    .destroys(clobbers)
    .marks(Mark.Unique);
  // The assembly may make a call.
  s.frame.callingBlocks.add(s.block);

  for (const value of outputs.length > 0 ? fn.resultsOf(instruction) : []) {
    const index = value === instruction ? 0 : fn.detail<Op.Result>(value);
    if (s.isNeeded(value)) s.copy(s.result(value), outputs[index].register);
  }
}
