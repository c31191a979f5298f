import {
  compileError,
  type Edge,
  Flag,
  type IrFunction,
  Op,
  opInfo,
  reversePostorder,
  type Value,
} from '@callframe/ir';
import { FaultCode } from '@callframe/isa-hack';
import { constant, type Expression, load, type Variable } from '../trees/expressions.ts';
import { type Move, parallelMove } from '../trees/moves.ts';
import { Procedure } from '../trees/procedure.ts';
import { Arithmetic } from './arithmetic.ts';
import { type Context, fittedCall, isCallable } from './context.ts';
import { Forest } from './forest.ts';
import { LongJumps } from './long-jumps.ts';
import { dispatcherName, resolveAlias, rootOf } from './reachability.ts';
import { callOf, RESULT_WORDS, raiseFault } from './runtime.ts';
import { Storage } from './storage.ts';

const LONGEST_SHIFT_IN_VM_CODE = 4;

/** Turns one legalised function into a procedure. */
export class FunctionLowering {
  readonly code: Procedure;
  readonly storage: Storage;
  readonly longJumps: LongJumps | undefined;
  private readonly forest: Forest;
  private readonly arithmetic: Arithmetic;
  private readonly labels: number[] = [];
  private readonly parameters = new Map<Value, Variable>();

  constructor(
    private readonly fn: IrFunction,
    private readonly context: Context,
  ) {
    const code = new Procedure(fn.name, fn.entry.parameters.length);
    const { fixedFrames, jumps } = context;
    code.position = fn.origin;
    if (fn.attributes.naked) throw compileError('unsupported', 'Hack has no naked functions', fn.origin);
    this.code = code;
    this.storage = new Storage(fn, code, context);
    this.longJumps = jumps && new LongJumps(code, jumps, context);
    this.forest = new Forest(
      fn,
      code,
      !fixedFrames && !jumps,
      (value) => this.parameters.get(value) ?? this.storage.leaf(value),
    );
    this.arithmetic = new Arithmetic(fn, this.forest, fixedFrames ? 15 : LONGEST_SHIFT_IN_VM_CODE);
    const order = reversePostorder(fn);
    for (const block of order) {
      this.labels[block.id] = code.newLabel();
      block.parameters.forEach((parameter, index) => {
        this.parameters.set(parameter, block === fn.entry ? code.parameters[index] : code.newVariable());
      });
    }
    for (const block of order) {
      code.add({ kind: 'label', label: this.labels[block.id] });
      for (let at = block.first; at; at = fn.next(at)) {
        code.position = fn.position(at) ?? code.position;
        if (this.isTailCall(at)) {
          this.tailCall(at);
          break;
        }
        this.instruction(at);
      }
    }
  }

  private instruction(value: Value): void {
    const { fn, forest, code, storage } = this;
    const op = fn.op(value);
    const operands = fn.operands(value);
    switch (op) {
      case Op.Load: {
        const volatile = (fn.flags(value) & Flag.Volatile) !== 0;
        forest.define(value, storage.variableAt(operands[0]) ?? load(forest.take(operands[0])[0], volatile));
        break;
      }
      case Op.Store:
        this.store(operands[0], operands[1]);
        break;
      case Op.Select:
        this.select(value, operands);
        break;
      case Op.Call:
        if (fn.op(fn.next(value)) === Op.Result) forest.equate(value, forest.compute(this.call(operands)));
        else forest.define(value, this.call(operands));
        break;
      case Op.Result:
        forest.define(value, RESULT_WORDS[fn.detail<Op.Result>(value) - 1]);
        break;
      case Op.Alloca:
        forest.flushCalls();
        forest.equate(value, storage.allocate(forest.takeSimple(operands[0])[0]));
        break;
      case Op.StackSave:
        forest.equate(value, forest.compute(this.context.stackPointer));
        break;
      case Op.StackRestore:
        forest.flush();
        code.assign(this.context.stackPointer, forest.take(operands[0])[0]);
        break;
      case Op.SetJump:
        forest.flush(() => true);
        if (this.longJumps) forest.equate(value, this.longJumps.setJump(forest.takeSimple(operands[0])[0]));
        break;
      case Op.LongJump: {
        const [buffer, result] = forest.take(...operands);
        this.longJumps?.longJump(buffer, result);
        break;
      }
      case Op.Jump:
      case Op.Branch:
        this.jump(value);
        break;
      case Op.Return:
        this.return(operands);
        break;
      case Op.Trap:
      case Op.Unreachable: {
        const divided = op === Op.Trap && fn.detail<Op.Trap>(value) === 'division-by-zero';
        if (op === Op.Unreachable && fn.op(fn.previous(value)) === Op.Call) code.hang();
        else raiseFault(code, divided ? FaultCode.divisionByZero : FaultCode.abort);
        break;
      }
      default:
        this.compute(value);
    }
  }

