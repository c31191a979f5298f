// Joins neighbours among the real instructions of a straight run of code, spills included:
//
//   ldr x1, [x0, 8];  ldr x2, [x0, 16]      ldp x1, x2, [x0, 8]       and stores likewise
//   ldr w1, [x0];     add x0, x0, 4         ldr w1, [x0], 4
//   add x0, x0, 4;    ldr w1, [x0]          ldr w1, [x0, 4]!
import {
  type CodeStream,
  canEncode,
  type Instruction,
  type Memory,
  memory,
  type Register as Named,
  type Operand,
  registerNumber,
  registerView,
  SP,
  View,
  viewBytes,
  ZERO_NUMBER,
} from '@callframe/isa-aarch64';

/** How many entries back a partner is looked for. */
const WINDOW = 12;

const PAIRS: Readonly<Record<string, string>> = { ldr: 'ldp', str: 'stp', ldrsw: 'ldpsw' };

/** Whether two names are views of one register. */
function overlap(one: Named, other: Named): boolean {
  const isSameKind = registerView(one) <= View.X === registerView(other) <= View.X;
  return (
    isSameKind &&
    registerNumber(one) === registerNumber(other) &&
    (registerView(one) > View.X || registerNumber(one) !== ZERO_NUMBER)
  );
}

function names(operand: Operand | undefined, register: Named): boolean {
  if (typeof operand !== 'object') return typeof operand === 'number' && overlap(operand, register);
  if (operand.kind === 'memory') return overlap(operand.base, register) || names(operand.index, register);
  if (operand.kind === 'list') return overlap(operand.first, register);
  return operand.kind === 'lane' && overlap(operand.register, register);
}

function mentions({ operands }: Instruction, register: Named): boolean {
  return operands.some((operand) => names(operand, register));
}

function memoryOf({ operands }: Instruction): Memory | undefined {
  const last = operands.at(-1);
  return typeof last === 'object' && last.kind === 'memory' ? last : undefined;
}

const isStore = ({ mnemonic }: Instruction): boolean => mnemonic.startsWith('st');

/** This errs towards yes, as for the first operand of `cmp`. */
function mayWrite(instruction: Instruction, register: Named): boolean {
  const { mnemonic, operands } = instruction;
  const place = memoryOf(instruction);
  if (place && place.indexing !== 'offset' && overlap(place.base, register)) return true;
  return (
    !isStore(instruction) &&
    (names(operands[0], register) || (mnemonic.startsWith('ldp') && names(operands[1], register)))
  );
}

/** The memory operand of an access that only adds a number to its base. */
function plainMemoryOf(instruction: Instruction): Memory | undefined {
  const place = memoryOf(instruction);
  return place?.indexing === 'offset' && !place.fixup && place.index === undefined ? place : undefined;
}

/** Whether two accesses may touch the same bytes, given that nothing between them changes the first one's base. */
function mayAlias(access: Instruction, other: Instruction): boolean {
  if (!memoryOf(other)) return false;
  const [own, theirs] = [plainMemoryOf(access), plainMemoryOf(other)];
  if (!own || own.base !== theirs?.base) return true;
  const end = ({ operands }: Instruction, { value }: Memory): number =>
    value + (operands.length - 1) * viewBytes(registerView(operands[0] as Named));
  return own.value < end(other, theirs) && theirs.value < end(access, own);
}

/** The constant that an instruction adds to a register, leaving the sum there. */
function stepOf({ mnemonic, operands: [to, from, amount, more] }: Instruction): number | undefined {
  const isInPlace = (mnemonic === 'add' || mnemonic === 'sub') && to === from && to !== SP && more === undefined;
  if (!isInPlace || typeof amount !== 'object' || amount.kind !== 'immediate' || amount.fixup) return undefined;
  return Number(amount.value) * (mnemonic === 'add' ? 1 : -1);
}

