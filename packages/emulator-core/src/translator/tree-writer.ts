import { type Instruction, instructions, type ValueType } from '@callframe/isa-wasm';
import type { Architecture } from '../processor/processor.ts';
import { Expression, I32, I64, isGuarded, Kind, type VariableSet } from '../tree/expression.ts';
import { allFlags, flagKind, flagLeft, flagRight } from '../tree/flags.ts';
import { typeOfSize } from '../tree/integers.ts';
import { routines } from '../tree/routine.ts';
import {
  allVariables,
  difference,
  homeOf,
  includes,
  Slot,
  union,
  variable,
  vectorRegister,
} from '../tree/variables.ts';
import { fuel } from './fuel.ts';
import { unknownKind } from './region.ts';
import { Service } from './services.ts';
import { Reference, type Relocatable, RelocatableBody } from './translation.ts';

const { 'i32.const': i32Const, 'local.get': localGet, 'local.set': localSet, 'local.tee': localTee } = instructions;

function loadOf(type: ValueType): Instruction {
  return instructions[type === I64 ? 'i64.load' : type === I32 ? 'i32.load' : 'v128.load'];
}

function storeOf(type: ValueType): Instruction {
  return instructions[type === I64 ? 'i64.store' : type === I32 ? 'i32.store' : 'v128.store'];
}

/** A variable that belongs to translated code, and that no analysis sees. */
export function privateLocal(number: number): Expression {
  return new Expression(Kind.Variable, I32, localGet, Slot.End + number);
}

const writtenRoutines: Relocatable[] = [];

function writeRoutine(number: number, architecture: Architecture): Relocatable {
  const { parameters, assignments, result } = routines[number];
  const body = new RelocatableBody({ parameters: parameters.map(({ type }) => type), results: [result.type] });
  const writer = new TreeWriter(body, architecture, parameters);
  for (const { target, value } of assignments) writer.assign(target, value, true, false);
  writer.expression(result);
  return body.finish();
}

/** Writes expressions into a function, and gives each variable a local. */
export class TreeWriter {
  /** The kind of the flags at the place being written. */
  flagKind = unknownKind;
  /** The variables that are in their locals there. Any other is loaded from the processor's state when it is read. */
  held = allVariables;
  /** How many instructions have run there that the fuel has not been charged for. */
  debt = 0;
  private readonly word: ValueType;
  private readonly locals: Map<Expression, number>;

  /** The first parameters may stand for variables. `holds` says whether the condition of a `specialise` does now. */
  constructor(
    readonly body: RelocatableBody,
    private readonly architecture: Architecture,
    parameters: readonly Expression[],
    private readonly holds: (condition: Expression) => boolean = () => false,
  ) {
    this.word = typeOfSize(architecture.wordSize);
    this.locals = new Map(parameters.map((parameter, index) => [parameter, index]));
  }

  constant(value: number): void {
    this.body.emit(i32Const, value);
  }

  /** Moves the top of the stack to a variable's local. */
  store(target: Expression): void {
    this.body.emit(localSet, this.localOf(target));
  }

  expression(node: Expression): void {
    if (node.kind === Kind.Variable) {
      if (includes(this.held, node)) this.body.emit(localGet, this.localOf(node));
      else this.fill(node, homeOf(node.value as number), localTee);
    } else if (node.kind === Kind.FlagQuery) {
      this.query(node.value as number);
    } else if (node.kind === Kind.Specialise) {
      this.expression(this.holds(node.third) ? node.first : node.second);
    } else if (node.kind === Kind.Choose) {
      this.expression(node.third);
      this.body.if(node.type);
      this.aside(() => this.expression(node.first));
      this.body.else();
      this.aside(() => this.expression(node.second));
      this.body.end();
    } else {
      if (node.first !== node) this.expression(node.first);
      if (node.second !== node) this.expression(node.second);
      if (node.third !== node) this.expression(node.third);
      if (node.kind === Kind.Call) this.callRoutine(node.value as number);
      else this.body.emit(node.instruction, node.value);
    }
  }

  /** Writes code that runs only if a condition holds, which is seldom. */
  rarely(condition: Expression, write: () => void): void {
    if (isGuarded(condition)) {
      this.rarely(condition.third, () => this.rarely(condition.first, write));
      return;
    }
    this.expression(condition);
    this.body.hint(false);
    this.if(write);
  }

  /** Writes code that runs only if the top of the stack is not zero. */
  if(write: () => void): void {
    this.body.if();
    this.aside(write);
    this.body.end();
  }

  /** Writes code that may not run, so that what follows cannot count on its loads or charges. */
  aside(write: () => void): void {
    const { held, debt } = this;
    write();
    this.held = held;
    this.debt = debt;
  }

  assign(target: Expression, value: Expression, toLocal: boolean, toMemory: boolean): void {
    if (toMemory) this.constant(0);
    this.expression(value);
    if (toLocal) this.body.emit(toMemory ? localTee : localSet, this.localOf(target));
    if (toLocal) this.held = union(this.held, target);
    if (toMemory) this.body.emit(storeOf(target.type), homeOf(target.value as number));
  }

  /** Loads those of some variables that are not held yet. */
  hold(wanted: VariableSet): void {
    const { registers, vectors, others } = difference(wanted, this.held);
    const lowest = (mask: number): number => 31 - Math.clz32(mask & -mask);
    for (let rest = registers; rest !== 0; rest &= rest - 1) this.restore(variable(lowest(rest), this.word));
    for (let rest = vectors; rest !== 0; rest &= rest - 1) this.restore(vectorRegister(lowest(rest)));
    for (const part of [flagKind, flagLeft, flagRight, fuel]) if (others & part.others) this.restore(part);
  }

  /** Stores a value in the processor's state. */
  save(value: Expression, place: number): void {
    this.constant(0);
    this.expression(value);
    this.body.emit(storeOf(value.type), place);
  }

  /** Fills a variable's local from the processor's state. */
  restore(target: Expression, place: number = homeOf(target.value as number)): void {
    this.fill(target, place, localSet);
  }

  private fill(target: Expression, place: number, setter: Instruction): void {
    this.constant(0);
    this.body.emit(loadOf(target.type), place);
    this.body.emit(setter, this.localOf(target));
    this.held = union(this.held, target);
  }

  private callRoutine(number: number): void {
    writtenRoutines[number] ??= writeRoutine(number, this.architecture);
    const { body } = this;
    if (!body.routines.includes(writtenRoutines[number])) body.routines.push(writtenRoutines[number]);
    body.refer(instructions.call, Reference.Routine, body.routines.indexOf(writtenRoutines[number]));
  }

  private query(query: number): void {
    if (this.flagKind !== unknownKind) {
      this.expression(this.architecture.flags.answer(this.flagKind, query));
      return;
    }
    for (const part of [flagKind, flagLeft, flagRight]) this.expression(part);
    if (query !== allFlags) this.constant(query);
    this.body.emit(instructions.call, query === allFlags ? Service.Flags : Service.Condition);
  }

  private localOf(node: Expression): number {
    let local = this.locals.get(node);
    if (local === undefined) {
      local = this.body.addLocal(node.type);
      this.locals.set(node, local);
    }
    return local;
  }
}
