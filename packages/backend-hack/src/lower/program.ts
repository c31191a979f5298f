import { type DataLayout, type Module, sizeOf, Type } from '@callframe/ir';
import { Address, FaultCode, Port } from '@callframe/isa-hack';
import { START } from '../assembly/image.ts';
import type { System } from '../system.ts';
import { calleesFirst } from '../trees/call-graph.ts';
import { compare, constant, type Expression, type Variable, variableAt } from '../trees/expressions.ts';
import { Procedure } from '../trees/procedure.ts';
import { addressOfSymbol, type Context, fittedCall } from './context.ts';
import { FunctionLowering } from './function.ts';
import { MemoryPlan } from './memory-plan.ts';
import { dispatcherName, findReachable, HEAP_BOUNDS, parameterCount, resolveAlias } from './reachability.ts';
import { raiseFault, runtimeRoutine } from './runtime.ts';

export interface LoweredProgram {
  /** The start-up code comes first. */
  readonly procedures: readonly Procedure[];
  readonly plan: MemoryPlan;
}

interface LoweringOptions extends System {
  readonly fixedFrames: boolean;
}

/** Lowers all that a legalised module's entry function uses. */
export function lowerProgram(module: Module, layout: DataLayout, options: LoweringOptions): LoweredProgram {
  const { fixedFrames, ownsHeap, watched } = options;
  const entry = resolveAlias(module, options.entry);
  const commandLine = parameterCount(module, entry) > 1 ? defineCommandLine(module) : undefined;
  const found = findReachable(module, commandLine ? [entry, commandLine] : [entry], ({ type }) => sizeOf(layout, type));
  const plan = new MemoryPlan(layout, found, { fixedFrames, ownsHeap });
  const stackPointer = fixedFrames ? variableAt(Address.sp) : plan.newStatic();
  const jumps = found.jumpsLong
    ? { depth: plan.newStatic(), buffer: plan.newStatic(), value: plan.newStatic() }
    : undefined;
  const context: Context = { module, layout, reachable: found, plan, fixedFrames, stackPointer, jumps };

  const lowerings = found.functions.map((fn) => new FunctionLowering(fn, context));
  const mayJump = new Set(lowerings.filter(({ longJumps }) => longJumps?.jumps).map(({ code }) => code.name));
  for (const { members } of jumps ? calleesFirst(found.callGraph) : []) {
    const reached = members.flatMap((name) => [name, ...(found.callGraph.get(name) ?? [])]);
    if (reached.some((name) => mayJump.has(name))) for (const name of members) mayJump.add(name);
  }
  for (const { longJumps, storage } of lowerings) {
    longJumps?.complete(mayJump);
    storage.addEpilogues();
  }

  const procedures = [startUp(context, entry, commandLine, !options.isStock), ...lowerings.map(({ code }) => code)];
  if (watched.length > 0 && fixedFrames) exposeArguments(procedures, watched, plan.newStatic());
  for (const [count, targets] of found.dispatchers) procedures.push(dispatcher(context, count, targets));
  const defined = new Set(procedures.map(({ name }) => name));
  for (const procedure of procedures) {
    for (const callee of procedure.callees) {
      if (!defined.has(callee))
        procedures.push(HEAP_BOUNDS.includes(callee) ? heapBound(callee, plan) : runtimeRoutine(callee));
      defined.add(callee);
    }
  }
  return { procedures, plan };
}

/**
 * Emulators read a watched function's argument through ARG. With fixed frames, ARG always points at one cell for it.
 */
function exposeArguments([start, ...others]: readonly Procedure[], watched: readonly string[], cell: Variable): void {
  start.body.unshift({ kind: 'assign', target: variableAt(Address.arg), value: constant(cell.home.offset) });
  for (const { name, parameters, body } of others) {
    if (!watched.includes(name) || parameters.length === 0) continue;
    body.unshift({ kind: 'assign', target: parameters[0], value: cell, position: body[0].position });
    parameters[0] = cell;
  }
}

/** An `argv` whose only string is empty: two words, of which the second is both that string and the list's end. */
function defineCommandLine(module: Module): string {
  const name = module.freshName('__arguments');
  const relocations = [{ offset: 0, symbol: name, addend: 1 }];
  const type = { kind: 'array', element: Type.Ptr, length: 2 } as const;
  module.define({
    kind: 'global',
    name,
    linkage: 'internal',
    type,
    initializer: { kind: 'image', units: new Uint16Array(2), relocations },
  });
  return name;
}

function startUp(context: Context, entry: string, commandLine: string | undefined, exits: boolean): Procedure {
  const { plan } = context;
  const code = new Procedure(START, 0);
  if (plan.usesStack) code.assign(context.stackPointer, constant(plan.stackTop));
  initializeGlobals(code, context);
  const argv = commandLine === undefined ? 0 : addressOfSymbol(context, commandLine);
  const call = fittedCall(context, entry, [1, argv, argv + 1].map(constant));
  const givesStatus = context.module.signatureOf(entry)?.result !== undefined && exits;
  const status: Expression = givesStatus ? code.hold(call) : constant(0);
  if (!givesStatus) code.add({ kind: 'discard', value: call });
  if (exits) code.store(constant(Port.exit), status);
  code.hang();
  return code;
}

/**
 * Programs cannot read the ROM, so start-up code stores the globals' first values. They are sorted by value, which lets
 * most words take two instructions.
 */
function initializeGlobals(code: Procedure, context: Context): void {
  const { plan } = context;
  const words = context.reachable.globals.flatMap(({ name, initializer }) => {
    if (initializer?.kind !== 'image') return [];
    const values = [...initializer.units];
    for (const { offset, symbol, addend } of initializer.relocations)
      values[offset] = addressOfSymbol(context, symbol) + addend;
    return values.flatMap((value, offset) => (value ? [{ name, offset, value: constant(value) }] : []));
  });
  for (const { name, offset, value } of words.sort((one, other) => one.value.value - other.value.value)) {
    const variable = plan.globalVariables.get(name)?.[offset];
    if (variable) code.assign(variable, value);
    else code.store(constant(addressOfSymbol(context, name) + offset), value);
  }
}

/**
 * The routine for indirect calls. It finds the function whose address is the last argument by binary search, and calls
 * it.
 */
function dispatcher(context: Context, count: number, targets: readonly string[]): Procedure {
  const code = new Procedure(dispatcherName(count), count + 1);
  const address = code.parameters[count];
  const numberOf = (name: string): Expression => constant(addressOfSymbol(context, name));
  const choose = (names: readonly string[]): void => {
    if (names.length > 3) {
      const middle = names.length >> 1;
      code.if(compare('less', address, numberOf(names[middle]), [true, true]), () => choose(names.slice(0, middle)));
      choose(names.slice(middle));
      return;
    }
    for (const name of names) {
      const value = fittedCall(context, name, code.parameters.slice(0, count));
      code.if(compare('equal', address, numberOf(name)), () => code.add({ kind: 'return', value, tail: true }));
    }
  };
  choose(targets);
  raiseFault(code, FaultCode.badCall);
  return code;
}

function heapBound(name: string, plan: MemoryPlan): Procedure {
  const code = new Procedure(name, 0);
  code.return(constant(name === HEAP_BOUNDS[0] ? plan.heapStart : plan.stackLimit));
  return code;
}
