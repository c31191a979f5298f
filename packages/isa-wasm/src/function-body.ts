import { ByteWriter } from './byte-writer.ts';
import { type Immediate, type Instruction, ValueType } from './instructions.ts';

/** What a function takes and gives. */
export interface FunctionType {
  readonly parameters: readonly ValueType[];
  readonly results: readonly ValueType[];
}

/** An open `block`, `loop` or `if`. A branch to it is valid until its `end`. */
export type Label = number & { readonly brand: 'Label' };

enum Control {
  Block = 0x02,
  Loop,
  If,
  Else,
  Try,
  Catch,
  Rethrow = 0x09,
  End = 0x0b,
  Branch,
  BranchIf,
  BranchTable,
}

/** A function as a module holds it. */
export interface ModuleFunction {
  readonly type: FunctionType;
  /** How many bytes its instructions take, without the final `end`. */
  readonly size: number;
  /** The function as the code section holds it, without its size. */
  encode(): Uint8Array;
  /** Its list in the section of branch hints, or no bytes if it has none. */
  encodeHints(): Uint8Array;
}

const noResult = 0x40;

/** A function's locals and code, encoded as they are written. The final `end` is implied. */
export class FunctionBody implements ModuleFunction {
  readonly type: FunctionType;
  private readonly locals: ValueType[] = [];
  private readonly code = new ByteWriter();
  private depth = 0;
  /** Twice the offset of each hinted branch, plus one if it is likely. */
  private readonly hints: number[] = [];

  constructor(type: FunctionType) {
    this.type = type;
  }

  get size(): number {
    return this.code.length;
  }

  /** Declares a local and gives its index. Parameters come first. */
  addLocal(type: ValueType): number {
    return this.type.parameters.length + this.locals.push(type) - 1;
  }

  /** A memory access takes its offset, then any lane; an indirect call its type's index, then its table's. */
  emit(instruction: Instruction, first: Immediate = 0, second: number = 0): void {
    const { code } = this;
    if (instruction.prefix === 0) {
      code.byte(instruction.opcode);
    } else {
      code.byte(instruction.prefix);
      code.unsigned(instruction.opcode);
    }
    switch (instruction.immediate) {
      case 'none':
        break;
      case 'index':
      case 'lane':
        code.unsigned(first as number);
        break;
      case 'indices':
        code.unsigned(first as number);
        code.unsigned(second);
        break;
      case 'integer':
        code.signed(instruction.result === ValueType.I64 ? BigInt(first as number | bigint) : (first as number));
        break;
      case 'memory':
      case 'memory-lane':
        // The alignment is only a hint, and one byte is right for every access.
        code.byte(0);
        code.unsigned(first as number);
        if (instruction.immediate === 'memory-lane') code.byte(second);
        break;
      case 'float':
        code.bytes(
          new Uint8Array((instruction.result === ValueType.F32 ? Float32Array : Float64Array).of(Number(first)).buffer),
        );
        break;
      case 'bytes':
        code.bytes(first as readonly number[]);
    }
  }

  /** Says which way the `if` or `br_if` that comes next usually goes. An engine may lay code out by that. */
  hint(isLikely: boolean): void {
    this.hints.push(this.code.length * 2 + Number(isLikely));
  }

  encodeHints(): Uint8Array {
    const writer = new ByteWriter();
    const start = this.declarations().length;
    if (this.hints.length === 0) return writer.finish();
    writer.vector(this.hints, (hint) => {
      writer.unsigned(start + (hint >> 1));
      writer.byte(1);
      writer.byte(hint & 1);
    });
    return writer.finish();
  }

  /** Opens a block: a branch to it goes to its end. */
  block(result?: ValueType): Label {
    return this.open(Control.Block, result);
  }

  /** Opens a loop: a branch to it goes to its start. */
  loop(result?: ValueType): Label {
    return this.open(Control.Loop, result);
  }

  /** Opens a block that runs if the top of the stack is not zero. */
  if(result?: ValueType): Label {
    return this.open(Control.If, result);
  }

  else(): void {
    this.code.byte(Control.Else);
  }

  /** Opens a block that may have a `catch`, in the form of exception handling that browsers have had since 2021. */
  try(): Label {
    return this.open(Control.Try, undefined);
  }

  catch(tag: number): void {
    this.code.byte(Control.Catch);
    this.code.unsigned(tag);
  }

  /** Throws again what the `catch` of a `try` caught. */
  rethrow(label: Label): void {
    this.code.byte(Control.Rethrow);
    this.code.unsigned(this.depth - label);
  }

  end(): void {
    this.code.byte(Control.End);
    this.depth--;
  }

  branch(label: Label): void {
    this.code.byte(Control.Branch);
    this.code.unsigned(this.depth - label);
  }

  branchIf(label: Label): void {
    this.code.byte(Control.BranchIf);
    this.code.unsigned(this.depth - label);
  }

  branchTable(labels: readonly Label[], otherwise: Label): void {
    this.code.byte(Control.BranchTable);
    this.code.vector(labels, (label) => this.code.unsigned(this.depth - label));
    this.code.unsigned(this.depth - otherwise);
  }

  encode(): Uint8Array {
    const writer = this.declarations();
    writer.bytes(this.code.finish());
    writer.byte(Control.End);
    return writer.finish();
  }

  private declarations(): ByteWriter {
    const writer = new ByteWriter();
    writer.vector(this.locals, (type) => {
      writer.byte(1);
      writer.byte(type);
    });
    return writer;
  }

  private open(opcode: Control, result: ValueType | undefined): Label {
    this.code.byte(opcode);
    this.code.byte(result ?? noResult);
    return ++this.depth as Label;
  }
}
