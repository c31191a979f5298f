import { signatureOfCall } from '../build/builder.ts';
import type { Block, Edge, Value } from '../model/block.ts';
import type { Slot, SourcePosition } from '../model/details.ts';
import type { IrFunction } from '../model/function.ts';
import type { Module } from '../model/module.ts';
import { opInfo } from '../model/opcode-table.ts';
import { Op, Trait } from '../model/opcodes.ts';
import { hasTrait } from '../model/traits.ts';
import { Type, typeName } from '../model/types.ts';
import { declaredSignature, impliedType } from './implied-types.ts';
import type { TypePrinter } from './print-types.ts';
import { FLAG_NAMES, Namer, quote, spellConstant, spellName } from './spelling.ts';
import { printSymbolAttributes } from './symbol-attributes.ts';
import type { VariableTypePrinter } from './variable-types.ts';

/** Prints one function. Values and blocks are numbered as they are listed, so equal functions print alike. */
export class FunctionPrinter {
  private readonly names = new Map<Value | Slot | Block, string>();
  private readonly namer = new Namer();

  constructor(
    private readonly module: Module,
    private readonly fn: IrFunction,
    private readonly types: TypePrinter,
    private readonly shown: VariableTypePrinter,
    private readonly where: (position?: SourcePosition) => string,
  ) {}

  print(): string {
    const { fn } = this;
    const lines = [this.header(), ...fn.slots.map((slot) => this.slot(slot))];
    for (const [index, block] of fn.blocks.entries()) {
      this.names.set(block, `b${index}`);
      if (index > 0) for (const parameter of block.parameters) this.define(parameter);
      for (let at = block.first; at; at = fn.next(at)) if (fn.type(at) !== Type.Void) this.define(at);
    }
    for (const block of fn.blocks) {
      const parameters = block.parameters.map((parameter) => this.typed(parameter));
      if (block !== fn.entry) lines.push(`${this.names.get(block)}${parenthesized(parameters)}:`);
      for (let at = block.first; at; at = fn.next(at)) lines.push(this.instruction(at));
    }
    return `${lines.join('\n')}\n}`;
  }

  private define(thing: Value | Slot, wanted?: string): string {
    const name = spellName('%', this.namer.name(wanted));
    this.names.set(thing, name);
    return name;
  }

  private typed(value: Value): string {
    return `${this.names.get(value)}: ${typeName(this.fn.type(value))}`;
  }

  private header(): string {
    const { name, signature, attributes, origin, blocks } = this.fn;
    let next = 0;
    const labels = signature.parameters.map((parameter) => {
      const words = blocks[0].parameters.slice(next, next + this.module.partsOf(parameter.type).length);
      next += words.length;
      return words.map((word) => this.define(word, parameter.name)).join(' ');
    });
    const { inline, constructorPriority, destructorPriority } = attributes;
    const marks = [
      inline && `inline ${inline}`,
      ...(['naked', 'reentered', 'used'] as const).filter((mark) => attributes[mark]),
      attributes.stackProtector && 'canary',
      attributes.target !== undefined && `target ${quote(attributes.target)}`,
      attributes.alignment && `align ${attributes.alignment}`,
      constructorPriority !== undefined && `constructor ${constructorPriority}`,
      destructorPriority !== undefined && `destructor ${destructorPriority}`,
    ];
    const head = `function ${spellName('@', name)}${this.types.signature(signature, labels)}`;
    return `${[head, ...marks.filter(Boolean)].join(' ')}${printSymbolAttributes(this.fn)}${this.where(origin)} {`;
  }

  private slot(slot: Slot): string {
    const { type, name, alignment, parameter } = slot;
    const marks = (alignment ? ` align ${alignment}` : '') + (parameter === undefined ? '' : ` parameter ${parameter}`);
    return `  slot ${this.define(slot, name)}: ${this.types.type(type)}${marks}${this.declaration(slot)}`;
  }

  private declaration({ declaration }: Slot): string {
    if (!declaration) return '';
    const { type, scope, position } = declaration;
    const [start, end] = [this.where(scope?.start), this.where(scope?.end)];
    return ` as ${this.shown.type(type)}${start && ` from${start} to${end} at`}${this.where(position)}`.replace(
      / at$/,
      '',
    );
  }

