import { type Fixup, type Label, TextStream } from '@callframe/object';
import { processorFor } from '../abi/processors.ts';
import { type Instruction, type Mode, type Operand, Prefix, type Syntax } from '../instructions/instruction.ts';
import type { Mnemonic } from '../instructions/mnemonic.ts';
import { formatInstruction } from '../printing/format-instruction.ts';
import { formatValue, isIntelWord } from '../printing/names.ts';
import type { CodeStream } from './code-stream.ts';

function mentionsIntelWord(fixup: Fixup | undefined): boolean {
  return fixup !== undefined && (isIntelWord(fixup.symbol) || isIntelWord(fixup.minus));
}

/**
 * Prints an x86 program as assembly that GNU as accepts. Intel syntax has no way to name a symbol such as `ax` or
 * `mod`, so the lines that do are in AT&T syntax.
 */
export class ListingStream extends TextStream implements CodeStream {
  readonly mode: Mode;
  private readonly syntax: Syntax;
  private currentSyntax: Syntax = 'att';

  constructor(mode: Mode, syntax: Syntax = 'intel') {
    super(processorFor(mode), '#');
    this.mode = mode;
    this.syntax = syntax;
    this.section('.text');
  }

  emit(mnemonic: Mnemonic, first?: Operand, second?: Operand, third?: Operand, fourth?: Operand): void {
    const operands = [first, second, third, fourth].filter((operand) => operand !== undefined);
    this.instruction({ mnemonic, operands, prefix: Prefix.None });
  }

  instruction(instruction: Instruction): void {
    const needsAtt = instruction.operands.some(
      (operand) => typeof operand === 'object' && mentionsIntelWord(operand.fixup),
    );
    this.useSyntax(needsAtt ? 'att' : this.syntax);
    this.lines.push(`\t${formatInstruction(instruction, this.mode, this.currentSyntax)}`);
  }

  protected override formatValue(value: number | bigint, fixup: Fixup | undefined): string {
    return formatValue(value, fixup);
  }

  protected override write(line: string, subject?: Label, fixup?: Fixup): void {
    this.useSyntax(isIntelWord(subject) || mentionsIntelWord(fixup) ? 'att' : this.syntax);
    this.lines.push(line);
  }

  private useSyntax(syntax: Syntax): void {
    if (syntax !== this.currentSyntax) this.lines.push(syntax === 'att' ? '\t.att_syntax' : '\t.intel_syntax noprefix');
    this.currentSyntax = syntax;
  }
}
