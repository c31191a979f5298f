import { addressOf } from '@callframe/object';
import {
  Assembler,
  type AssemblerOptions,
  alignDirective,
  Context,
  type Directive,
  directivesByName,
  GNU_DIALECT,
  integerDirective,
  Lexer,
  type Mark,
  parseImmediate,
} from '@callframe/object/assembler';
import { encode, noEncoding } from '../encoding/encode.ts';
import { dwarfNumber } from '../instructions/register.ts';
import type { CodeStream } from '../stream/code-stream.ts';
import { formsOf } from '../table/forms.ts';
import { OperandParser, registerNamed } from './operands.ts';

/** How to assemble. */
export interface AssembleOptions extends AssemblerOptions {
  /** The source's name in diagnostics. */
  readonly file?: string;
}

/** The unwind opcode that says whether the return address is signed. */
const NEGATE_RETURN_ADDRESS_STATE = 0x2d;

class ProcessorContext extends Context<CodeStream> {
  /** The registers that `.req` has named, in lower case. */
  readonly nicknames: Map<string, string> = new Map();

  /** Whether data may have left the position between words. */
  mayBeMisaligned = false;

  override advance(size?: number): void {
    super.advance(size);
    if (size !== undefined && size % 4 !== 0) this.mayBeMisaligned = true;
  }

  /** As in GNU as, an instruction that follows data starts at the next word. */
  alignForInstruction(): void {
    if (!this.mayBeMisaligned) return;
    this.mayBeMisaligned = false;
    this.stream.align(4, undefined, 0);
    this.advance();
  }

  override dwarfRegister(name: string): number | undefined {
    const register = registerNamed(name.replace(/^v(?=\d+$)/, 'q'));
    return register === undefined ? undefined : dwarfNumber(register);
  }
}

/** `.xword`, which may also hold `%dtprel(symbol)`: the offset of a thread-local, for debug information. */
function doubleWords(context: ProcessorContext): void {
  const { lexer } = context;
  lexer.list(() => {
    const modifier = lexer.accept('%') ? lexer.name() : undefined;
    const value = parseImmediate(context);
    context.writeInteger(
      8,
      modifier && value.fixup ? addressOf(value.fixup.symbol, Number(value.value), modifier) : value,
    );
  });
}

let directives: Map<string, Directive<ProcessorContext>> | undefined;

/** The directives that GNU as has only for AArch64, or that mean something else on other processors. */
const ownDirectives = (): Map<string, Directive<ProcessorContext>> =>
  directivesByName<Directive<ProcessorContext>>({
    '.word .inst': integerDirective(4),
    '.xword .dword .quad': doubleWords,
    '.align': alignDirective('bits'),
    // These would limit which instructions are accepted. One that the table lacks is an error whatever they say.
    '.arch .arch_extension .cpu': ({ lexer }) => lexer.restOfStatement(),
    '.ltorg .pool': (context) => {
      context.stream.literalPool();
      context.advance();
    },
    '.tlsdesccall': ({ lexer, stream }) => stream.descriptorCall(lexer.name()),
    '.unreq': ({ lexer, nicknames }) => nicknames.delete(lexer.name().toLowerCase()),
    '.cfi_negate_ra_state .cfi_window_save': ({ stream }) =>
      stream.unwind({ kind: 'escape', bytes: [NEGATE_RETURN_ADDRESS_STATE] }),
  });

class ProcessorAssembler extends Assembler<ProcessorContext> {
  protected instruction(mnemonic: string, start: Mark): void {
    const { context } = this;
    const { lexer } = context;
    if (formsOf(mnemonic).length === 0) throw noEncoding({ mnemonic, operands: [] }, lexer.range(start));
    const instruction = { mnemonic, operands: new OperandParser(context, context.nicknames).operands(mnemonic) };
    if (!lexer.atEnd) throw lexer.expected("',' or the end of the statement");
    // A listing takes any instruction, so the check is made here. A literal stands for the label that it will get.
    const operands = instruction.operands.map((operand) =>
      typeof operand === 'object' && operand.kind === 'literal' && /^ldr(sw)?$/.test(mnemonic)
        ? addressOf('')
        : operand,
    );
    if (encode({ mnemonic, operands }) === undefined) throw noEncoding(instruction, lexer.range(start));
    context.alignForInstruction();
    context.stream.instruction(instruction);
    context.advance(4);
  }

  protected override directive(word: string): boolean {
    directives ??= ownDirectives();
    const directive = directives.get(word);
    directive?.(this.context);
    return directive !== undefined || super.directive(word);
  }

  /** `name .req register` */
  protected override definition(name: string, hasColon: boolean): boolean {
    const { lexer, nicknames } = this.context;
    if (hasColon || !lexer.acceptKeyword('.req')) return false;
    const register = nicknames.get(lexer.keyword) ?? lexer.keyword;
    if (this.context.dwarfRegister(register) === undefined) throw lexer.expected('a register');
    nicknames.set(name.toLowerCase(), register);
    lexer.next();
    return true;
  }
}

/**
 * Writes source in the syntax of GNU as to a stream, which is left in the section that it was in. So the source may be
 * a whole file, or a fragment amid generated code. Throws a `CompileError` with an error for each bad line.
 */
export function assemble(source: string | Uint8Array, stream: CodeStream, options: AssembleOptions = {}): void {
  const lexer = new Lexer(source, options.file ?? '<assembly>', GNU_DIALECT);
  new ProcessorAssembler(new ProcessorContext(lexer, stream, options)).run();
}
