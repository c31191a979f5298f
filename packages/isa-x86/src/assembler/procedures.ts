// MASM's procedures, whose prologue and epilogue the assembler writes:
//
//   name PROC [language] [USES registers] [, parameter:type]…      push ebp; mov ebp, esp     with parameters or locals
//        LOCAL name[count]:type, …                                 add esp, -size             with locals
//                                                                  push each register
//        ret                                                       pop each register; leave; ret [size of parameters]
//   name ENDP

import { compileError } from '@callframe/ir/diagnostics';
import { addressOf, alignUp, immediate } from '@callframe/object';
import { parseConstant, Token } from '@callframe/object/assembler';
import { isMemory, memory, type Operand } from '../instructions/instruction.ts';
import { Mnemonic } from '../instructions/mnemonic.ts';
import { generalRegister, namedRegister, Register, registerNumber, registerSize } from '../instructions/register.ts';
import { type Language, type Prototype, TYPE_SIZES, type X86Context } from './context.ts';
import { IntelOperandParser } from './operands.ts';

const CODE_LABEL = /^[ \t]*([\w$@?]+):(?!:)/gm;

function unsupported(message: string): Error {
  return compileError('unsupported-directive', message);
}

/** Reads the name of a calling convention, if one is there. */
export function acceptLanguage({ lexer }: X86Context): Language | undefined {
  return (['c', 'stdcall'] as const).find(
    (name) => lexer.keyword === name && !lexer.peek(() => lexer.at(':')) && lexer.acceptKeyword(name),
  );
}

/** Reads `:type` or `:PTR type`, and gives its size. The default is a word of the machine. */
function parseType({ lexer, stream }: X86Context): number {
  if (!lexer.accept(':')) return stream.mode / 8;
  if (lexer.acceptKeyword('ptr')) {
    while (lexer.is(Token.Name)) lexer.next();
    return stream.mode / 8;
  }
  const size = TYPE_SIZES.get(lexer.keyword);
  if (!size) throw lexer.expected('a type, such as DWORD or PTR BYTE');
  lexer.next();
  return size;
}

/** Reads a comma, after which MASM lets a list go on in the next line. */
function acceptComma({ lexer }: X86Context): boolean {
  if (!lexer.accept(',')) return false;
  while (lexer.is(Token.EndOfStatement)) lexer.next();
  return true;
}

/** Reads `name:type, …`, where a prototype may leave out the names. */
function parseParameters(context: X86Context, language: Language | undefined): Prototype {
  const { lexer } = context;
  const parameters: { name: string; size: number }[] = [];
  let isVariadic = false;
  for (acceptComma(context); !lexer.atEnd; acceptComma(context)) {
    const name = lexer.at(':') ? '' : lexer.name();
    isVariadic =
      lexer.at(':') &&
      lexer.peek(() => lexer.keyword === 'vararg') &&
      lexer.accept(':') &&
      lexer.acceptKeyword('vararg');
    parameters.push({ name, size: isVariadic ? 4 : parseType(context) });
  }
  return { parameters, isVariadic, language: isVariadic ? 'c' : (language ?? context.language) };
}

/** `name PROTO [language] [, parameter:type]…` */
export function declareProcedure(context: X86Context, name: string): void {
  context.prototypes.set(name, parseParameters(context, acceptLanguage(context)));
}

export function beginProcedure(context: X86Context, name: string): void {
  const { lexer, stream } = context;
  const word = stream.mode / 8;
  lexer.acceptKeyword('near');
  const language = acceptLanguage(context);
  const isPrivate = lexer.acceptKeyword('private');
  lexer.acceptKeyword('public');
  if (/^(far|frame|pascal|syscall|fortran|basic|export)$/.test(lexer.keyword))
    throw unsupported(`'${lexer.text}' procedures are not supported`);
  const saved: Register[] = [];
  if (lexer.acceptKeyword('uses')) {
    for (let register = namedRegister(lexer.keyword); register; register = namedRegister(lexer.keyword)) {
      saved.push(register);
      lexer.next();
    }
  }
  const prototype = parseParameters(context, language);
  if (prototype.parameters.length > 0 && word === 8)
    throw unsupported('parameters of a procedure are supported only in 32-bit code');
  if (prototype.parameters.length > 0 && !prototype.language)
    throw unsupported("a procedure with parameters needs a language, as in '.model flat, c' or 'stdcall'");
  context.prototypes.set(name, prototype);
  context.procedure = undefined;
  stream.declare(name, { binding: isPrivate ? 'local' : 'global', type: 'function' });
  context.defineLabel(name);

  // The parameters lie above the saved frame pointer and the return address.
  const variables = new Map<string, { offset: number; size: number; extent: number }>();
  let offset = 2 * word;
  for (const { name, size } of prototype.parameters) {
    variables.set(name, { offset, size, extent: size });
    offset += alignUp(size, word);
  }
  const poppedSize = prototype.language === 'stdcall' ? offset - 2 * word : 0;
  context.procedure = {
    name,
    saved,
    variables,
    poppedSize,
    localSize: 0,
    hasStarted: false,
    labels: labelsBeforeEnd(context),
  };
}

/** The labels between here and the next ENDP, which belong to the procedure. */
function labelsBeforeEnd({ lexer }: X86Context): Set<string> {
  const end = /\bendp\b/gi;
  end.lastIndex = lexer.mark().start;
  const body = lexer.source.slice(end.lastIndex, end.exec(lexer.source)?.index);
  return new Set(Array.from(body.matchAll(CODE_LABEL), ([, label]) => label));
}

