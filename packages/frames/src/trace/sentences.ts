// One plain sentence for each phase, from the machine's model of calls and what the phase left on the stack.
import type { CallModel, Machine, ManagedCalls, ProcessorCalls, StackShape } from '@callframe/machine';
import type { SlotView } from '../stack/view.ts';
import type { Boundaries } from './boundaries.ts';

/** What was observed of one call. */
export interface CallFacts {
  readonly caller: string;
  readonly callee: string;
  /** The function that the callee returns to. After a tail call it is not the caller. */
  readonly resumed: string;
  /** Whether the callee may have arguments beyond its slots. */
  readonly isVariadic: boolean;
  /** The word for an addressable unit. */
  readonly unit: string;
  readonly boundaries: Boundaries;
  /** The callee's slots on entry, and once its frame is built. */
  readonly onEntry: readonly SlotView[];
  readonly built: readonly SlotView[];
  /** As `30, in rax`, if there is a result. */
  readonly result: string | undefined;
}

/** The sentences that depend on the model of calls. */
type Wording = Record<'placing' | 'transferring' | 'building' | 'leaving' | 'cleaning', () => string>;

/** The sentence for a phase, counted from 0. */
export function sentenceFor(phase: number, { calls, stack }: Machine, facts: CallFacts): string {
  const { caller, callee, result, onEntry, boundaries } = facts;
  const wording = wordingOf(calls, stack, facts);
  const isTailCall = boundaries.transfer[0]?.depthChange === 0;
  const worker = boundaries.successor ? `${callee} hands its frame to ${boundaries.successor}, which` : callee;
  const outcome = result ? `, and leaves the result, ${result}` : calls ? ', and has no result' : '';
  return [
    () =>
      calls && withRole(onEntry, 'argument').length === 0 ? `${caller} has no arguments to pass.` : wording.placing(),
    () => (isTailCall ? `${caller} jumps to ${callee}, which takes over its return address.` : wording.transferring()),
    wording.building,
    () => `${worker} does its work${outcome}.`,
    wording.leaving,
    wording.cleaning,
  ][phase]();
}

function wordingOf(calls: CallModel | undefined, stack: StackShape | undefined, facts: CallFacts): Wording {
  if (calls?.kind === 'managed') return managedWording(calls, facts);
  if (calls?.kind === 'processor' && stack) return processorWording(calls, stack, facts);
  if (calls?.kind === 'operand-stack' && stack) return operandStackWording(calls.argumentPointer, stack, facts);
  const { caller, callee, resumed } = facts;
  return {
    placing: () => `${caller} prepares the call. This machine does not know where arguments go.`,
    transferring: () => `${caller} jumps to ${callee}.`,
    building: () => `${callee} starts. This machine does not know where frames lie.`,
    leaving: () => `${callee} jumps back to ${resumed}.`,
    cleaning: () => `${resumed} goes on.`,
  };
}

