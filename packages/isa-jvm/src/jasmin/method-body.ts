import type { SourceRange } from '@callframe/ir/diagnostics';
import type { Code } from '../class-file/model.ts';
import { CodeBuilder, type Label } from '../instructions/code-builder.ts';
import { isClassName, PRIMITIVE_NAMES } from '../instructions/descriptors.ts';
import type { Instruction, Member } from '../instructions/instruction.ts';
import { ELEMENT_TYPES, type Mnemonic, OPCODES } from '../instructions/opcodes.ts';
import type { Tokens } from './tokens.ts';

const OLD_MNEMONICS = new Map([
  ['invokenonvirtual', 'invokespecial'],
  ['int2byte', 'i2b'],
  ['int2char', 'i2c'],
  ['int2short', 'i2s'],
  ['ret_w', 'ret'],
]);
const INT_MIN = -(2 ** 31);
const INT_MAX = 2 ** 31 - 1;

/** Assembles the lines between `.method` and `.end method`. */
export class MethodBody {
  private readonly builder = new CodeBuilder();
  private readonly start = this.builder.place();
  private readonly end = this.builder.newLabel();
  private readonly labels = new Map<string, Label>();
  private readonly undefinedLabels = new Map<string, SourceRange>();
  private readonly limits: { stack: number; locals: number };

  constructor(
    private readonly tokens: Tokens,
    argumentSlots: number,
  ) {
    this.limits = { stack: 1, locals: Math.max(1, argumentSlots) };
  }

  /** Gives undefined if there are no instructions. */
  assemble(): Code | undefined {
    const { tokens, builder } = this;
    const opening = tokens.range();
    const assemblyLines: number[] = [];
    for (;;) {
      if (!tokens.nextLine()) throw tokens.error("this method has no '.end method'", opening);
      while (tokens.peek(1) === ':') this.defineLabel();
      if (tokens.accept('.end')) break;
      if (tokens.peek()?.[0] === '.') this.directive();
      else if (tokens.peek() !== undefined) {
        assemblyLines.push(tokens.range().line);
        builder.add(this.instruction());
      }
    }
    tokens.expect('method');
    for (const [name, range] of this.undefinedLabels) throw tokens.error(`the label ${name} is not defined`, range);
    builder.place(this.end);
    return builder.length ? { ...builder.finish(this.limits.locals, this.limits.stack), assemblyLines } : undefined;
  }

  private defineLabel(): void {
    const name = this.tokens.word('a label');
    if (this.labels.has(name) && !this.undefinedLabels.delete(name))
      throw this.tokens.error(`the label ${name} is defined twice`);
    this.labels.set(name, this.builder.place(this.labels.get(name)));
    this.tokens.expect(':');
  }

  private label(keyword?: string): Label {
    if (keyword) this.tokens.expect(keyword);
    const name = this.tokens.word('a label');
    let label = this.labels.get(name);
    if (label === undefined) {
      label = this.builder.newLabel();
      this.labels.set(name, label);
      this.undefinedLabels.set(name, this.tokens.range());
    }
    return label;
  }

  private directive(): void {
    const { tokens, builder } = this;
    const directive = tokens.word('a directive');
    switch (directive) {
      case '.limit': {
        const limit = tokens.word("'stack' or 'locals'", (word) => /^(stack|locals|vars)$/.test(word));
        this.limits[limit === 'stack' ? 'stack' : 'locals'] = tokens.integer('a limit', 0, 0xffff);
        return;
      }
      case '.line':
        builder.line(tokens.integer('a line number', 0, 0xffff));
        return;
      case '.var': {
        const slot = tokens.integer('a local', 0, 0xffff);
        tokens.expect('is');
        const name = tokens.word('a name');
        const descriptor = tokens.fieldDescriptor();
        if (tokens.peek() === undefined) builder.variable(slot, name, descriptor, this.start, this.end);
        else builder.variable(slot, name, descriptor, this.label('from'), this.label('to'));
        return;
      }
      case '.catch': {
        const caught = tokens.accept('all') ? undefined : tokens.className();
        builder.catch(this.label('from'), this.label('to'), this.label('using'), caught);
        return;
      }
      case '.throws':
        tokens.className();
        return;
      default:
        throw tokens.error(`${directive} is not a directive that can stand in a method`);
    }
  }

  private member(qualifiedName: string, descriptor: string, isInterface = false): Member {
    const [, owner, name] = /^(.+)\/([^/]+)$/.exec(qualifiedName.replaceAll('.', '/')) ?? [];
    if (!owner || !isClassName(owner))
      throw this.tokens.error(`expected a class before the name ${qualifiedName}, as in Main/count`);
    return isInterface ? { owner, name, descriptor, isInterface } : { owner, name, descriptor };
  }

