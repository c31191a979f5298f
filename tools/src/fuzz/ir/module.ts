// Random modules in the shapes that passes look for: loops of every kind, pointers that may alias, conditions that
// repeat, early exits, switches, calls and recursion.
import {
  type Block,
  bitsOf,
  comparisonOf,
  type DataLayout,
  Flag,
  FunctionBuilder,
  Module,
  Op,
  signatureOf,
  Type,
  type Value,
} from '@callframe/ir';
import type { Choices } from '../choices.ts';
import { chooseCounting, intervalOf } from '../counting.ts';
import { ARRAY, MOST_INDEX, PAIR, Values } from './values.ts';

const { I32, I64, Ptr } = Type;
const MOST_TRIPS = 8;

export interface RandomModule {
  /** `main` is called with 0, `input` and null. It shows what it does by its result and by calling the two imports. */
  readonly module: Module;
  readonly input: bigint;
  /** Whether some function has a loop that never ends. */
  readonly maySpin: boolean;
}

export function generateModule(choices: Choices, layout: DataLayout): RandomModule {
  const module = new Module('random', layout);
  for (const [name, type] of Object.entries({ shared: ARRAY, own: ARRAY, scalar: Type.I128, port: I64 })) {
    module.define({ kind: 'global', name, type, linkage: 'internal' });
  }
  // `observe` reads the array and changes it. `share` hands a slot to the host, as if to another thread.
  module.import('observe', signatureOf([Ptr, I32], I32));
  module.import('share', signatureOf([Ptr]));
  const maySpin = choices.oneIn(100);
  const callees: string[] = [];
  const write = (name: string): void => {
    new FunctionWriter(choices, module, name, callees, maySpin).write();
    callees.push(name);
  };
  choices.list(1, 4, () => write(`f${callees.length}`));
  choices.part(() => write('main'));
  return { module, input: choices.pick([0n, 1n, 7n, -3n, 0x7fffffffn, -0x7fffffffn, 0x12347fffn, 127n]), maySpin };
}

class FunctionWriter {
  private readonly b: FunctionBuilder;
  private readonly values: Values;
  /** Where `break` and `continue` may go. */
  private readonly escapes: Block[] = [];
  private readonly isMain: boolean;

  constructor(
    private readonly choices: Choices,
    module: Module,
    name: string,
    private readonly callees: readonly string[],
    private readonly maySpin: boolean,
  ) {
    this.isMain = name === 'main';
    const arrays = this.isMain ? [] : new Array(choices.below(3)).fill(Ptr);
    const further = this.isMain ? [] : new Array(choices.pick([0, 0, 1, 2])).fill(I32);
    const linkage = this.isMain || choices.oneIn(3) ? 'external' : 'internal';
    this.b = new FunctionBuilder(module, name, signatureOf([I32, I32, Ptr, ...arrays], I32, ...further), linkage);
    this.values = choices.part(() => new Values(choices, this.b, module.layout as DataLayout));
  }

  write(): void {
    const { b, choices, values } = this;
    if (this.isMain && choices.oneIn(2)) {
      values.arrays.push(values.slot(ARRAY));
      b.call('share', values.arrays.slice(-1));
    }
    this.statements(choices.below(3), 4);
    if (this.isMain) {
      for (const callee of this.callees) choices.part(() => this.call(callee));
      const own = b.load(I32, choices.oneIn(2) ? b.fn.symbol('scalar') : values.address(I32));
      b.call('observe', [b.fn.symbol('shared'), own]);
    }
    let hash = b.load(I32, values.address(I32));
    for (const variable of values.allVariables.filter(() => choices.oneIn(2))) {
      let folded = variable.get();
      for (let half = bitsOf(b.fn.type(folded)) / 2; half >= 32; half /= 2) {
        folded = b.binary(Op.Xor, folded, b.binary(Op.LShr, folded, BigInt(half)));
      }
      hash = b.binary(Op.Add, b.binary(Op.Rotl, hash, 1n), b.resize(folded, I32, 'zero'));
    }
    if (!this.isMain && choices.oneIn(8)) this.recurse(hash);
    this.return(hash);
    b.finish();
  }

  /** The further results are mostly 0, as an exception that is never thrown is. */
  private return(first: Value): void {
    const { b, choices, values } = this;
    const further = (): Value =>
      choices.oneIn(3) ? b.resize(values.value(values.types[0], 0), I32, 'sign') : b.constant(I32, 0);
    b.return(first, ...(b.fn.signature.furtherResults ?? []).map(further));
  }

