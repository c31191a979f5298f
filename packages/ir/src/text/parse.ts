import { allocateUnits, checkSize, imageOf } from '../bind/image.ts';
import type { Frontend, FrontendResult, NamedFile } from '../contracts/frontend.ts';
import { isCompileError } from '../diagnostics/diagnostic.ts';
import type { DataLayout } from '../model/layout.ts';
import { type Address, type Global, type Image, Module, type ModuleSymbol, type Scalars } from '../model/module.ts';
import type { Linkage } from '../model/symbols.ts';
import {
  type DataType,
  isFloat,
  isInteger,
  isPointer,
  isScalar,
  type Signature,
  scalarTypesOf,
  type Type,
  typeName,
} from '../model/types.ts';
import { verifyWith } from '../verify/verify.ts';
import { FunctionParser } from './parse-function.ts';
import { parsePosition } from './parse-position.ts';
import { TypeParser } from './parse-types.ts';
import { Scanner } from './scanner.ts';
import { HEADER, readConstant, VERSION } from './spelling.ts';
import { parseSymbolAttributes } from './symbol-attributes.ts';
import { VariableTypeParser } from './variable-types.ts';

/** Reads and verifies IR text. It throws a `CompileError` that points into the text. */
export function parseModule(text: string, fileName = 'module.ir'): Module {
  return new ModuleParser(text, fileName).parse(false);
}

/** IR text as a source language. Instructions that name no source position get their place in the text. */
export const irText: Frontend = {
  name: 'ir',
  extensions: ['.ir'],
  compile(sources: readonly NamedFile[]): FrontendResult {
    try {
      const modules = sources.map(({ name, bytes }) =>
        new ModuleParser(new TextDecoder().decode(bytes), name).parse(true),
      );
      return { modules, diagnostics: [] };
    } catch (thrown) {
      if (!isCompileError(thrown)) throw thrown;
      return { modules: [], diagnostics: thrown.diagnostics };
    }
  },
};

class ModuleParser {
  private readonly scanner: Scanner;
  private readonly types: TypeParser;
  private readonly shown: VariableTypeParser;
  private readonly module: Module;
  private version = VERSION;
  private readonly bodies = new Map<ModuleSymbol, FunctionParser>();
  private readonly offsets = new Map<ModuleSymbol, number>();

  constructor(text: string, fileName: string) {
    this.scanner = new Scanner(text, fileName);
    this.types = new TypeParser(this.scanner);
    this.shown = new VariableTypeParser(this.scanner, this.types);
    this.module = new Module(fileName);
  }

  parse(fillPositions: boolean): Module {
    const { scanner, module } = this;
    scanner.skipBlankLines();
    if (!scanner.accept(HEADER)) throw scanner.error(`IR text starts with '${HEADER} ${VERSION}'`);
    const { offset } = scanner;
    const version = scanner.integer(1);
    if (version > VERSION) throw scanner.error(`this is IR version ${version}; the newest known is ${VERSION}`, offset);
    this.version = version;
    for (scanner.endLine(); scanner.token !== ''; scanner.endLine()) {
      if (scanner.accept('type')) this.types.declaration();
      else if (scanner.accept('shown')) this.shown.declaration();
      else if (module.symbols.size > 0 || !this.setting()) this.symbol();
    }
    this.shown.finish();
    for (const body of this.bodies.values()) body.resolve(fillPositions);
    verifyWith(module, (symbol, at) =>
      scanner.rangeAt((at && this.bodies.get(symbol)?.offsetOf(at)) || (this.offsets.get(symbol) ?? 0)),
    );
    return module;
  }

  private setting(): boolean {
    const { scanner, module, types } = this;
    if (scanner.accept('module')) module.name = scanner.string();
    else if (scanner.accept('layout')) module.layout = this.layout();
    else if (module.layout && scanner.accept('carry')) {
      const carried: Type[] = [];
      if (scanner.token !== 'in') {
        do carried.push(types.scalar());
        while (scanner.accept(','));
      }
      module.splitting = { types: carried, word: this.scalarAfter('in', isInteger) };
    } else return false;
    return true;
  }

  private layout(): DataLayout {
    const { scanner } = this;
    const after = (word: string): Scanner => {
      scanner.expect(',');
      scanner.expect(word);
      return scanner;
    };
    const scalar = (word: string, fits: (type: Type) => boolean): Type => {
      scanner.expect(',');
      return this.scalarAfter(word, fits);
    };
    scanner.expect('unit');
    const unitBits = scanner.oneOf(['8', '16']) === '8' ? 8 : 16;
    const maxAlignment = after('align').alignment();
    const pointer = scalar('pointer', isInteger);
    after('valist');
    const { offset } = scanner;
    const vaList = this.types.type();
    if (holdsVaList(vaList)) throw scanner.error("a 'valist' cannot be made of itself", offset);
    const c = {
      char: scalar('char', isInteger),
      int: scalar('int', isInteger),
      long: scalar('long', isInteger),
      double: scalar('double', isFloat),
      longDouble: scalar('longdouble', isFloat),
    };
    return { unitBits, maxAlignment, pointer, vaList, c };
  }

