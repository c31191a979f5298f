import type { AtomicAccess, Detail, InlineAssembly, SwitchCase } from '../model/details.ts';
import { ATOMIC_UPDATES, ORDERINGS } from '../model/details.ts';
import { instructionOps, opInfo } from '../model/opcode-table.ts';
import { Flag, Op, Trait } from '../model/opcodes.ts';
import { hasTrait, isTerminator } from '../model/traits.ts';
import { isScalar, type Type, typeNamed } from '../model/types.ts';
import type { TypeParser } from './parse-types.ts';
import type { Scanner } from './scanner.ts';
import { FLAG_NAMES } from './spelling.ts';

export interface OperandSyntax {
  readonly kind: 'value' | 'symbol' | 'constant';
  readonly text: string;
  readonly offset: number;
  readonly type?: Type;
}

interface EdgeSyntax {
  readonly label: string;
  readonly offset: number;
  readonly values: readonly OperandSyntax[];
  readonly isUnlikely: boolean;
}

/** An instruction whose names have not been looked up. */
export interface InstructionSyntax {
  readonly op: Op;
  readonly offset: number;
  readonly flags: Flag;
  readonly operands: readonly OperandSyntax[];
  readonly edges: readonly EdgeSyntax[];
  readonly detail: Detail | undefined;
}

const OPERATIONS = new Map(instructionOps().map((op) => [opInfo(op).name, op]));
const FLAGS = new Map(FLAG_NAMES.map(([flag, name]) => [name, flag]));

/** A label may be an operation's name, so that a new operation leaves older text as it was. */
export function startsInstruction(scanner: Scanner): boolean {
  return scanner.token[0] === '%' || (OPERATIONS.has(scanner.token) && !/[:(]/.test(scanner.peek()));
}

/** Reads from an operation's name up to the source position. */
export function parseInstruction(scanner: Scanner, types: TypeParser): InstructionSyntax {
  const { offset } = scanner;
  const op = OPERATIONS.get(scanner.token);
  if (op === undefined) throw scanner.unexpected('an operation');
  scanner.take();
  let flags = Flag.None;
  while (!isTerminator(op) && FLAGS.has(scanner.token)) flags |= FLAGS.get(scanner.take()) ?? Flag.None;
  const items = new ItemParser(scanner, types);
  const detail = items.parse(op);
  return { op, offset, flags, operands: items.operands, edges: items.edges, detail };
}

/** Reads what follows an operation's name, collecting operands and edges as they come. */
class ItemParser {
  readonly operands: OperandSyntax[] = [];
  readonly edges: EdgeSyntax[] = [];

  constructor(
    private readonly scanner: Scanner,
    private readonly types: TypeParser,
  ) {}

  /** Gives the detail. */
  parse(op: Op): Detail | undefined {
    const { scanner, types } = this;
    if (hasTrait(op, Trait.Atomic)) return this.atomicAccess(op);
    switch (op) {
      case Op.SizeOf:
      case Op.Element:
      case Op.VaArg: {
        const type = types.type();
        while (scanner.accept(',')) this.addOperand();
        return type;
      }
      case Op.Field: {
        const { offset } = scanner;
        const struct = types.type();
        if (isScalar(struct) || struct.kind !== 'struct') throw scanner.error('only a struct has fields', offset);
        scanner.expect(',');
        this.addOperandAndComma();
        return { struct, index: scanner.integer() };
      }
      case Op.Result:
      case Op.ExtractLane:
        this.addOperandAndComma();
        return scanner.integer();
      case Op.InsertLane:
      case Op.Shuffle:
        this.addOperandAndComma();
        this.addOperandAndComma();
        return op === Op.Shuffle ? scanner.list('[', ']', () => scanner.integer()) : scanner.integer();
      case Op.Call:
        this.addOperand();
        scanner.list('(', ')', () => this.addOperand());
        return scanner.accept('as') ? types.signature() : undefined;
      case Op.Assembly:
      case Op.PureAssembly:
        return this.assembly();
      case Op.Prefetch: {
        const hint = { intent: scanner.oneOf(['read', 'write']), locality: scanner.integer() };
        scanner.expect(',');
        this.addOperand();
        return hint;
      }
      case Op.Trap:
        return scanner.oneOf(['abort', 'division-by-zero']);
      case Op.Switch:
        this.addOperandAndComma();
        this.addEdge();
        scanner.expect(',');
        return scanner.list('[', ']', () => this.switchCase());
      case Op.JumpTable: {
        this.addOperandAndComma();
        const table = scanner.list('[', ']', () => scanner.integer());
        while (scanner.accept(',')) this.addEdge();
        return table;
      }
      case Op.Branch:
      case Op.Try:
      case Op.Jump:
        if (op === Op.Branch) this.addOperandAndComma();
        do this.addEdge();
        while (scanner.accept(','));
        return undefined;
      default:
        if (['\n', '!', ''].includes(scanner.token)) return undefined;
        do this.addOperand();
        while (scanner.accept(','));
        return undefined;
    }
  }

  private atomicAccess(op: Op): AtomicAccess {
    const { scanner } = this;
    const update = op === Op.AtomicUpdate ? scanner.oneOf(ATOMIC_UPDATES) : undefined;
    const ordering = scanner.oneOf(ORDERINGS);
    while (scanner.accept(',')) this.addOperand();
    return { ordering, update };
  }

  private switchCase(): SwitchCase {
    const { scanner } = this;
    const low = scanner.bigInteger();
    const high = scanner.accept('to') ? scanner.bigInteger() : low;
    scanner.expect(':');
    this.addEdge();
    return { low, high };
  }

  private assembly(): InlineAssembly {
    const { scanner, types } = this;
    const nextList = <Item>(item: () => Item): Item[] => {
      scanner.expect(',');
      return scanner.list('[', ']', item);
    };
    const template = scanner.string();
    const outputs = nextList(() => ({ constraint: scanner.string(), type: types.scalar() }));
    const inputs = nextList(() => {
      const constraint = scanner.string();
      this.addOperand();
      return constraint;
    });
    return { template, outputs, inputs, clobbers: nextList(() => scanner.string()) };
  }

  private addOperand(): void {
    this.operands.push(this.operand());
  }

  private addOperandAndComma(): void {
    this.addOperand();
    this.scanner.expect(',');
  }

  private addEdge(): void {
    const { scanner } = this;
    // A block may itself be called `unlikely`.
    const isUnlikely = /[a-z_]/i.test(scanner.peek()) && scanner.accept('unlikely');
    const { offset } = scanner;
    if (!/^[a-z_]/i.test(scanner.token)) throw scanner.unexpected("a block's label");
    const label = scanner.take();
    this.edges.push({
      label,
      offset,
      isUnlikely,
      values: scanner.token === '(' ? scanner.list('(', ')', () => this.operand()) : [],
    });
  }

  private operand(): OperandSyntax {
    const { scanner } = this;
    const { offset, token } = scanner;
    if (token[0] === '%') return { kind: 'value', text: scanner.name('%'), offset };
    if (token[0] === '@') return { kind: 'symbol', text: scanner.name('@'), offset };
    const type = typeNamed(token) ? this.types.scalar() : undefined;
    if (!/^[\w#<-]/.test(scanner.token)) throw scanner.unexpected('an operand');
    return { kind: 'constant', text: scanner.take(), offset, type };
  }
}
