// A function is read in two steps, since it may use values, blocks and callees that the text defines later: first its
// blocks and instructions are created, and once the module has been read, `resolve` gives them their operands.

import { checkSize } from '../bind/image.ts';
import { signatureOfCall } from '../build/builder.ts';
import type { Block, Value } from '../model/block.ts';
import type { SourcePosition } from '../model/details.ts';
import { IrFunction } from '../model/function.ts';
import type { Module } from '../model/module.ts';
import { Op } from '../model/opcodes.ts';
import type { SourceScope, VariableDeclaration } from '../model/source.ts';
import type { Linkage } from '../model/symbols.ts';
import { type Signature, Type, typeName } from '../model/types.ts';
import { declaredSignature, impliedType } from './implied-types.ts';
import {
  type InstructionSyntax,
  type OperandSyntax,
  parseInstruction,
  startsInstruction,
} from './parse-instruction.ts';
import { parsePosition } from './parse-position.ts';
import type { TypeParser } from './parse-types.ts';
import type { Scanner } from './scanner.ts';
import { readConstant, sourceName } from './spelling.ts';
import { parseSymbolAttributes } from './symbol-attributes.ts';
import type { VariableTypeParser } from './variable-types.ts';

interface Name {
  readonly text: string;
  readonly offset: number;
}

export class FunctionParser {
  readonly fn: IrFunction;
  private readonly values = new Map<string, Value>();
  private readonly blocks = new Map<string, Block>();
  private readonly instructions = new Map<Value, InstructionSyntax>();
  private readonly offset: number;

  /** Reads from the function's parameters to its closing brace. */
  constructor(
    private readonly scanner: Scanner,
    private readonly types: TypeParser,
    private readonly shown: VariableTypeParser,
    private readonly module: Module,
    name: string,
    linkage: Linkage,
  ) {
    this.offset = scanner.offset;
    const labels: Name[][] = [];
    const signature = types.signature(() => {
      const words = [this.name()];
      while (!scanner.accept(':')) words.push(this.name());
      labels.push(words);
      return sourceName(words[0].text);
    });
    this.fn = new IrFunction(name, signature, linkage);
    const entry = this.fn.addBlock();
    for (const [index, words] of labels.entries()) {
      const parts = module.partsOf(signature.parameters[index].type);
      if (parts.length !== words.length)
        throw scanner.error(`this parameter needs ${parts.length} name(s)`, words[0].offset);
      for (const [part, word] of words.entries()) this.define(word, this.fn.addParameter(entry, parts[part]));
    }
    this.attributes();
    this.fn.origin = parsePosition(scanner, module.name);
    this.body(entry);
  }

  offsetOf(instruction: Value): number | undefined {
    return this.instructions.get(instruction)?.offset;
  }

  resolve(fillPositions: boolean): void {
    const { fn, module, scanner } = this;
    if (fillPositions) fn.origin ??= scanner.rangeAt(this.offset);
    for (const [at, syntax] of this.instructions) {
      if (syntax.op === Op.Call) this.resolveCall(at, syntax);
      else {
        for (const [index, operand] of syntax.operands.entries()) {
          fn.setOperand(at, index, this.operand(operand, impliedType(module, fn, at, index)));
        }
      }
      for (const { label, offset, values, isUnlikely } of syntax.edges) {
        const to = this.blocks.get(label);
        if (!to) throw scanner.error(`there is no block '${label}'`, offset);
        const typeAt = (index: number): Type => (to.parameters[index] ? fn.type(to.parameters[index]) : Type.I64);
        fn.addEdge(
          fn.blockOf(at),
          to,
          values.map((value, index) => this.operand(value, typeAt(index))),
        ).isUnlikely = isUnlikely;
      }
      fn.setFlags(at, syntax.flags);
      if (fillPositions && !fn.position(at)) fn.setPosition(at, scanner.rangeAt(syntax.offset));
    }
  }

  private resolveCall(at: Value, { operands, detail, offset }: InstructionSyntax): void {
    const { fn, module } = this;
    const callee = this.operand(operands[0], Type.Ptr);
    const signature = (detail as Signature | undefined) ?? declaredSignature(module, fn, callee);
    if (!signature)
      throw this.scanner.error("the callee is not a known function, so the call needs 'as' and a signature", offset);
    const implied = module.callTypes(signature);
    const values = operands.slice(1).map((operand, index) => this.operand(operand, implied[index + 1]));
    fn.rewrite(at, Op.Call, [callee, ...values], detail ?? signatureOfCall(fn, signature, values));
  }