function ifEncodable(mnemonic: string, ...operands: Operand[]): Instruction | undefined {
  return canEncode(mnemonic, ...operands) ? { mnemonic, operands } : undefined;
}

function paired(first: Instruction, second: Instruction): Instruction | undefined {
  const [one, other] = [plainMemoryOf(first), plainMemoryOf(second)];
  if (first.mnemonic !== second.mnemonic || !(first.mnemonic in PAIRS) || !one || one.base !== other?.base)
    return undefined;
  const registers = [first.operands[0], second.operands[0]] as Named[];
  const size = first.mnemonic === 'ldrsw' ? 4 : viewBytes(registerView(registers[0]));
  if (Math.abs(other.value - one.value) !== size) return undefined;
  if (!isStore(first) && (overlap(registers[0], registers[1]) || overlap(registers[0], one.base))) return undefined;
  return one.value < other.value
    ? ifEncodable(PAIRS[first.mnemonic], ...registers, one)
    : ifEncodable(PAIRS[first.mnemonic], ...registers.reverse(), other);
}

/** An access that also makes a step of its base. `comesFirst` says whether the access came before the step. */
function stepping(access: Instruction, step: Instruction, comesFirst: boolean): Instruction | undefined {
  const [place, amount] = [plainMemoryOf(access), stepOf(step)];
  if (!place || amount === undefined || place.base !== step.operands[0]) return undefined;
  const data = access.operands.slice(0, -1);
  if (data.some((operand) => names(operand, place.base))) return undefined;
  const fromOld = comesFirst ? place.value : place.value + amount;
  if (fromOld !== 0 && fromOld !== amount) return undefined;
  return ifEncodable(access.mnemonic, ...data, memory(place.base, amount, fromOld === 0 ? 'post' : 'pre'));
}

/** Holds instructions back until `flush`. Between them it holds the actions that mark source lines. */
export class Peephole {
  private readonly entries: (Instruction | (() => void) | undefined)[] = [];

  constructor(private readonly stream: CodeStream) {}

  defer(action: () => void): void {
    this.entries.push(action);
  }

  add(instruction: Instruction): void {
    const { entries } = this;
    const register =
      plainMemoryOf(instruction)?.base ?? (stepOf(instruction) ? (instruction.operands[0] as Named) : undefined);
    const between: Instruction[] = [];
    for (
      let index = entries.length - 1;
      register !== undefined && index >= Math.max(0, entries.length - WINDOW);
      index--
    ) {
      const earlier = entries[index];
      if (typeof earlier !== 'object') continue;
      if (this.join(index, earlier, between, instruction, register)) return;
      if (mayWrite(earlier, register)) break;
      between.push(earlier);
    }
    entries.push(instruction);
  }

  flush(): void {
    for (const entry of this.entries) {
      if (typeof entry === 'function') entry();
      else if (entry) this.stream.instruction(entry);
    }
    this.entries.length = 0;
  }

  /** Nothing `between` writes `base`. A step moves to its access, a load up to its partner, and a store down to its. */
  private join(
    index: number,
    earlier: Instruction,
    between: readonly Instruction[],
    later: Instruction,
    base: Named,
  ): boolean {
    const place = (joined: Instruction, isEarly: boolean): true => {
      this.entries[index] = isEarly ? joined : undefined;
      if (!isEarly) this.add(joined);
      return true;
    };
    const [early, late] = [stepping(earlier, later, true), stepping(later, earlier, false)];
    const stepped = early ?? late;
    if (stepped) return !between.some((each) => mentions(each, base)) && place(stepped, stepped === early);
    const pair = paired(earlier, later);
    if (!pair) return false;
    const blocks = isStore(pair)
      ? (each: Instruction) => mayAlias(earlier, each) || mayWrite(each, earlier.operands[0] as Named)
      : (each: Instruction) => (isStore(each) && mayAlias(later, each)) || mentions(each, later.operands[0] as Named);
    return !between.some(blocks) && place(pair, !isStore(pair));
  }
}
