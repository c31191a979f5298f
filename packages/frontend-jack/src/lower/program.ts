import { type DataLayout, FunctionBuilder, Module, type Signature, signatureOf, sizeOf, Type } from '@callframe/ir';
import { BOOT_EXPORT } from '@callframe/isa-hack';
import { Declarations } from '../check/declarations.ts';
import type { Program } from '../check/program.ts';
import { Scope } from '../check/scope.ts';
import type { Class, Subroutine } from '../syntax/tree.ts';
import { hackComputer } from './computer.ts';
import { INTRINSICS } from './intrinsics.ts';
import { RAM, SimulatedComputer } from './simulated-computer.ts';
import { type Context, RECURSION_GUARD, SubroutineLowering, staticName } from './subroutine.ts';

const EVENTS = ['wait', 'error', 'halt'] as const;

/** One module for a checked program and its OS. If it has `Sys.init`, it gets a `main` that calls it. */
export function lowerProgram(
  { classes, builtIn, calls, omitted }: Program,
  layout: DataLayout,
  hasConsole: boolean,
): Module {
  const module = new Module([...classes.values()][0].name.range.file);
  const reachable = new Map<string, Set<string>>();
  const reachableFrom = (start: string): Set<string> => {
    const found = reachable.get(start) ?? new Set([start]);
    if (!reachable.has(start)) for (const name of found) for (const callee of calls.get(name) ?? []) found.add(callee);
    reachable.set(start, found);
    return found;
  };
  const memory = { wordSize: sizeOf(layout, Type.I16), array: hasConsole ? undefined : RAM };
  const context: Context = {
    declarations: new Declarations({ classes, builtIn }, memory),
    computer: hasConsole ? hackComputer : new SimulatedComputer(module),
    builtIn,
    reaches: (from, to) => reachableFrom(from).has(to),
  };
  module.define({ kind: 'global', name: RECURSION_GUARD, linkage: 'internal', type: Type.I16 });
  for (const [name, owner] of classes) {
    const { variables, subroutines } = owner;
    for (const variable of variables.filter(({ segment }) => segment === 'static')) {
      const [origin, source] = [variable.name.range, context.declarations.ofStatic(owner, variable)];
      module.define({
        kind: 'global',
        name: staticName(name, variable),
        linkage: 'internal',
        type: Type.I16,
        origin,
        source,
      });
    }
    for (const subroutine of subroutines)
      if (!omitted.has(subroutine.fullName)) module.import(subroutine.fullName, signatureFor(subroutine));
  }
  for (const owner of classes.values())
    for (const each of owner.subroutines)
      if (!omitted.has(each.fullName)) lowerSubroutine(module, owner, each, context);

  const start = module.symbols.get('Sys.init');
  if (start?.kind === 'function') {
    start.attributes.used = true;
    if (hasConsole) start.exportName = BOOT_EXPORT;
    const code = new FunctionBuilder(module, 'main', { parameters: [], result: { type: layout.c.int } });
    code.call(start.name, []);
    context.computer.hang(code);
    code.finish();
  }
  return module;
}

function signatureFor({ kind, parameters, resultType }: Subroutine): Signature {
  const names = [...(kind === 'method' ? ['this'] : []), ...parameters.map(({ name }) => name.text)];
  const { result } = signatureOf([], resultType.text === 'void' ? Type.Void : Type.I16);
  return { parameters: names.map((name) => ({ type: Type.I16, name, extension: 'sign' })), result };
}

function lowerSubroutine(module: Module, owner: Class, subroutine: Subroutine, context: Context): void {
  const { fullName, name } = subroutine;
  const code = new FunctionBuilder(module, fullName, signatureFor(subroutine));
  code.fn.origin = name.range;
  code.fn.source = context.declarations.ofSubroutine(owner, subroutine);
  code.position = name.range;
  const event = EVENTS.find((each) => fullName === `Sys.${each}`);
  if (event) context.computer.announce(code, event, code.parameters.at(0) ?? code.constant(Type.I16, 0));
  const intrinsic = context.builtIn.has(owner.name.text) ? INTRINSICS[fullName] : undefined;
  if (intrinsic) intrinsic(code, context.computer, ...code.parameters);
  else new SubroutineLowering(code, new Scope(owner, subroutine), context).write();
  code.finish();
}