  private scalarAfter(word: string, fits: (type: Type) => boolean): Type {
    this.scanner.expect(word);
    const { offset } = this.scanner;
    const type = this.types.scalar();
    if (!fits(type)) throw this.scanner.error(`${typeName(type)} cannot follow '${word}'`, offset);
    return type;
  }

  private symbol(): void {
    const { scanner, module } = this;
    const linkage = scanner.accept('internal') ? 'internal' : scanner.accept('weak') ? 'weak' : 'external';
    const kind = scanner.oneOf([
      'function',
      'global',
      'constant',
      'alias',
      ...(linkage === 'internal' ? [] : ['import']),
    ]);
    const { offset } = scanner;
    const name = scanner.name('@');
    if (module.symbols.has(name)) throw scanner.error(`'@${name}' is defined twice`, offset);
    let symbol: ModuleSymbol;
    if (kind === 'function') {
      const body = new FunctionParser(scanner, this.types, this.shown, module, name, linkage);
      symbol = body.fn;
      this.bodies.set(symbol, body);
    } else if (kind === 'alias') {
      scanner.expect('=');
      symbol = { kind, name, linkage, target: scanner.name('@'), ...parseSymbolAttributes(scanner) };
    } else if (kind === 'import') {
      const signature: Signature | undefined = scanner.token === '(' ? this.types.signature() : undefined;
      const from =
        signature && scanner.accept('from') ? { module: scanner.string(), name: scanner.string() } : undefined;
      // Version 1 had no `unchecked`. Its bound modules came from the C front end, whose imports are all unchecked.
      const unchecked = scanner.accept('unchecked') || (this.version === 1 && module.layout !== undefined);
      const attributes = { ...parseSymbolAttributes(scanner), ...(signature && unchecked && { unchecked }) };
      symbol = { kind, name, linkage: linkage === 'weak' ? 'weak' : 'external', signature, from, ...attributes };
    } else symbol = this.global(name, linkage, kind === 'constant');
    if (symbol.kind === 'function' || symbol.kind === 'import') {
      const { variadicFrom, parameters } = symbol.signature ?? { parameters: [] };
      if ((variadicFrom ?? parameters.length) < parameters.length) throw scanner.error("'...' must come last", offset);
    }
    module.symbols.set(name, symbol);
    this.offsets.set(symbol, offset);
  }

  private global(name: string, linkage: Linkage, readOnly: boolean): Global {
    const { scanner } = this;
    const { layout } = this.module;
    const { offset } = scanner;
    scanner.expect(':');
    const type = this.types.type();
    const alignment = scanner.accept('align') ? scanner.alignment() : undefined;
    const used = scanner.accept('used');
    const attributes = parseSymbolAttributes(scanner);
    if (layout) checkSize(layout, type, `'${name}'`, scanner.rangeAt(offset));
    let initializer: Image | Scalars | undefined;
    if (scanner.accept('=')) initializer = layout && scanner.accept('image') ? this.image(layout) : this.scalars(type);
    if (layout && initializer?.kind === 'scalars') initializer = imageOf(layout, type, initializer);
    const origin = parsePosition(scanner, this.module.name);
    return { kind: 'global', name, linkage, type, alignment, readOnly, used, initializer, origin, ...attributes };
  }

  private scalars(whole: DataType): Scalars {
    const { scanner } = this;
    const types = scalarTypesOf(whole);
    const nextType = (): Type => {
      const next = types.next();
      if (next.done) throw scanner.error('the initialiser has more values than the type has scalars');
      return next.value;
    };
    if (scanner.token[0] === '"') {
      const bytes = scanner.bytes();
      if (!bytes.every(() => isInteger(nextType()))) throw scanner.error('a string can only initialise integers');
      return { kind: 'scalars', values: Array.from(bytes, BigInt) };
    }
    const value = (): bigint | Address => {
      const type = nextType();
      if (isPointer(type) && scanner.token[0] === '@') return this.address();
      const bits = readConstant(type, scanner.token);
      if (bits === undefined) throw scanner.unexpected(`a constant of type ${typeName(type)}`);
      scanner.take();
      return bits;
    };
    return { kind: 'scalars', values: scanner.token === '[' ? scanner.list('[', ']', value) : [value()] };
  }

  private image(layout: DataLayout): Image {
    const { scanner } = this;
    const unit = (): number => scanner.integer(0, 2 ** layout.unitBits - 1);
    const content = scanner.token === '[' ? scanner.list('[', ']', unit) : scanner.bytes();
    const units = allocateUnits(layout, content.length);
    units.set(content);
    const relocation = (): Image['relocations'][number] => {
      const offset = scanner.integer();
      scanner.expect(':');
      return { offset, ...this.address() };
    };
    return { kind: 'image', units, relocations: scanner.accept('with') ? scanner.list('[', ']', relocation) : [] };
  }

  private address(): Address {
    const { scanner } = this;
    return { symbol: scanner.name('@'), addend: scanner.accept('+') ? scanner.integer(Number.MIN_SAFE_INTEGER) : 0 };
  }
}

function holdsVaList(type: DataType): boolean {
  if (isScalar(type)) return false;
  return type.kind === 'va-list' || (type.kind === 'array' ? holdsVaList(type.element) : type.fields.some(holdsVaList));
}
