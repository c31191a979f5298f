// Writes the instructions that stay within a block. Each pushes its operands in the order that `Values` expects.
import {
  bitsOf,
  type DataType,
  Flag,
  type FrameDescription,
  floatToNumber,
  hasTrait,
  type IrFunction,
  isComparison,
  isFloat,
  isPure,
  isVector,
  lanesOfBits,
  Op,
  type Parameter,
  Trait,
  Type,
  type Value,
} from '@callframe/ir';
import type { InstructionName } from '@callframe/isa-wasm';
import { familyOf, isNarrow } from '../machine-model.ts';
import { GROW_MEMORY, Register, STACK_ALIGNMENT } from '../program/memory-map.ts';
import type { Symbols } from '../program/symbols.ts';
import type { Code } from './code.ts';
import { CONVERSIONS, DIRECT } from './operation-names.ts';
import type { Values } from './values.ts';
import { VectorExpressions } from './vectors.ts';

export class Expressions {
  readonly lines: FrameDescription['lines'][number][] = [];
  private readonly vectors: VectorExpressions;

  constructor(
    private readonly fn: IrFunction,
    private readonly code: Code,
    private readonly values: Values,
    private readonly symbols: Symbols,
  ) {
    this.vectors = new VectorExpressions(fn, code, values, (value) => this.push(value));
  }

  push(value: Value): void {
    if (this.values.trees.isInLocal(value)) this.code.get(this.values.localOf(value));
    else this.compute(value);
  }

  /** Pushes an integer as another type. */
  pushAs(value: Value, type: Type, extension: 'sign' | 'zero'): void {
    const from = this.fn.type(value);
    const mustExtend = isNarrow(from) && bitsOf(type) > bitsOf(from);
    if (mustExtend && this.fn.op(value) === Op.Load && !this.values.trees.isInLocal(value)) {
      this.access(value, `i32.load${bitsOf(from)}_${extension === 'sign' ? 's' : 'u'}`);
    } else {
      this.push(value);
      if (mustExtend && extension === 'sign') this.write(`i32.extend${bitsOf(from)}_s`);
      else if (mustExtend) this.code.integer(2 ** bitsOf(from) - 1).add('i32.and');
    }
    if (from === Type.I64 && type !== Type.I64) this.code.add('i32.wrap_i64');
    if (from !== Type.I64 && type === Type.I64) this.write(`i64.extend_i32_${extension === 'sign' ? 's' : 'u'}`);
  }

  /** Pushes an `i32` that is zero just when the integer is. */
  pushCondition(value: Value): void {
    if (this.fn.type(value) !== Type.I64) {
      this.pushAs(value, Type.I32, 'zero');
      return;
    }
    this.push(value);
    this.code.add('i64.eqz').add('i32.eqz');
  }

  /** Pushes an argument or a result, widened as its signature asks. */
  pushPassed(value: Value, { extension }: Parameter = { type: Type.Void as DataType }): void {
    if (extension && isNarrow(this.fn.type(value))) this.pushAs(value, Type.I32, extension);
    else this.push(value);
  }

  /** Notes that the code from here on comes from this instruction. */
  mark(instruction: Value): void {
    const position = this.fn.position(instruction);
    if (position && position !== this.lines.at(-1)?.position) this.lines.push({ offset: this.code.size, position });
  }

  /** Leaves the value, if it has one, on the stack. */
  compute(value: Value): void {
    const { fn, code } = this;
    const [op, type] = [fn.op(value), fn.type(value)];
    const [first, second, third] = fn.operands(value);
    const family = familyOf(type);
    if (isPure(op) && fn.worksOnVectors(value)) {
      this.vectors.compute(value);
      return;
    }
    switch (op) {
      case Op.Constant:
        this.constant(value);
        break;
      case Op.Symbol:
        code.integer(this.symbols.addressOf(fn.detail<Op.Symbol>(value)));
        break;
      case Op.Neg:
        this.write(`${family}.const`, 0);
        this.push(first);
        this.write(`${family}.sub`);
        break;
      case Op.Not:
        this.push(first);
        this.write(`${family}.const`, -1);
        this.write(`${family}.xor`);
        break;
      case Op.SExt:
      case Op.ZExt:
      case Op.Trunc:
      case Op.PtrToInt:
      case Op.IntToPtr:
        this.pushAs(first, type, op === Op.SExt ? 'sign' : 'zero');
        break;
      case Op.Select:
        this.push(second);
        this.push(third);
        this.pushCondition(first);
        code.add('select');
        break;
      case Op.Load:
        this.access(value, isNarrow(type) ? `i32.load${bitsOf(type)}_u` : `${family}.load`);
        break;
      case Op.Store:
        this.access(
          value,
          `${familyOf(fn.type(second))}.store${isNarrow(fn.type(second)) ? bitsOf(fn.type(second)) : ''}`,
        );
        break;
      case Op.Copy:
      case Op.Fill:
        for (const operand of [first, second, third]) this.pushAs(operand, Type.I32, 'zero');
        this.mark(value);
        code.add(op === Op.Copy ? 'memory.copy' : 'memory.fill');
        break;
      case Op.Alloca:
        this.alloca(first);
        break;
      case Op.StackSave:
        code.add('global.get', Register.StackPointer);
        break;
      case Op.StackRestore:
        this.push(first);
        code.add('global.set', Register.StackPointer);
        break;
      case Op.Call:
        this.call(value);
        break;
      default:
        this.operation(value, first, second);
    }
  }

