// Reads operands:
//
//   operand  = register [ '[' index ']' ] | list [ '[' index ']' ] | address | shift | word | '=' expression | constant
//   list     = '{' register ( '-' register | { ',' register } ) '}'
//   address  = '[' register [ ',' ( constant | register [ ',' shift ] ) ] ']' [ '!' | ',' ( constant | register ) ]
//   shift    = operator [ constant ]
//   constant = [ '#' ] ( float | [ ':' modifier ':' ] expression )

import { addressOf, type Immediate } from '@callframe/object';
import { type Context, parseConstant, parseImmediate, Token } from '@callframe/object/assembler';
import {
  EXTENSIONS,
  floatImmediate,
  indexed,
  lane,
  type Memory,
  memory,
  type Operand,
  registerList,
  SHIFTS,
  type Shift,
  shift,
} from '../instructions/instruction.ts';
import {
  laneBytes,
  type Register,
  register,
  registerName,
  registerNumber,
  registerView,
  STACK_NUMBER,
  scalarView,
  View,
  viewName,
} from '../instructions/register.ts';
import type { CodeStream } from '../stream/code-stream.ts';
import { formsOf } from '../table/forms.ts';

const NICKNAMES = { ip0: 16, ip1: 17, fp: 29, lr: 30 };
const OPERATORS: readonly string[] = [...SHIFTS, ...EXTENSIONS];

let registers: Map<string, Register> | undefined;

/** `v1.s`, which names a lane once an index follows, stands for `s1`. */
function registersByName(): Map<string, Register> {
  const names = new Map(Object.entries(NICKNAMES).map(([name, number]) => [name, register(View.X, number)]));
  for (let view = View.W; view <= View.V2D; view++) {
    for (let number = 0; number < (view <= View.X ? STACK_NUMBER + 1 : 32); number++) {
      names.set(registerName(register(view, number)), register(view, number));
      if (view >= View.B && view <= View.D) names.set(`v${number}.${viewName(view)}`, register(view, number));
    }
  }
  return names;
}

export function registerNamed(name: string): Register | undefined {
  registers ??= registersByName();
  return registers.get(name);
}

/** Reads the operands of one instruction. */
export class OperandParser {
  private readonly context: Context<CodeStream>;
  /** The names that `.req` has given to registers. */
  private readonly nicknames: ReadonlyMap<string, string>;

  constructor(context: Context<CodeStream>, nicknames: ReadonlyMap<string, string>) {
    this.context = context;
    this.nicknames = nicknames;
  }

  operands(mnemonic: string): Operand[] {
    const operands: Operand[] = [];
    this.context.lexer.list(() => operands.push(this.operand(mnemonic, operands.length)));
    return operands;
  }

  /** Any name may be a label, even `x0` or `eq`, so what a name means depends on what the instruction takes there. */
  private operand(mnemonic: string, position: number): Operand {
    const { lexer } = this.context;
    const word = lexer.keyword;
    const takes = (operand: Operand): boolean =>
      formsOf(mnemonic).some(({ fields }) => fields[position]?.encode(operand, []) !== undefined);
    if (lexer.accept('[')) return this.address();
    if (lexer.accept('{')) return this.list();
    if (lexer.accept('=')) return { kind: 'literal', value: parseImmediate(this.context) };
    if (word === '' || takes(addressOf(word)))
      return mnemonic[0] === 'f' ? this.floatOrConstant(takes) : this.constant();
    const found = this.register();
    if (found !== undefined) return lexer.at('[') ? lane(asLane(found), this.index()) : found;
    if (OPERATORS.includes(word)) return this.shift();
    if (this.context.constants.has(lexer.text) || !takes(word)) return this.constant();
    lexer.next();
    return word;
  }

  private register(): Register | undefined {
    const { lexer } = this.context;
    const { keyword } = lexer;
    const found = registerNamed(
      this.nicknames.size > 0 ? keyword.replace(/^[^.]+/, (name) => this.nicknames.get(name) ?? name) : keyword,
    );
    if (found !== undefined) lexer.next();
    return found;
  }

  private requiredRegister(): Register {
    const found = this.register();
    if (found === undefined) throw this.context.lexer.expected('a register');
    return found;
  }

  private index(): number {
    const { lexer } = this.context;
    lexer.expect('[');
    const index = parseConstant(this.context, 0, 15);
    lexer.expect(']');
    return index;
  }

  private list(): Operand {
    const { lexer } = this.context;
    const start = lexer.mark();
    const first = this.requiredRegister();
    const isRange = lexer.accept('-');
    let count = 1;
    while (isRange ? count === 1 : lexer.accept(',')) {
      const next = this.requiredRegister();
      const distance = (registerNumber(next) - registerNumber(first)) & 31;
      if (registerView(next) !== registerView(first) || (isRange ? distance === 0 : distance !== count))
        throw lexer.error('invalid-operands', 'a list needs consecutive registers with the same lanes', start);
      count = distance + 1;
    }
    lexer.expect('}');
    return lexer.at('[') ? registerList(asLane(first), count, this.index()) : registerList(first, count);
  }

  private address(): Memory {
    const { lexer } = this.context;
    const base = this.requiredRegister();
    const isPlain = !lexer.accept(',');
    if (isPlain) {
      lexer.expect(']');
      if (!lexer.accept(',')) return memory(base);
    }
    const index = this.register();
    if (isPlain)
      return index === undefined
        ? memory(base, this.constant(), 'post')
        : { ...indexed(base, index), indexing: 'post' };
    const address =
      index === undefined
        ? memory(base, this.constant())
        : indexed(base, index, lexer.accept(',') ? this.shift() : undefined);
    lexer.expect(']');
    return lexer.accept('!') ? { ...address, indexing: 'pre' } : address;
  }

  private shift(): Shift {
    const { lexer } = this.context;
    const operator = lexer.keyword as Shift['operator'];
    if (!OPERATORS.includes(operator)) throw lexer.expected('a shift or an extension');
    lexer.next();
    if (lexer.atEnd || lexer.at(']')) return shift(operator);
    lexer.accept('#');
    return shift(operator, parseConstant(this.context, 0, 63));
  }

  private constant(): Immediate {
    const { lexer } = this.context;
    lexer.accept('#');
    if (!lexer.accept(':')) return parseImmediate(this.context);
    const modifier = lexer.name().toLowerCase();
    lexer.expect(':');
    const start = lexer.mark();
    const { value, fixup } = parseImmediate(this.context);
    if (!fixup || fixup.minus !== undefined)
      throw lexer.error('invalid-expression', `:${modifier}: needs the address of a symbol`, start);
    return addressOf(fixup.symbol, Number(value), modifier === 'pg_hi21' ? undefined : modifier);
  }

  private floatOrConstant(takes: (operand: Operand) => boolean): Operand {
    const { lexer } = this.context;
    if (!takes(floatImmediate(0)) && !takes(floatImmediate(1))) return this.constant();
    lexer.accept('#');
    if (!lexer.is(Token.Number) && !lexer.at('-') && !lexer.at('+')) return this.constant();
    const start = lexer.mark();
    const text = lexer.bareArgument().replace(/\/[/*].*/, '');
    if (!/^[-+]?\d+\.?\d*(e[-+]?\d+)?$/i.test(text))
      throw lexer.error('invalid-number', `'${text}' is not a decimal floating-point number`, start);
    return floatImmediate(Number(text));
  }
}

/** Before an index, `v1.4s` means the same as `v1.s`. */
function asLane(found: Register): Register {
  const view = registerView(found);
  return view < View.V8B ? found : register(scalarView(laneBytes(view)), registerNumber(found));
}
