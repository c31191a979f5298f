// Backends describe frames in the IR's types. This file adds the source's types, so that a viewer can show an `i8` as a
// character, for example.
import {
  type Artifact,
  type Backend,
  type CallSite,
  type FrameDescription,
  type FrameSlot,
  type GlobalDescription,
  type IrFunction,
  type Module,
  Op,
  RESULT_ADDRESS,
  returnsAggregate,
  type SourceType,
  VARIADIC_ADDRESS,
} from '@callframe/ir';

interface Noted extends Pick<FrameDescription, 'resultType' | 'signature' | 'calls'> {
  /** The variables' types by name. A name that is declared twice with different types maps to undefined. */
  readonly variables: ReadonlyMap<string | undefined, SourceType | undefined>;
}

/** Notes a module's types before a backend changes it, and gives a way to add them to the artifact. */
export function noteSourceTypes(module: Module, { capabilities }: Backend): (artifact: Artifact) => Artifact {
  const noted = new Map(module.functions.map((fn) => [fn.name, { ...typesOf(fn), calls: callsOf(module, fn) }]));
  const globals = globalsOf(module);
  const typed = (frame: FrameDescription): FrameDescription => {
    const found = noted.get(frame.function);
    if (!found) return frame;
    const { variables, ...rest } = found;
    // Legalisation adds a first parameter for an aggregate result, a last for variadic arguments, and room for copies.
    const passed = frame.slots.filter(({ role }) => role === 'argument');
    const hasResultParameter = !capabilities.aggregates && rest.signature && returnsAggregate(rest.signature);
    const hasPackedArguments = !capabilities.variadics && rest.signature?.variadicFrom !== undefined;
    const slots = frame.slots.map((slot): FrameSlot => {
      if (hasResultParameter && slot === passed[0]) return { ...slot, name: RESULT_ADDRESS };
      if (hasPackedArguments && slot === passed.at(-1)) return { ...slot, name: VARIADIC_ADDRESS };
      if (slot.name === '$arguments') return { ...slot, role: 'spill', name: 'for arguments' };
      if (slot.role === 'local' && slot.name === undefined && variables.size > 0) return { ...slot, name: 'temporary' };
      const isVariable = slot.role === 'argument' || slot.role === 'local';
      return isVariable ? { ...slot, sourceType: variables.get(slot.name) } : slot;
    });
    return { ...frame, ...rest, slots };
  };
  return (artifact) => {
    const addresses = new Map(artifact.dataSymbols?.map(({ name, address }) => [name, address]));
    const placed = globals.map((global) => ({ ...global, address: addresses.get(global.symbol) }));
    return { ...artifact, frames: artifact.frames.map(typed), globals: placed };
  };
}

function typesOf({ source, signature, slots }: IrFunction): Noted {
  const declared = source?.type?.kind === 'function' ? source.type : undefined;
  const variables = new Map<string | undefined, SourceType | undefined>();
  for (const { name, source: variable } of slots)
    if (variable)
      variables.set(name, !variables.has(name) || variables.get(name) === variable.type ? variable.type : undefined);
  // The optimiser takes away the slots of parameters, and sometimes the parameters.
  if (declared?.parameters.length === signature.parameters.length) {
    for (const [index, { name }] of signature.parameters.entries())
      if (name && !variables.has(name)) variables.set(name, declared.parameters[index]);
  }
  return { variables, signature, resultType: declared?.result };
}

function callsOf(module: Module, fn: IrFunction): CallSite[] {
  const sites: CallSite[] = [];
  for (const block of fn.blocks) {
    for (let at = block.first; at; at = fn.next(at)) {
      const position = fn.op(at) === Op.Call ? fn.position(at) : undefined;
      if (!position) continue;
      const target = fn.operand(at, 0);
      const callee = fn.op(target) === Op.Symbol ? module.resolve(fn.detail<Op.Symbol>(target)) : undefined;
      const symbol = module.symbols.get(callee ?? '');
      const type = symbol?.kind === 'alias' ? undefined : symbol?.source?.type;
      sites.push({ position, callee, signature: fn.detail<Op.Call>(at), type });
    }
  }
  return sites;
}

function globalsOf({ globals }: Module): GlobalDescription[] {
  return globals.flatMap(({ name: symbol, source }) => {
    if (!source) return [];
    const { name, type, position, owner } = source;
    return { name: owner ? `${owner.name}::${name}` : name, symbol, type, position };
  });
}