function processorWording({ linkRegister }: ProcessorCalls, stack: StackShape, facts: CallFacts): Wording {
  const { caller, callee, resumed, unit, onEntry, built } = facts;
  const { prologue, epilogue, cleanUp } = facts.boundaries;
  const passed = withRole(onEntry, 'argument');
  const keepsLink = linkRegister && withRole(built, 'return-address').some(({ address }) => address !== undefined);
  const saved = joined([...namesSaved(built), keepsLink && linkRegister]);
  const poppedByCallee = (epilogue.at(-1)?.movement ?? 0) - (linkRegister ? 0 : stack.wordSize);
  return {
    placing() {
      const registers = passed.filter(({ address }) => address === undefined).map(({ place }) => place);
      const rest = passed.length - registers.length;
      const first =
        registers.length > 0 && `${counted(registers.length, 'argument')} in registers (${registers.join(', ')})`;
      const order = rest > 1 ? ', the first of them at the lowest address' : '';
      const second = rest > 0 && `${first ? rest : counted(rest, 'argument')} on the stack${order}`;
      const more = facts.isVariadic ? ", and any for the '...' in the places that follow" : '';
      return `${caller} puts ${joined([first, second])}${more}.`;
    },
    transferring() {
      const address = `the address at which ${caller} will go on`;
      return `The call ${linkRegister ? `puts ${address} in ${linkRegister}` : `pushes ${address}`}, and jumps to ${callee}.`;
    },
    building() {
      if (prologue.length === 0) return `${callee} builds no frame here.`;
      const locals = withRole(built, 'local').length;
      const storesArguments = prologue.some(
        ({ instruction: { effect, reads, writes } }) =>
          effect === 'copy' && writes.length === 0 && !reads.some((name) => name === linkRegister),
      );
      const actions = [
        saved && `saves ${saved}`,
        built.some(({ pointers }) => pointers?.includes(stack.framePointer)) &&
          `points ${stack.framePointer} at that place`,
        locals > 0 && `makes room for ${counted(locals, 'variable')}`,
        storesArguments && 'stores the register arguments there',
      ];
      return `${callee} ${joined(actions) || 'moves the stack pointer'}.`;
    },
    leaving() {
      const popping = poppedByCallee > 0 ? `, popping ${counted(poppedByCallee, unit)} of arguments itself` : '';
      const actions = [
        epilogue.length > 1 && 'gives back its stack',
        saved && `restores ${saved}`,
        `returns to ${resumed}${linkRegister ? ` through ${linkRegister}` : ''}${popping}`,
      ];
      return `${callee} ${joined(actions)}.`;
    },
    cleaning() {
      const dropped = cleanUp.reduce((sum, { movement }) => sum + movement, 0);
      const stays = passed.some(({ address }) => address) && poppedByCallee === 0;
      const otherwise = stays ? "leaves the arguments' room for later calls" : 'has no arguments to pop';
      const pops = dropped > 0 ? `pops ${counted(dropped, unit)} of arguments and padding` : otherwise;
      return `${resumed} ${joined([pops, keepsResult(facts) && 'keeps the result'])}.`;
    },
  };
}

function operandStackWording(
  argumentPointer: string,
  { pointer, framePointer }: StackShape,
  facts: CallFacts,
): Wording {
  const { caller, callee, resumed, onEntry, built, boundaries } = facts;
  const locals = boundaries.prologue.reduce((sum, { movement }) => sum + movement, 0);
  return {
    placing: () => `${caller} pushes ${counted(withRole(onEntry, 'argument').length, 'argument')}, from left to right.`,
    transferring: () =>
      `The call pushes the return address, ${joined(namesSaved(onEntry))}, points ${argumentPointer} at the first argument and ${framePointer} above them all, and jumps to ${callee}.`,
    building: () =>
      locals > 0 ? `${callee} pushes ${counted(locals, 'zero')} to be its locals.` : `${callee} has no locals to push.`,
    leaving: () =>
      `The return copies the result over argument 0, sets ${pointer} just above it, restores ${joined(namesSaved(built))}, and jumps back to ${resumed}.`,
    cleaning: () => nothingToClean(facts),
  };
}

function managedWording({ name }: ManagedCalls, facts: CallFacts): Wording {
  const { caller, callee, resumed, onEntry, result, boundaries } = facts;
  return {
    placing: () =>
      `${caller} pushes ${counted(withRole(onEntry, 'argument').length, 'argument')} on its operand stack, from left to right.`,
    transferring: () => `${name} makes a new frame for ${callee}, and moves the arguments into its first locals.`,
    building: () =>
      boundaries.prologue.length === 0
        ? `The frame came with room for all locals and operands, so ${callee} has nothing to build.`
        : `${callee} takes room on the shadow stack, for variables whose address is needed.`,
    leaving: () =>
      `${boundaries.epilogue[0].instruction.text} drops the frame${result ? `, and moves the result to ${resumed}'s operand stack` : ''}.`,
    cleaning: () => nothingToClean(facts),
  };
}

function nothingToClean(facts: CallFacts): string {
  return `The arguments are gone already, and ${facts.resumed} ${keepsResult(facts) ? 'takes the result off its stack' : 'goes on'}.`;
}

function keepsResult({ boundaries }: CallFacts): boolean {
  return boundaries.cleanUp.at(-1)?.instruction.effect === 'copy';
}

function withRole(slots: readonly SlotView[], role: SlotView['role']): SlotView[] {
  return slots.filter((slot) => slot.role === role);
}

function namesSaved(slots: readonly SlotView[]): (string | undefined)[] {
  return withRole(slots, 'saved-register').map(({ name }) => name);
}

function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

function joined(parts: readonly (string | false | undefined)[]): string {
  const kept = parts.filter(Boolean);
  return kept.length < 2 ? `${kept[0] ?? ''}` : `${kept.slice(0, -1).join(', ')} and ${kept.at(-1)}`;
}
