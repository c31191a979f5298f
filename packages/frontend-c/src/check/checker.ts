import type * as syntax from '../parse/syntax.ts';
import type { Options } from '../source/options.ts';
import type { Remark } from '../source/reporter.ts';
import { ScopedTable } from '../source/scoped-table.ts';
import type { Position } from '../source/source-map.ts';
import type { Spelling } from '../source/spellings.ts';
import type { Unit } from '../source/unit.ts';
import type { WarningName } from '../source/warning-names.ts';
import type { TargetTypes } from '../types/target-types.ts';
import type { CType, FunctionType, IntegerType, RecordType } from '../types/types.ts';
import type { Surroundings } from './jumps.ts';
import type { Case, Constant, Entity, Expression, Guard, Label, Region, StringData } from './tree.ts';

/** What an ordinary identifier can name. */
export type Meaning =
  | Entity
  | { readonly kind: 'typedef'; readonly type: CType; readonly position: Position }
  | { readonly kind: 'enumerator'; type: CType; readonly value: bigint; readonly position: Position };

export interface OpenSwitch {
  readonly type: CType;
  readonly cases: Case[];
  otherwise: Label | undefined;
  readonly guard: Guard | undefined;
  readonly region: Region | undefined;
}

export interface Jump {
  readonly position: Position;
  readonly name: Spelling;
  readonly label: Label;
  /** Absent for `&&label`. */
  readonly from: Surroundings | undefined;
}

/** What is known while a function's body is checked. */
export class OpenFunction {
  readonly entity: Entity;
  readonly type: FunctionType;
  readonly parameters: readonly Entity[];
  readonly labels = new Map<Spelling, Label>();
  /** The labels that the `__label__` declarations of the open blocks shadow. */
  readonly hiddenLabels: { name: Spelling; label: Label | undefined }[] = [];
  readonly jumps: Jump[] = [];
  readonly addressedLabels: Label[] = [];
  readonly locals: Entity[] = [];
  guard: Guard | undefined = undefined;
  region: Region | undefined = undefined;
  breakTarget: Label | undefined = undefined;
  continueTarget: Label | undefined = undefined;
  switch: OpenSwitch | undefined = undefined;
  /** See the fields of the same names in `FunctionDefinition`. */
  hasStrictFloats = false;
  inspectsCaller = false;

  constructor(entity: Entity, type: FunctionType, parameters: readonly Entity[]) {
    this.entity = entity;
    this.type = type;
    this.parameters = parameters;
  }
}

/** The state of checking one translation unit. The rules are functions in the files beside this one. */
export class Checker {
  readonly unit: Unit;
  readonly types: TargetTypes;
  readonly options: Options;
  /** The target's calling conventions, the default first. Absent if any name is to be accepted. */
  readonly conventions: readonly string[] | undefined;
  readonly names: ScopedTable<Meaning>;
  readonly tags: ScopedTable<RecordType | IntegerType>;
  /** Everything with linkage, whichever scope declared it. */
  readonly linked = new Map<Spelling, Entity>();
  /** Every function, and every object of static storage, in the order of first declaration. */
  readonly statics: Entity[] = [];
  readonly numbers = new Map<Spelling, Constant>();
  readonly strings = new Map<Spelling | string, StringData>();
  /** Initialisers that were checked early to infer an `auto` type, and must not be checked again. */
  readonly checkedAhead = new Map<syntax.Expression, Expression>();
  function: OpenFunction | undefined = undefined;
  /** The length expressions of the variable-length arrays in the types just read. `takeLengths` collects them. */
  readonly pendingLengths: Expression[] = [];
  /** Set in the initialiser of a static object, where the value of a `const` object counts as a constant. */
  isInStaticInitializer = false;
  /** Above 0 in code that will never run, which draws no warnings about what it would do. */
  unevaluatedDepth = 0;
  /** Above 0 in an expression that must be a constant. */
  constantDepth = 0;
  /** Above 0 in the choices that `_Generic` and `__builtin_choose_expr` pass over, which may use unsupported types. */
  discardedDepth = 0;
  prototypeDepth = 0;

  constructor(unit: Unit, types: TargetTypes, conventions: readonly string[] | undefined) {
    this.unit = unit;
    this.types = types;
    this.options = unit.options;
    this.conventions = conventions;
    this.names = new ScopedTable(unit.spellings.count);
    this.tags = new ScopedTable(unit.spellings.count);
  }

  /** The names that the compiler declares have a scope of their own, around the file's. */
  get isAtFileScope(): boolean {
    return this.names.depth === 1;
  }

  enterScope(): void {
    this.names.enter();
    this.tags.enter();
  }

  leaveScope(): void {
    this.names.leave();
    this.tags.leave();
  }

  text(name: Spelling): string {
    return this.unit.spellings.text(name);
  }

  error(position: Position, code: string, message: string, remark?: Remark): void {
    this.unit.reporter.error(position, code, message, remark);
  }

  warning(position: Position, code: WarningName, message: string, remark?: Remark): void {
    this.unit.reporter.warning(position, code, message, remark);
  }

  /** A warning about what code does when it runs. */
  runtimeWarning(position: Position, code: WarningName, message: string, remark?: Remark): void {
    if (this.unevaluatedDepth === 0) this.warning(position, code, message, remark);
  }

  extension(position: Position, message: string): void {
    this.unit.reporter.extension(position, message);
  }

  /** Reports an error, and gives an invalid expression, about which no further error is reported. */
  reject(position: Position, code: string, message: string, remark?: Remark): Expression {
    if (code !== 'unsupported' || this.discardedDepth === 0) this.error(position, code, message, remark);
    return this.invalid(position);
  }

  invalid(position: Position): Expression {
    return { kind: 'invalid', position, type: this.types.invalid };
  }

  /** Reports an error, and gives the invalid type, about which no further error is reported. */
  rejectType(position: Position, code: string, message: string, remark?: Remark): CType {
    this.error(position, code, message, remark);
    return this.types.invalid;
  }

  /** Checks an expression of which neither the value nor the type is used. */
  discard(check: () => void): void {
    this.discardedDepth++;
    this.unevaluated(check);
    this.discardedDepth--;
  }

  unevaluated<Result>(check: () => Result): Result {
    this.unevaluatedDepth++;
    const result = check();
    this.unevaluatedDepth--;
    return result;
  }
}