  private compute(value: Value): void {
    const { fn, forest } = this;
    const expression = this.arithmetic.lower(value);
    if (!expression)
      throw compileError('unsupported', `Hack has no '${opInfo(fn.op(value)).name}'`, this.code.position);
    // An address inside a slot is as cheap to compute again as to keep.
    if (fn.op(rootOf(fn, value).root) === Op.Slot && fn.op(fn.operand(value, 0)) === Op.Slot)
      forest.equate(value, expression);
    else forest.define(value, expression);
  }

  private store(pointer: Value, stored: Value): void {
    const { forest, code } = this;
    const variable = this.storage.variableAt(pointer);
    if (variable) {
      const [value] = forest.take(stored);
      forest.release(variable, value);
      if (value !== variable) code.assign(variable, value);
      return;
    }
    const [value, address] = forest.take(stored, pointer);
    forest.flush();
    code.store(address, value);
  }

  private select(value: Value, operands: readonly Value[]): void {
    const { forest, code } = this;
    forest.flushCalls();
    const [condition, ifTrue, ifFalse] = forest.take(...operands);
    const [result, otherwise, end] = [code.newVariable(), code.newLabel(), code.newLabel()];
    code.add({ kind: 'branch', value: condition, sense: false, label: otherwise });
    code.assign(result, ifTrue);
    code.add({ kind: 'goto', label: end });
    code.add({ kind: 'label', label: otherwise });
    code.assign(result, ifFalse);
    code.add({ kind: 'label', label: end });
    forest.equate(value, result);
  }

  private call([callee, ...values]: readonly Value[]): Expression {
    const { fn, forest, context } = this;
    if (fn.op(callee) !== Op.Symbol) return callOf(dispatcherName(values.length), ...forest.take(...values, callee));
    const name = resolveAlias(context.module, fn.detail<Op.Symbol>(callee));
    const symbol = context.module.symbols.get(name);
    const fits = symbol?.kind === 'function' && symbol.entry.parameters.length === values.length;
    const given = fits ? forest.take(...values) : forest.takeSimple(...values);
    if (isCallable(context, name)) return fittedCall(context, name, given);
    raiseFault(this.code, FaultCode.badCall);
    return constant(0);
  }

  private isTailCall(value: Value): boolean {
    const { fn, context } = this;
    if (!context.fixedFrames || fn.op(value) !== Op.Call || !(fn.flags(value) & Flag.Tail)) return false;
    const rest: Value[] = [];
    for (let at = fn.next(value); fn.op(at) === Op.Result; at = fn.next(at)) rest.push(at);
    const end = fn.next(rest.at(-1) ?? value);
    return fn.op(end) === Op.Return && fn.operands(end).every((word, index) => word === [value, ...rest][index]);
  }

  private tailCall(value: Value): void {
    this.code.add({ kind: 'return', value: this.call(this.fn.operands(value)), tail: true });
  }

  private return(operands: readonly Value[]): void {
    const { forest, code } = this;
    if (operands.length > 1) forest.flush();
    const [first, ...rest] = forest.take(...operands);
    rest.forEach((word, index) => {
      code.assign(RESULT_WORDS[index], word);
    });
    code.return(first);
  }

  private jump(terminator: Value): void {
    const { fn, forest, code } = this;
    const { successors } = fn.blockOf(terminator);
    if (successors.some((edge) => edge.arguments.length > 0)) forest.flushCalls();
    if (successors.length === 1) {
      this.follow(successors[0]);
      return;
    }
    const label = code.newLabel();
    code.add({ kind: 'branch', value: forest.take(fn.operand(terminator, 0))[0], sense: false, label });
    this.follow(successors[0]);
    code.add({ kind: 'label', label });
    this.follow(successors[1]);
  }

  private follow(edge: Edge): void {
    const { code } = this;
    const values = this.forest.take(...edge.arguments);
    const moves = edge.to.parameters.flatMap((parameter, index): Move[] => {
      const target = this.parameters.get(parameter);
      return target && this.forest.useCount(parameter) > 0 ? [{ target, value: values[index] }] : [];
    });
    const setAside = ({ target, value }: Move): (() => void) => {
      const kept = code.hold(value);
      return () => code.assign(target, kept);
    };
    parallelMove(moves, Object.is, ({ target, value }) => code.assign(target, value), setAside);
    code.add({ kind: 'goto', label: this.labels[edge.to.id] });
  }
}