/** `LOCAL name[count]:type, …` */
export function declareLocals(context: X86Context): void {
  const { lexer, procedure } = context;
  if (!procedure || procedure.hasStarted) throw unsupported('LOCAL must come straight after PROC');
  do {
    const name = lexer.name();
    let count = 1;
    if (lexer.accept('[')) {
      count = parseConstant(context, 1, 2 ** 24);
      lexer.expect(']');
    }
    const size = parseType(context);
    procedure.localSize = alignUp(procedure.localSize + size * count, Math.min(size, 4));
    procedure.variables.set(name, { offset: -procedure.localSize, size, extent: size * count });
  } while (acceptComma(context));
}

/** Writes the current procedure's prologue, unless that has been done. It waits until all locals are known. */
export function writePrologue(context: X86Context): void {
  const { procedure, stream } = context;
  if (!procedure || procedure.hasStarted) return;
  procedure.hasStarted = true;
  const word = stream.mode / 8;
  const [stack, frame] = [Register.Esp, Register.Ebp].map((register) =>
    generalRegister(registerNumber(register), word),
  );
  if (procedure.variables.size > 0) {
    stream.emit(Mnemonic.Push, frame);
    stream.emit(Mnemonic.Mov, frame, stack);
  }
  if (procedure.localSize > 0) stream.emit(Mnemonic.Add, stack, immediate(-alignUp(procedure.localSize, word)));
  for (const register of procedure.saved) stream.emit(Mnemonic.Push, register);
  context.advance();
}

/** Writes what comes before a `ret`, and a bare `ret` itself if that must pop the parameters. Says whether it did. */
export function writeEpilogue({ procedure, stream, lexer }: X86Context): boolean {
  if (!procedure) return false;
  for (const register of procedure.saved.toReversed()) stream.emit(Mnemonic.Pop, register);
  if (procedure.variables.size > 0) stream.emit(Mnemonic.Leave);
  if (!lexer.atEnd || procedure.poppedSize === 0) return false;
  stream.emit(Mnemonic.Ret, immediate(procedure.poppedSize));
  return true;
}

export function endProcedure(context: X86Context, name: string): void {
  context.procedure = undefined;
  context.stream.endSymbol(name);
}

/** `INVOKE name, [ADDR] argument, …` pushes the arguments from right to left, calls, and pops them if C's rules apply. */
export function invoke(context: X86Context): void {
  const { lexer, stream } = context;
  if (stream.mode === 64) throw unsupported('INVOKE exists only in 32-bit code: build for x86-32');
  const name = lexer.name();
  const prototype = context.prototypes.get(name);
  if (!prototype) throw compileError('unknown-procedure', `INVOKE needs the PROC or a PROTO of '${name}' before it`);
  const given: { operand: Operand; isAddress: boolean }[] = [];
  while (acceptComma(context))
    given.push({ isAddress: lexer.acceptKeyword('addr'), operand: new IntelOperandParser(context).operand(false) });
  const count = prototype.parameters.length - Number(prototype.isVariadic);
  if (given.length < count || (given.length > count && !prototype.isVariadic))
    throw compileError('invalid-arguments', `'${name}' takes ${count} arguments, not ${given.length}`);

  writePrologue(context);
  const pusher = new ArgumentPusher(context);
  for (const [index, { operand, isAddress }] of [...given.entries()].reverse()) {
    const size = isAddress ? pusher.pushAddress(operand) : pusher.pushValue(operand);
    if (index < count && size !== alignUp(prototype.parameters[index].size, 4))
      throw compileError('invalid-arguments', `argument ${index + 1} of '${name}' has the wrong size`);
  }
  stream.emit(Mnemonic.Call, addressOf(name));
  if (prototype.language !== 'stdcall' && pusher.size > 0)
    stream.emit(Mnemonic.Add, Register.Esp, immediate(pusher.size));
  context.advance();
}

/** Pushes the arguments of one call. Each method gives the number of bytes that it pushed. */
class ArgumentPusher {
  size = 0;
  private readonly context: X86Context;
  private hasChangedEax = false;

  constructor(context: X86Context) {
    this.context = context;
  }

  pushAddress(operand: Operand): number {
    if (!isMemory(operand)) throw compileError('invalid-operands', 'ADDR needs a variable');
    if (operand.base === Register.None && operand.index === Register.None)
      return this.push({ kind: 'immediate', value: operand.displacement, fixup: operand.fixup });
    this.check(operand);
    this.context.stream.emit(Mnemonic.Lea, Register.Eax, { ...operand, size: 0 });
    this.hasChangedEax = true;
    return this.push(Register.Eax);
  }

  pushValue(operand: Operand): number {
    this.check(operand);
    const declared =
      isMemory(operand) && (operand.size || (operand.fixup && this.context.variableSizes.get(operand.fixup.symbol)));
    const size = typeof operand === 'number' ? registerSize(operand) : declared || 4;
    if (!isMemory(operand) && size === 4) return this.push(operand);
    if (!isMemory(operand) || (size !== 4 && size !== 8))
      throw unsupported('an argument of INVOKE must have 4 or 8 bytes: extend it into a register first');
    const { base, displacement, index, scale, fixup, segment } = operand;
    for (let offset = size - 4; offset >= 0; offset -= 4)
      this.push(
        memory(
          4,
          base,
          displacement + offset + (base === Register.Esp ? size - 4 - offset : 0),
          index,
          scale,
          fixup,
          segment,
        ),
      );
    return size;
  }

  private push(operand: Operand): number {
    this.context.stream.emit(Mnemonic.Push, operand);
    this.size += 4;
    return 4;
  }

  private check(operand: Operand): void {
    const registers = isMemory(operand) ? [operand.base, operand.index] : [operand];
    if (this.hasChangedEax && registers.includes(Register.Eax))
      throw compileError('invalid-operands', 'the ADDR of a later argument overwrites eax');
  }
}
