// Replaces each value that the backend cannot hold by its words, least significant first. Expansion has left such values only
// in instructions that move them, or that work on each word apart.
import { reversePostorder } from '../analysis/control-flow.ts';
import type { Block, Value } from '../model/block.ts';
import type { IrFunction } from '../model/function.ts';
import { Op } from '../model/opcodes.ts';
import { bitsOf, Type } from '../model/types.ts';
import { Expander } from './expand/expander.ts';
import type { Routines } from './routines/routines.ts';
import type { Support } from './support.ts';

/** Leaves a function with only values that the backend holds. */
export function splitIntoWords(fn: IrFunction, routines: Routines): void {
  fn.removeUnreachableBlocks();
  new Splitter(fn, routines).run();
}

class Splitter {
  private readonly fn: IrFunction;
  private readonly support: Support;
  private readonly builder: Expander;
  private readonly words = new Map<Value, Value[]>();

  constructor(fn: IrFunction, routines: Routines) {
    this.fn = fn;
    this.support = routines.support;
    this.builder = new Expander(fn, routines);
  }

  run(): void {
    const { fn } = this;
    const changed = fn.blocks.filter((block) => this.splitParameters(block));
    for (const block of reversePostorder(fn)) {
      for (let at = block.first; at; at = fn.next(at)) {
        if (fn.op(at) === Op.Call && fn.resultsOf(at).some(this.isSplit)) at = this.splitCall(at);
        else if (this.isSplit(at) || fn.operands(at).some(this.isSplit)) this.split(at);
      }
    }
    for (const { arguments: values } of changed.flatMap((block) => block.predecessors)) {
      values.push(...values.splice(0).flatMap(this.wordsOf));
    }
  }

  private readonly isSplit = (value: Value): boolean => !this.support.holds(this.fn.type(value));

  private readonly wordsOf = (value: Value): Value[] => {
    const { fn } = this;
    if (!this.isSplit(value)) return [value];
    const words = this.words.get(value);
    if (words) return words.map((word) => fn.resolve(word));
    return this.partsOf(value).map((type, index) => fn.constant(type, fn.bits(value) >> BigInt(index * bitsOf(type))));
  };

  private partsOf(value: Value): Type[] {
    return this.builder.module.partsOf(this.fn.type(value));
  }

  private splitParameters(block: Block): boolean {
    if (!block.parameters.some(this.isSplit)) return false;
    for (const parameter of block.parameters.splice(0)) {
      if (!this.isSplit(parameter)) block.parameters.push(parameter);
      else
        this.words.set(
          parameter,
          this.partsOf(parameter).map((type) => this.fn.addParameter(block, type)),
        );
    }
    return true;
  }

  /** Writes a call again with a `result` for each further word. Gives the last instruction written. */
  private splitCall(call: Value): Value {
    const { fn, builder } = this;
    const results = fn.resultsOf(call);
    const [first, ...further] = results.flatMap((result) => this.partsOf(result));
    builder.moveBefore(call);
    const head = builder.emit(
      Op.Call,
      first,
      fn.operands(call).flatMap(this.wordsOf),
      fn.detail<Op.Call>(call),
      fn.flags(call),
    );
    const words = [head, ...further.map((type, index) => builder.emit(Op.Result, type, [head], index + 1))];
    const last = words[words.length - 1];
    for (const result of results) {
      const own = words.splice(0, this.partsOf(result).length);
      if (this.isSplit(result)) this.words.set(result, own);
      if (this.isSplit(result)) fn.remove(result);
      else fn.replace(result, own[0]);
    }
    return last;
  }

  private split(instruction: Value): void {
    const { fn } = this;
    this.builder.moveBefore(instruction);
    const [op, flags] = [fn.op(instruction), fn.flags(instruction)];
    if (op === Op.Return || op === Op.Call) {
      fn.rewrite(instruction, op, fn.operands(instruction).flatMap(this.wordsOf), fn.detail(instruction));
      fn.setFlags(instruction, flags);
      return;
    }
    const words = this.compute(instruction);
    if (this.isSplit(instruction)) this.words.set(instruction, words);
    if (this.isSplit(instruction) || fn.type(instruction) === Type.Void) fn.remove(instruction);
    else fn.replace(instruction, words[0]);
  }

  /** Writes the instructions for each word, and gives the words of the result. */
  private compute(instruction: Value): Value[] {
    const { fn, builder } = this;
    const { word } = this.support;
    const op = fn.op(instruction);
    const flags = fn.flags(instruction);
    const parts = this.partsOf(instruction);
    const operands = fn.operands(instruction).map(this.wordsOf);
    const [first, second] = operands;
    const zero = fn.constant(word, 0);
    switch (op) {
      case Op.Load:
        return parts.map((type, index) => builder.load(type, this.addressOfWord(first[0], index), flags));
      case Op.Store:
        for (const [index, value] of second.entries()) builder.store(this.addressOfWord(first[0], index), value, flags);
        return [];
      case Op.And:
      case Op.Or:
      case Op.Xor:
        return first.map((value, index) => builder.binary(op, value, second[index]));
      case Op.Not:
        return first.map((value) => builder.unary(op, value));
      case Op.Bitcast:
        return first;
      case Op.ZExt:
      case Op.Trunc:
        return parts.map((type, index) => builder.resize(first[index] ?? zero, type, 'zero'));
      case Op.Shl:
      case Op.LShr: {
        const distance = (Number(fn.bits(second[0])) & (bitsOf(fn.type(instruction)) - 1)) / bitsOf(word);
        return first.map((_, index) => first[op === Op.Shl ? index - distance : index + distance] ?? zero);
      }
      default:
        throw builder.unsupported(
          op,
          [instruction, ...fn.operands(instruction)].filter(this.isSplit).map((value) => fn.type(value))[0],
        );
    }
  }

  private addressOfWord(address: Value, index: number): Value {
    const { fn, builder } = this;
    const distance = BigInt((index * bitsOf(this.support.word)) / this.support.layout.unitBits);
    if (distance === 0n || fn.op(address) !== Op.Offset) return builder.offset(address, distance);
    const [base, displacement] = fn.operands(address);
    const isConstant = fn.op(displacement) === Op.Constant;
    return isConstant ? builder.offset(base, fn.bits(displacement) + distance) : builder.offset(address, distance);
  }
}