  private operand({ kind, text, offset, type: written }: OperandSyntax, implied: Type | undefined): Value {
    if (kind === 'symbol') return this.fn.symbol(text);
    if (kind === 'value') {
      const value = this.values.get(text);
      if (!value) throw this.scanner.error(`'%${text}' is not defined`, offset);
      return value;
    }
    const type = written ?? implied;
    if (!type) throw this.scanner.error(`this constant needs a type, as in 'i32 ${text}'`, offset);
    const bits = readConstant(type, text);
    if (bits === undefined) throw this.scanner.error(`'${text}' is not a constant of type ${typeName(type)}`, offset);
    return this.fn.constant(type, bits);
  }

  private name(): Name {
    return { offset: this.scanner.offset, text: this.scanner.name('%') };
  }

  private define({ text, offset }: Name, value: Value): void {
    if (this.values.has(text)) throw this.scanner.error(`'%${text}' is defined twice`, offset);
    this.values.set(text, value);
  }

  private attributes(): void {
    const { scanner, fn } = this;
    const { attributes } = fn;
    for (;;) {
      Object.assign(fn, parseSymbolAttributes(scanner));
      if (scanner.token === '{' || scanner.token === '!') return;
      const word = scanner.oneOf([
        'inline',
        'naked',
        'reentered',
        'used',
        'canary',
        'target',
        'align',
        'constructor',
        'destructor',
        '{',
      ]);
      if (word === 'canary') attributes.stackProtector = true;
      else if (word === 'target') attributes.target = scanner.string();
      else if (word === 'align') attributes.alignment = scanner.alignment();
      else if (word === 'inline') attributes.inline = scanner.oneOf(['always', 'hint', 'never']);
      else if (word === 'constructor' || word === 'destructor')
        attributes[`${word}Priority`] = scanner.integer(0, 65536);
      else if (word !== '{') attributes[word] = true;
    }
  }

  private body(entry: Block): void {
    const { scanner } = this;
    let block = entry;
    scanner.expect('{');
    for (scanner.endLine(); !scanner.accept('}'); scanner.endLine()) {
      if (scanner.accept('slot')) this.slot();
      else if (startsInstruction(scanner)) this.instruction(block);
      else block = this.label(block === entry && !entry.first && this.blocks.size === 0);
    }
  }

  private slot(): void {
    const { scanner, module } = this;
    const name = this.name();
    scanner.expect(':');
    const type = this.types.type();
    if (module.layout) checkSize(module.layout, type, 'the slot', scanner.rangeAt(name.offset));
    const alignment = scanner.accept('align') ? scanner.alignment() : undefined;
    const parameter = scanner.accept('parameter') ? scanner.integer() : undefined;
    const declaration = scanner.accept('as') ? this.declaration() : undefined;
    this.define(name, this.fn.addSlot({ type, alignment, name: sourceName(name.text), parameter, declaration }));
  }

  /** `declaration = "as" shown ("from" position "to" position "at"?)? position?` */
  private declaration(): VariableDeclaration {
    const { scanner, module } = this;
    const position = (): SourcePosition => {
      const found = parsePosition(scanner, module.name);
      if (!found) throw scanner.unexpected("a position, such as '!3:1'");
      return found;
    };
    const type = this.shown.type();
    let scope: SourceScope | undefined;
    if (scanner.accept('from')) {
      const start = position();
      scanner.expect('to');
      scope = { start, end: position() };
      scanner.accept('at');
    }
    return { type, scope, position: parsePosition(scanner, module.name) };
  }

  /** A label before the first instruction only names the entry block. */
  private label(namesEntry: boolean): Block {
    const { scanner, fn } = this;
    const { offset, token } = scanner;
    if (!/^[a-z_]/i.test(token)) throw scanner.unexpected("an instruction, a label or '}'");
    scanner.take();
    if (scanner.token !== ':' && scanner.token !== '(') throw scanner.error(`there is no operation '${token}'`, offset);
    if (this.blocks.has(token)) throw scanner.error(`block '${token}' is defined twice`, offset);
    const block = namesEntry ? fn.entry : fn.addBlock();
    this.blocks.set(token, block);
    if (scanner.token === '(') {
      scanner.list('(', ')', () => {
        const name = this.name();
        scanner.expect(':');
        this.define(name, fn.addParameter(block, this.types.scalar()));
      });
    }
    scanner.expect(':');
    return block;
  }

  private instruction(block: Block): void {
    const { scanner, fn } = this;
    const name = scanner.token[0] === '%' ? this.name() : undefined;
    let type = Type.Void;
    if (name) {
      scanner.expect(':');
      type = this.types.scalar();
      scanner.expect('=');
    }
    const syntax = parseInstruction(scanner, this.types);
    const at = fn.create(syntax.op, type, new Array(syntax.operands.length).fill(0), syntax.detail);
    fn.setPosition(at, parsePosition(scanner, this.module.name));
    fn.insert(at, block);
    if (name) this.define(name, at);
    this.instructions.set(at, syntax);
  }
}