  private instruction(): Instruction {
    const { tokens } = this;
    const word = tokens.word('an instruction');
    const mnemonic = (OLD_MNEMONICS.get(word) ?? word) as Mnemonic;
    if (!Object.hasOwn(OPCODES, mnemonic))
      throw tokens.error(`${JSON.stringify(word.slice(0, 60))} is not an instruction`);
    const { encoding } = OPCODES[mnemonic];
    switch (encoding) {
      case 'none':
        return { form: 'plain', mnemonic };
      case 'byte':
        return { form: 'number', mnemonic, value: tokens.integer('a number', -0x80, 0x7f) };
      case 'short':
        return { form: 'number', mnemonic, value: tokens.integer('a number', -0x8000, 0x7fff) };
      case 'constant':
      case 'wide-constant': {
        const constant =
          mnemonic === 'ldc2_w'
            ? tokens.constant('long', 'double')
            : tokens.constant('int', 'float', 'string', 'class');
        return { form: 'constant', mnemonic, constant };
      }
      case 'local':
        return { form: 'local', mnemonic, slot: tokens.integer('a local', 0, 0xffff) };
      case 'implied-local':
        return { form: 'local', mnemonic, slot: Number(mnemonic.at(-1)) };
      case 'increment':
        return {
          form: 'increment',
          mnemonic,
          slot: tokens.integer('a local', 0, 0xffff),
          amount: tokens.integer('an amount', -0x8000, 0x7fff),
        };
      case 'branch':
      case 'wide-branch':
        return { form: 'branch', mnemonic, target: this.label() };
      case 'table':
      case 'lookup':
        return this.switch(mnemonic);
      case 'field':
        return { form: 'member', mnemonic, member: this.member(tokens.word('a field'), tokens.fieldDescriptor()) };
      case 'method': {
        // Since Java 8, a static method or a default one may belong to an interface.
        const isInterface = tokens.accept('interface');
        return { form: 'member', mnemonic, member: this.member(...tokens.nameAndDescriptor(), isInterface) };
      }
      case 'interface-method': {
        const member = this.member(...tokens.nameAndDescriptor(), true);
        if (tokens.peek() !== undefined) tokens.integer('a count of arguments', 1, 255);
        return { form: 'member', mnemonic, member };
      }
      case 'class':
        return { form: 'type', mnemonic, type: tokens.className() };
      case 'dimensions':
        return {
          form: 'type',
          mnemonic,
          type: tokens.className(),
          dimensions: tokens.integer('a count of dimensions', 1, 255),
        };
      case 'element': {
        const type = tokens.parse('a primitive type such as int', (name) =>
          [...ELEMENT_TYPES].find((each) => PRIMITIVE_NAMES[each] === name),
        );
        return { form: 'type', mnemonic, type };
      }
      case 'prefix':
        throw tokens.error('wide is added where it is needed, and cannot be written');
      case 'call-site':
        throw tokens.error('Jasmin has no way to write invokedynamic');
    }
  }

  private switch(mnemonic: Mnemonic): Instruction {
    const { tokens } = this;
    const opening = tokens.range();
    const low = mnemonic === 'tableswitch' ? tokens.integer('the first key', INT_MIN, INT_MAX) : undefined;
    const high = low !== undefined && tokens.peek() ? tokens.integer('the last key', low, INT_MAX) : undefined;
    const cases = new Map<number, Label>();
    for (;;) {
      if (!tokens.nextLine() || tokens.peek()?.[0] === '.')
        throw tokens.error(`this ${mnemonic} has no 'default'`, opening);
      if (tokens.accept('default')) break;
      const key = low === undefined ? tokens.integer('a key', INT_MIN, INT_MAX) : low + cases.size;
      if (cases.has(key)) throw tokens.error(`the key ${key} is given twice`);
      cases.set(key, this.label(low === undefined ? ':' : undefined));
    }
    if (low !== undefined && (high === undefined ? cases.size === 0 : cases.size !== high - low + 1)) {
      throw tokens.error(`${cases.size} labels do not match the keys of this tableswitch`, opening);
    }
    const sorted = [...cases].sort(([first], [second]) => first - second);
    return {
      form: 'switch',
      mnemonic,
      keys: sorted.map(([key]) => key),
      targets: sorted.map(([, label]) => label),
      otherwise: this.label(':'),
    };
  }
}