  /** Calls the function itself once, with the lowest bit of its input cleared. */
  private recurse(hash: Value): void {
    const { b, choices } = this;
    const [zero, input, ...pointers] = b.parameters;
    b.if(b.binary(Op.And, input, 1n), () => {
      const result = b.call(b.fn.name, [zero, b.binary(Op.And, input, -2n), ...pointers]);
      const first = choices.oneIn(2) ? result : b.binary(choices.pick([Op.Add, Op.Mul, Op.Xor, Op.Sub]), hash, result);
      const further = b.results(result).slice(1);
      b.return(first, ...(choices.oneIn(4) ? further.reverse() : further));
    });
  }

  private statements(depth: number, most: number): void {
    this.choices.list(1, most, () => this.statement(depth));
  }

  private statement(depth: number): void {
    const { b, choices, values, callees } = this;
    const type = choices.pick(values.types);
    const body = (): void => this.statements(depth - 1, 2);
    const deep = Number(depth > 0);
    const isOutsideLoops = values.inductions.length === 0;
    choices.weighted([
      [8, () => values.variable(type).set(values.value(type, choices.below(4)))],
      [6, () => b.store(values.address(type), values.value(type, choices.below(3)))],
      [5, () => this.update(type)],
      [1, () => values.pointer.set(b.element(I64, choices.pick(values.arrays.slice(0, 2)), BigInt(choices.below(3))))],
      [2, () => this.copy()],
      [1, () => this.atomicUpdate()],
      [callees.length > 0 && isOutsideLoops ? 1 : 0, () => this.call(choices.pick(callees))],
      [1, () => this.observe()],
      [1, () => b.store(b.fn.symbol('port'), values.value(values.types[0], 1), Flag.Volatile)],
      [isOutsideLoops ? 1 : 4, () => this.choose(() => this.leave())],
      [this.maySpin ? 2 : 0, () => this.choose(() => this.spin())],
      [4, () => this.choose(() => this.update(type))],
      [8 * deep, () => this.choose(body, choices.oneIn(2) ? body : undefined)],
      [16 * deep, () => this.loop(body)],
      [deep, () => this.irreducibleCycle(body)],
      [2 * deep, () => this.switch()],
    ]);
  }

  private update(type: Type): void {
    const { b, choices, values } = this;
    const address = values.address(type);
    b.store(
      address,
      b.binary(choices.pick([Op.Add, Op.Xor]), b.load(type, address), values.value(type, choices.below(2))),
    );
  }

  private atomicUpdate(): void {
    const { b, values } = this;
    const [type] = values.types;
    const operands = [values.address(type), values.value(type, 0)];
    values.variable(type).set(b.emit(Op.AtomicUpdate, type, operands, { ordering: 'sequential', update: 'add' }));
  }

  private copy(): void {
    const { b, choices, values } = this;
    const array = choices.pick(values.arrays);
    const [to, from] = choices.oneIn(2) ? [array, values.pair] : [values.pair, array];
    b.copy(to, from, b.sizeOf(choices.pick([PAIR, I64, I32])));
  }

  private observe(): void {
    const { b, choices, values } = this;
    const input = b.resize(values.value(values.types[0], 0), I32, 'sign');
    b.call('observe', [choices.oneIn(4) ? choices.pick(values.arrays) : b.fn.symbol('shared'), input]);
  }

  private call(name: string): void {
    const { b, choices, values } = this;
    const array = (): Value => (choices.oneIn(2) ? choices.pick(values.arrays) : b.fn.symbol('shared'));
    const arrays = (b.module.signatureOf(name)?.parameters ?? []).slice(3).map(array);
    const input = b.resize(values.value(values.types[0], 1), I32, 'sign');
    const result = b.call(name, [b.parameters[0], input, choices.oneIn(3) ? array() : b.parameters[2], ...arrays]);
    const type = choices.pick(values.types);
    for (const each of b.results(result))
      if (!choices.oneIn(4)) values.variable(type).set(b.resize(each, type, 'sign'));
  }

  private leave(): void {
    const { b, choices, values, escapes } = this;
    if (escapes.length > 0 && !choices.oneIn(5)) b.jump(choices.pick(escapes));
    else if (this.isMain) this.observe();
    else this.return(b.resize(values.value(values.types[0], 0), I32, 'sign'));
  }