  private write(name: string, immediate?: number | bigint): void {
    this.code.add(name as InstructionName, immediate);
  }

  private alloca(size: Value): void {
    const { code } = this;
    const known = this.fn.smallConstant(size);
    if (known !== undefined && known % STACK_ALIGNMENT === 0) {
      code.add('global.get', Register.StackPointer).integer(known).add('i32.sub');
    } else {
      this.pushAs(size, Type.I32, 'zero');
      code.integer(-1).add('i32.mul').add('global.get', Register.StackPointer).add('i32.add');
      code.integer(-STACK_ALIGNMENT).add('i32.and');
    }
    code.add('global.set', Register.StackPointer).add('global.get', Register.StackPointer);
  }

  private constant(value: Value): void {
    const [type, bits] = [this.fn.type(value), this.fn.bits(value)];
    const family = familyOf(type);
    if (isVector(type)) {
      this.code.add(
        'v128.const',
        lanesOfBits(Type.I8x16, bits).map((byte) => Number(byte) & 0xff),
      );
      return;
    }
    const number = isFloat(type) ? floatToNumber(type, bits) : Number(bits);
    if (!Number.isNaN(number)) {
      this.write(`${family}.const`, type === Type.I64 ? bits : number);
      return;
    }
    // JavaScript does not keep the bits of a NaN.
    const integers = `i${bitsOf(type)}`;
    this.write(`${integers}.const`, type === Type.F64 ? bits : Number(bits));
    this.write(`${family}.reinterpret_${integers}`);
  }

  private operation(value: Value, first: Value, second?: Value): void {
    const { fn } = this;
    const [op, type, from] = [fn.op(value), fn.type(value), fn.type(first)];
    this.push(first);
    if (second && hasTrait(op, Trait.Shift | Trait.Rotation)) this.pushAs(second, type, 'zero');
    else if (second) this.push(second);
    this.mark(value);
    const name = DIRECT[op] ?? CONVERSIONS[op]?.replace('$', familyOf(from));
    this.write(`${familyOf(isComparison(op) ? from : type)}.${name}`);
    if (isComparison(op) && type === Type.I64) this.code.add('i64.extend_i32_u');
  }

  private access(instruction: Value, name: string): void {
    const { fn, values } = this;
    const [address, stored] = fn.operands(instruction);
    const displacement = values.trees.isFolded(address) ? (values.displacementOf(address) ?? 0) : 0;
    this.push(values.trees.isFolded(address) ? fn.operand(address, 0) : address);
    if (stored) this.push(stored);
    this.mark(instruction);
    this.write(name, displacement);
  }

  /** A call that disagrees with its callee about the types goes through the table, and traps there. */
  private call(call: Value): void {
    const { fn, code, symbols } = this;
    const signature = fn.detail<Op.Call>(call);
    const [callee, ...given] = fn.operands(call);
    const name = fn.op(callee) === Op.Symbol ? fn.detail<Op.Symbol>(callee) : undefined;
    const index = name === undefined ? undefined : symbols.calleeOf(name, signature);
    for (const [position, value] of given.entries()) this.pushPassed(value, signature.parameters[position]);
    if (name === GROW_MEMORY) {
      code.add('memory.grow');
      return;
    }
    if (index === undefined) this.push(callee);
    const isTail = fn.flags(call) & Flag.MustTail;
    this.mark(call);
    this.write(
      `${isTail ? 'return_' : ''}call${index === undefined ? '_indirect' : ''}`,
      index ?? symbols.typeIndexOf(signature),
    );
  }
}
