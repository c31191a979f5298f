import { byteTable } from '../graph/storage.ts';
import { Block, Edge, NO_VALUE, type Value } from './block.ts';
import type { Slot, SourcePosition } from './details.ts';
import { Op } from './opcodes.ts';
import type { SourceDeclaration } from './source.ts';
import type { Linkage, SymbolAttributes } from './symbols.ts';
import { symbolAttributesOf } from './symbols.ts';
import { isLeaf, isTerminator } from './traits.ts';
import { type Signature, Type } from './types.ts';
import { ValueTable, Word } from './value-table.ts';

/** What is known or asked of a function beside its signature. */
export interface FunctionAttributes {
  inline?: 'always' | 'hint' | 'never';
  /** The function gets no prologue or epilogue. */
  naked?: boolean;
  /** The function has a `setjump`, so its slots must stay in memory and it cannot be inlined. */
  reentered?: boolean;
  /** The function is kept even if nothing refers to it. */
  used?: boolean;
  /** Linking took it from the library, so a standard name has its standard meaning. IR text leaves this out. */
  fromLibrary?: boolean;
  /** The frame has a canary above its arrays, which is checked before each return. */
  stackProtector?: boolean;
  /** All the extensions of the instruction set that it may use, with commas between, in place of the module's. */
  target?: string;
  /** What the function's address must be a multiple of, on a target whose code has byte addresses. */
  alignment?: number;
  /** The function runs before `main`; lower priorities first. */
  constructorPriority?: number;
  /** The function runs at exit; lower priorities last. */
  destructorPriority?: number;
}

/** A function's definition: blocks of instructions in SSA form, and the edits that keep them consistent. */
export class IrFunction extends ValueTable implements SymbolAttributes {
  readonly kind = 'function';
  name: string;
  signature: Signature;
  linkage: Linkage;
  visibility: SymbolAttributes['visibility'];
  interposable: boolean | undefined;
  section: string | undefined;
  exportName: string | undefined;
  noBuiltin: boolean | undefined;
  attributes: FunctionAttributes = {};
  /** Where it is defined. */
  origin: SourcePosition | undefined;
  source: SourceDeclaration | undefined;
  /** The entry block comes first and has no predecessors; its parameters are the function's. The rest may be reordered. */
  blocks: Block[] = [];
  slots: Slot[] = [];
  private readonly blocksById: Block[] = [];

  /** A function with no blocks yet. A `FunctionBuilder` is the usual way to get one. */
  constructor(name: string, signature: Signature, linkage: Linkage = 'external') {
    super();
    this.name = name;
    this.signature = signature;
    this.linkage = linkage;
  }

  get entry(): Block {
    return this.blocks[0];
  }

  /** Every block's `id` is below this. */
  get blockLimit(): number {
    return this.blocksById.length;
  }

  /** The block of an instruction or block parameter. */
  blockOf(value: Value): Block {
    return this.blocksById[this.word(value, Word.Block)];
  }

  /** Whether a block is one of this function's. */
  owns(block: Block): boolean {
    return this.blocksById[block.id] === block;
  }

  /** An independent copy, in which every value has the handle that it has here. */
  clone(): IrFunction {
    const copy = new IrFunction(this.name, this.signature, this.linkage);
    const { origin, source, attributes, slots } = this;
    Object.assign(copy, symbolAttributesOf(this), { origin, source, attributes: { ...attributes }, slots: [...slots] });
    copy.copyValues(this);
    for (const { first, last, parameters } of this.blocksById) {
      const block = Object.assign(copy.addBlock(), { first, last });
      for (const parameter of parameters) block.parameters.push(parameter);
    }
    copy.blocks = this.blocks.map(({ id }) => copy.blocksById[id]);
    for (const { id, successors } of this.blocks) {
      for (const edge of successors)
        copy.addEdge(copy.blocksById[id], copy.blocksById[edge.to.id], [...edge.arguments]).isUnlikely =
          edge.isUnlikely;
    }
    return copy;
  }

  /**
   * Renumbers the handles from 1 after `shareHandles`.
   * @internal
   */
  compact(): void {
    const passed = this.blocks.flatMap(({ successors }) => successors.map((edge) => edge.arguments));
    const renamed = this.renumber();
    if (!renamed) return;
    for (const block of this.blocksById) [block.first, block.last] = [renamed(block.first), renamed(block.last)];
    for (const values of [...passed, ...this.blocksById.map(({ parameters }) => parameters)]) {
      for (const [index, value] of values.entries()) values[index] = renamed(value);
    }
  }

  /** An empty block at the end of `blocks`. */
  addBlock(): Block {
    const block = new Block(this.blocksById.length);
    this.blocksById.push(block);
    this.blocks.push(block);
    return block;
  }

  /** Adds a slot and gives its address. */
  addSlot(slot: Slot): Value {
    this.slots.push(slot);
    return this.slotAddress(slot);
  }

  /** The caller adds the matching argument to each edge into the block. */
  addParameter(block: Block, type: Type): Value {
    const parameter = this.allocate(Op.Parameter, type);
    this.setWord(parameter, Word.Block, block.id);
    block.parameters.push(parameter);
    return parameter;
  }

