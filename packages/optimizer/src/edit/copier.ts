import { type Block, type Details, type IrFunction, isLeaf, Op, type SourcePosition, type Value } from '@callframe/ir';

/** Copies blocks within a function, or from one function into another. */
export class Copier {
  private readonly source: IrFunction;
  private readonly target: IrFunction;
  private readonly values = new Map<Value, Value>();
  private readonly blocks = new Map<Block, Block>();
  /** Gives a copy's source position from the original's. */
  reposition = (position: SourcePosition | undefined): SourcePosition | undefined => position;

  constructor(source: IrFunction, target: IrFunction = source) {
    this.source = source;
    this.target = target;
  }

  /** What stands for a value in the copy. Values from outside what is copied stand for themselves. */
  valueFor(original: Value): Value {
    const known = this.values.get(original);
    if (known) return known;
    if (this.source === this.target || !isLeaf(this.source.op(original))) return original;
    const leaf = this.importLeaf(original);
    this.values.set(original, leaf);
    return leaf;
  }

  blockFor(original: Block): Block {
    return this.blocks.get(original) ?? original;
  }

  /** Copies blocks that are listed after their dominators. Edges between them join the copies; the others lead out. */
  copyBlocks(originals: readonly Block[]): Block[] {
    const { source, target } = this;
    const copies = originals.map((original) => {
      const copy = target.addBlock();
      this.blocks.set(original, copy);
      for (const parameter of original.parameters) {
        this.values.set(parameter, target.addParameter(copy, source.type(parameter)));
      }
      for (let at = original.first; at; at = source.next(at)) target.insert(this.copyInstruction(at), copy);
      return copy;
    });
    for (const original of originals) {
      for (const edge of original.successors) {
        const values = edge.arguments.map((argument) => this.valueFor(argument));
        target.addEdge(this.blockFor(original), this.blockFor(edge.to), values).isUnlikely = edge.isUnlikely;
      }
    }
    return copies;
  }

  private copyInstruction(original: Value): Value {
    const { source, target } = this;
    const operands = source.operands(original);
    for (let index = 0; index < operands.length; index++) operands[index] = this.valueFor(operands[index]);
    const copy = target.create(
      source.op(original),
      source.type(original),
      operands,
      source.detail<keyof Details>(original),
    );
    target.setFlags(copy, source.flags(original));
    target.setPosition(copy, this.reposition(source.position(original)));
    this.values.set(original, copy);
    return copy;
  }

  private importLeaf(leaf: Value): Value {
    const { source, target } = this;
    if (source.op(leaf) === Op.Symbol) return target.symbol(source.detail<Op.Symbol>(leaf));
    if (source.op(leaf) === Op.Slot) return target.addSlot({ ...source.detail<Op.Slot>(leaf), parameter: undefined });
    return target.constant(source.type(leaf), source.smallConstant(leaf) ?? source.bits(leaf));
  }
}