  private spin(): void {
    const block = this.b.addBlock();
    this.b.jump(block);
    this.b.moveTo(block);
    this.b.jump(block);
  }

  /** Runs `then` if a condition with `&&` and `||` holds. */
  private choose(then: () => void, otherwise?: () => void): void {
    const { b, choices, values } = this;
    const [yes, no, end] = [b.addBlock(), b.addBlock(), b.addBlock()];
    choices.list(0, choices.below(3), () => {
      const next = b.addBlock();
      if (choices.oneIn(2)) b.branch(values.condition(0), next, no);
      else b.branch(values.condition(0), yes, next);
      b.moveTo(next);
    });
    b.branch(values.condition(1), yes, no);
    for (const [block, write] of [
      [yes, then],
      [no, otherwise],
    ] as const) {
      b.moveTo(block);
      write?.();
      b.jump(end);
    }
    b.moveTo(end);
  }

  private loop(writeBody: () => void): void {
    const { b, choices, values, escapes } = this;
    const type = choices.pick(values.types);
    const isSigned = !choices.oneIn(3);
    const wraps = !isSigned || choices.oneIn(4);
    const range = intervalOf(bitsOf(type), isSigned);
    const rules = { variable: range, compared: range, wraps, mostTrips: MOST_TRIPS, isPlain: choices.oneIn(3) };
    const { form, start, step, relation, bound, values: visited, needsExit } = chooseCounting(choices, rules);
    const variable = b.variable(values.known(type, start));
    const limit = values.known(type, bound);
    const [body, next, end] = [b.addBlock(), b.addBlock(), b.addBlock()];
    const advance = (): void =>
      variable.set(b.binary(Op.Add, variable.get(), step, wraps ? Flag.None : Flag.NoSignedWrap));
    const test = (): void => {
      const goesOn = b.compare(comparisonOf(isSigned ? 'signed' : 'unsigned', relation), variable.get(), limit);
      if (form.endsWith('postfix')) advance();
      b.branch(goesOn, body, end);
    };
    const head = form.startsWith('do') ? body : b.addBlock();
    b.jump(head);
    b.moveTo(head);
    if (head !== body) test();

    b.moveTo(body);
    values.inductions.push({ variable, isIndex: visited.every((value) => value >= 0n && value <= MOST_INDEX) });
    escapes.push(next, end);
    writeBody();
    escapes.length -= 2;
    values.inductions.pop();
    b.jump(next);

    b.moveTo(next);
    if (needsExit)
      b.if(b.compare(Op.Eq, variable.get(), values.known(type, visited[visited.length - 1])), () => b.jump(end));
    if (!form.endsWith('postfix')) advance();
    if (head === body) test();
    else b.jump(head);
    b.moveTo(end);
    if (choices.oneIn(3)) values.variable(type).set(variable.get());
  }

  /** A cycle of two parts that can be entered at either. */
  private irreducibleCycle(writePart: () => void): void {
    const { b, values } = this;
    const fuel = b.variable(values.known(I32, 3n));
    const [parts, end] = [[b.addBlock(), b.addBlock()], b.addBlock()];
    b.branch(values.condition(0), parts[0], parts[1]);
    for (const [index, part] of parts.entries()) {
      b.moveTo(part);
      writePart();
      fuel.set(b.binary(Op.Sub, fuel.get(), 1n, Flag.NoSignedWrap));
      b.branch(fuel.get(), parts[1 - index], end);
    }
    b.moveTo(end);
  }

  private switch(): void {
    const { b, choices, values } = this;
    const type = choices.pick(values.types);
    const [otherwise, ...blocks] = Array.from({ length: 3 + choices.below(4) }, () => b.addBlock());
    const [end, first, isTable, variable] = [
      b.addBlock(),
      choices.below(5) - 2,
      choices.oneIn(2),
      values.variable(type),
    ];
    const cases = blocks.map((to, index) => ({ low: BigInt(first + index), high: BigInt(first + index), to }));
    b.switch(b.binary(Op.SRem, values.value(type, 1), 8n), cases.toSpliced(choices.below(9), 1), otherwise);
    for (const [index, block] of [otherwise, ...blocks].entries()) {
      b.moveTo(block);
      if (isTable) variable.set(values.constant(type));
      else choices.part(() => this.statement(0));
      b.jump(choices.oneIn(5) ? (blocks[index] ?? end) : end);
    }
    b.moveTo(end);
  }
}