  /** Drops the parameters that `keep` rejects, and their arguments on every edge. */
  filterParameters(block: Block, keep: (parameter: Value, index: number) => boolean): void {
    const kept = block.parameters.map(keep);
    if (!kept.includes(false)) return;
    const compact = (values: Value[]): void => {
      let length = 0;
      for (let index = 0; index < values.length; index++) if (kept[index]) values[length++] = values[index];
      while (values.length > length) values.pop();
    };
    compact(block.parameters);
    for (const edge of block.predecessors) compact(edge.arguments);
  }

  /** Adds a successor to a block. The edge takes ownership of `values`. */
  addEdge(from: Block, to: Block, values: Value[] = []): Edge {
    const edge = new Edge(this, from, to, values);
    from.successors.push(edge);
    return edge;
  }

  /** Takes an instruction out of its block, to be inserted elsewhere. Its `next` stays, so a walk can go on. */
  unlink(instruction: Value): void {
    this.join(this.blockOf(instruction), this.previous(instruction), this.next(instruction));
  }

  /** Deletes an instruction that nothing uses; a terminator takes its edges with it. A walk can go on from it. */
  remove(instruction: Value): void {
    this.unlink(instruction);
    if (isTerminator(this.op(instruction))) {
      for (const edge of this.blockOf(instruction).successors.splice(0)) edge.detach();
    }
    this.setHeader(instruction, Op.Removed, this.type(instruction), 0);
  }

  /**
   * Makes every use of a value mean another, in constant time. An instruction leaves its block, and a walk can go on
   * from it; a block parameter stays in its block's list until `filterParameters` drops it.
   */
  replace(value: Value, replacement: Value): void {
    const target = this.resolve(replacement);
    if (target === value) return;
    const op = this.op(value);
    if (!isLeaf(op) && op !== Op.Parameter) this.unlink(value);
    this.forward(value, target);
  }

  /** Moves an instruction and all after it, with the block's successors, to a new block. The old one is left open. */
  splitBlock(at: Value): Block {
    const tail = this.addBlock();
    this.moveTail(at, tail);
    return tail;
  }

  /** Moves an instruction and all after it, with the block's successors, to the end of an open block. */
  moveTail(at: Value, to: Block): void {
    const from = this.blockOf(at);
    const { last } = from;
    this.join(from, this.previous(at), NO_VALUE);
    this.join(to, to.last, at);
    to.last = last;
    for (let moved = at; moved; moved = this.next(moved)) this.setWord(moved, Word.Block, to.id);
    for (const edge of from.successors.splice(0)) {
      edge.from = to;
      to.successors.push(edge);
    }
  }

  /** Puts a new block in the middle of an edge, which now leads there without arguments. */
  splitEdge(edge: Edge): Block {
    const middle = this.addBlock();
    const jump = this.create(Op.Jump, Type.Void, []);
    this.setPosition(jump, this.position(edge.from.last));
    this.insert(jump, middle);
    this.addEdge(middle, edge.to, edge.arguments);
    edge.redirect(middle);
    return middle;
  }

  /** Deletes the blocks that the entry block cannot reach, and says whether there were any. */
  removeUnreachableBlocks(): boolean {
    const reached = byteTable(this.blockLimit);
    const pending = [this.entry];
    let count = 0;
    reached[this.entry.id] = 1;
    for (let block = pending.pop(); block; block = pending.pop(), count++) {
      for (let way = 0; way < block.successors.length; way++) {
        const { to } = block.successors[way];
        if (!reached[to.id]) pending.push(to);
        reached[to.id] = 1;
      }
    }
    if (count === this.blocks.length) return false;
    for (const block of this.blocks) {
      while (!reached[block.id] && block.last) this.remove(block.last);
    }
    this.blocks = this.blocks.filter((block) => reached[block.id]);
    return true;
  }

  /** Whether any instruction has this operation. */
  contains(op: Op): boolean {
    if (!this.mayContain(op)) return false;
    for (const block of this.blocks) {
      for (let at = block.first; at; at = this.next(at)) if (this.op(at) === op) return true;
    }
    return false;
  }

  /** A call or assembly that has a value, followed by the `result` instructions that give its further ones. */
  resultsOf(instruction: Value): Value[] {
    const values = this.type(instruction) === Type.Void ? [] : [instruction];
    for (let at = this.next(instruction); this.op(at) === Op.Result; at = this.next(at)) values.push(at);
    return values;
  }

  /** The first instruction after this one and its `result` instructions. */
  afterResults(instruction: Value): Value {
    return this.next(this.resultsOf(instruction).at(-1) ?? instruction);
  }

  /** For a `result`, the instruction that it belongs to. Any other value is given back. */
  sourceOfResult(value: Value): Value {
    return this.op(value) === Op.Result ? this.operand(value, 0) : value;
  }

  /** Calls `visit` for each operand and each edge argument; the user of an argument is the terminator. */
  forEachUse(visit: (used: Value, user: Value) => void): void {
    for (const block of this.blocks) {
      for (let user = block.first; user; user = this.next(user)) {
        for (let index = 0; index < this.operandCount(user); index++) visit(this.operand(user, index), user);
      }
      for (let way = 0; way < block.successors.length; way++) {
        const edge = block.successors[way];
        for (let index = 0; index < edge.argumentCount; index++) visit(edge.argument(index), block.last);
      }
    }
  }
}
