// The types that debuggers show, in IR text:
//
//   declaration = "shown" "$" name "=" (encoding scalar | "{" ("%" name ":" shown),* "}")
//   shown       = scalar | "$" name | "pointer" shown | "[" integer "x" shown "]"
//
// A pointer may name a record before the record's declaration, or inside it.

import type { VariableType } from '../model/source.ts';
import { VARIABLE_ENCODINGS } from '../model/source.ts';
import { typeName } from '../model/types.ts';
import type { TypeParser } from './parse-types.ts';
import type { Scanner } from './scanner.ts';
import { Namer, sourceName, spellName } from './spelling.ts';

type Named = Extract<VariableType, { readonly name: string }>;
type RecordType = Extract<VariableType, { readonly kind: 'record' }>;

const DEEPEST = 100;

export class VariableTypeParser {
  private readonly named = new Map<string, Named>();
  /** The records that have been pointed to but not yet declared, each with the place of its first use. */
  private readonly awaited = new Map<string, number>();

  constructor(
    private readonly scanner: Scanner,
    private readonly types: TypeParser,
  ) {}

  /** What follows the word `shown`. */
  declaration(): void {
    const { scanner } = this;
    const { offset } = scanner;
    const written = scanner.name('$');
    scanner.expect('=');
    const isRecord = scanner.token === '{';
    if (this.named.has(written) && !(isRecord && this.awaited.has(written)))
      throw scanner.error(`'$${written}' is already a type`, offset);
    if (!isRecord) {
      const encoding = scanner.oneOf(VARIABLE_ENCODINGS);
      this.named.set(written, {
        kind: 'basic',
        name: sourceName(written) ?? written,
        encoding,
        type: this.types.scalar(),
      });
      return;
    }
    const record = (this.named.get(written) ?? this.forward(written, offset)) as RecordType;
    scanner.list('{', '}', () => {
      const name = scanner.name('%');
      scanner.expect(':');
      record.fields.push({ name, type: this.type() });
    });
    this.awaited.delete(written);
  }

  type(depth = 0, isPointedTo = false): VariableType {
    const { scanner } = this;
    const { offset, token } = scanner;
    if (depth > DEEPEST) throw scanner.error(`shown types may nest at most ${DEEPEST} deep`);
    if (scanner.accept('pointer')) return { kind: 'pointer', of: this.type(depth + 1, true) };
    if (scanner.accept('[')) {
      const length = scanner.integer();
      scanner.expect('x');
      const of = this.type(depth + 1, isPointedTo);
      scanner.expect(']');
      return { kind: 'array', of, length };
    }
    if (token[0] !== '$') return this.types.scalar();
    const name = scanner.name('$');
    const known = this.named.get(name);
    if (!isPointedTo && (!known || this.awaited.has(name)))
      throw scanner.error(`'${token}' must be declared before it is used`, offset);
    return known ?? this.forward(name, offset);
  }

  /** To be called at the end of the text. */
  finish(): void {
    for (const [name, offset] of this.awaited) throw this.scanner.error(`'$${name}' is never declared`, offset);
  }

  private forward(written: string, offset: number): RecordType {
    const record: RecordType = { kind: 'record', name: sourceName(written) ?? written, fields: [] };
    this.named.set(written, record);
    this.awaited.set(written, offset);
    return record;
  }
}

export class VariableTypePrinter {
  private readonly namer = new Namer();
  private readonly names = new Map<Named, string>();
  private readonly declared = new Set<Named>();

  type(type: VariableType): string {
    if (typeof type === 'number') return typeName(type);
    if (type.kind === 'pointer') return `pointer ${this.type(type.of)}`;
    if (type.kind === 'array') return `[${type.length} x ${this.type(type.of)}]`;
    const name = this.names.get(type) ?? spellName('$', this.namer.name(type.name));
    this.names.set(type, name);
    return name;
  }

  /** The declarations of all the types that have been named, each after those that it needs. */
  declarations(): string[] {
    const lines: string[] = [];
    const declare = (type: VariableType, isPointedTo: boolean): void => {
      if (typeof type === 'number') return;
      if (!('name' in type)) {
        declare(type.of, isPointedTo || type.kind === 'pointer');
      } else if (!this.declared.has(type) && !(isPointedTo && type.kind === 'record')) {
        this.declared.add(type);
        for (const field of type.kind === 'record' ? type.fields : []) declare(field.type, false);
        lines.push(`shown ${this.type(type)} = ${this.body(type)}`);
      }
    };
    for (const type of this.names.keys()) declare(type, false);
    return lines;
  }

  private body(type: Named): string {
    if (type.kind === 'basic') return `${type.encoding} ${typeName(type.type)}`;
    return `{${type.fields.map(({ name, type: field }) => `${spellName('%', name)}: ${this.type(field)}`).join(', ')}}`;
  }
}