  private instruction(at: Value): string {
    const { fn } = this;
    const flags = FLAG_NAMES.filter(([flag]) => fn.flags(at) & flag).map(([, name]) => name);
    const result = fn.type(at) === Type.Void ? '' : `${this.typed(at)} = `;
    const words = [opInfo(fn.op(at)).name, ...flags, this.items(at).join(', ')];
    return `  ${result}${words.join(' ').trimEnd()}${this.where(fn.position(at))}`;
  }

  /** What follows the operation's name. */
  private items(at: Value): string[] {
    const { fn, types } = this;
    if (fn.op(at) === Op.Call) return [this.call(at)];
    const operands = fn
      .operands(at)
      .map((operand, index) => this.operand(operand, impliedType(this.module, fn, at, index)));
    const edges = at === fn.blockOf(at).last ? fn.blockOf(at).successors.map((edge) => this.edge(edge)) : [];
    if (hasTrait(fn.op(at), Trait.Atomic)) {
      const { update, ordering } = fn.detail<Op.Fence>(at);
      return [update ? `${update} ${ordering}` : ordering, ...operands];
    }
    switch (fn.op(at)) {
      case Op.SizeOf:
      case Op.Element:
      case Op.VaArg:
        return [types.type(fn.detail<Op.SizeOf>(at)), ...operands];
      case Op.Field:
        return [types.type(fn.detail<Op.Field>(at).struct), ...operands, String(fn.detail<Op.Field>(at).index)];
      case Op.Result:
      case Op.ExtractLane:
      case Op.InsertLane:
        return [...operands, String(fn.detail<Op.Result>(at))];
      case Op.Prefetch: {
        const { intent, locality } = fn.detail<Op.Prefetch>(at);
        return [`${intent} ${locality}`, ...operands];
      }
      case Op.Shuffle:
        return [...operands, `[${fn.detail<Op.Shuffle>(at).join(', ')}]`];
      case Op.Trap:
        return [fn.detail<Op.Trap>(at)];
      case Op.Switch: {
        const cases = fn.detail<Op.Switch>(at).map(({ low, high }) => (low === high ? `${low}` : `${low} to ${high}`));
        return [...operands, edges[0], `[${cases.map((range, index) => `${range}: ${edges[index + 1]}`).join(', ')}]`];
      }
      case Op.JumpTable:
        return [...operands, `[${fn.detail<Op.JumpTable>(at).join(', ')}]`, ...edges];
      case Op.Assembly:
      case Op.PureAssembly: {
        const { template, outputs, inputs, clobbers } = fn.detail<Op.Assembly>(at);
        const lists = [
          outputs.map(({ constraint, type }) => `${quote(constraint)} ${typeName(type)}`),
          inputs.map((constraint, index) => `${quote(constraint)} ${operands[index]}`),
          clobbers.map(quote),
        ];
        return [quote(template), ...lists.map((list) => `[${list.join(', ')}]`)];
      }
      default:
        return [...operands, ...edges];
    }
  }

  private call(at: Value): string {
    const { module, fn, types } = this;
    const [callee, ...values] = fn.operands(at);
    const signature = fn.detail<Op.Call>(at);
    const declared = declaredSignature(module, fn, callee);
    const spelled = types.signature(signature);
    const implicit =
      declared && types.signature(signatureOfCall(fn, declared, values)) === spelled ? declared : undefined;
    const implied = module.callTypes(implicit ?? signature);
    const list = values.map((value, index) => this.operand(value, implied[index + 1]));
    return `${this.operand(callee, Type.Ptr)}(${list.join(', ')})${implicit ? '' : ` as ${spelled}`}`;
  }

  private edge({ from, to, arguments: values, isUnlikely }: Edge): string {
    const list = values.map((value, index) => this.operand(value, this.fn.type(to.parameters[index])));
    return `${isUnlikely && from.successors.length > 1 ? 'unlikely ' : ''}${this.names.get(to)}${parenthesized(list)}`;
  }

  private operand(value: Value, implied: Type | undefined): string {
    const { fn } = this;
    if (fn.op(value) === Op.Symbol) return spellName('@', fn.detail<Op.Symbol>(value));
    if (fn.op(value) !== Op.Constant)
      return this.names.get(fn.op(value) === Op.Slot ? fn.detail<Op.Slot>(value) : value) ?? '%undefined';
    const type = fn.type(value);
    return (type === implied ? '' : `${typeName(type)} `) + spellConstant(type, fn.bits(value));
  }
}

function parenthesized(list: readonly string[]): string {
  return list.length > 0 ? `(${list.join(', ')})` : '';
}
