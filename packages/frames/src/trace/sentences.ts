// One plain sentence for each phase, from the machine's model of calls and what the phase left on the stack.
import { RESULT_ADDRESS } from '@callframe/ir';
import type { CallModel, Machine, ManagedCalls, ProcessorCalls, StackShape } from '@callframe/machine';
import type { PlacedSlot } from '../stack/layout.ts';
import type { FrameView, SlotView } from '../stack/model.ts';
import type { Boundaries } from './boundaries.ts';
import type { Phase } from './model.ts';
import type { Executed } from './recorder.ts';
import type { Outcome } from './result.ts';

/** What was observed of one call. */
export interface CallFacts {
  readonly caller: string;
  readonly callee: string;
  /** The function that the callee returns to. After a tail call it is not the caller. */
  readonly resumed: string;
  /** The function that wrote over the callee's return address, if one did. */
  readonly overwriter: string | undefined;
  /** The word for an addressable unit. */
  readonly unit: string;
  readonly boundaries: Boundaries;
  /** The arguments' slots on entry. */
  readonly passed: readonly PlacedSlot[];
  /** Whether nothing but watching the callee says which the arguments are. */
  readonly areArgumentsInferred: boolean;
  /** The callee's slots once its frame is built. */
  readonly built: readonly SlotView[];
  /** The stack when the callee has done its work, or can do no more. */
  readonly worked: readonly FrameView[];
  readonly outcome: Outcome;
}

/** The sentences that depend on the model of calls. */
type Wording = Record<'placing' | 'transferring' | 'building' | 'leaving' | 'cleaning', () => string>;

export function sentenceFor(phase: Phase['name'], { calls, stack }: Machine, facts: CallFacts): string {
  const { caller, callee, boundaries } = facts;
  const wording = wordingOf(calls, stack, facts);
  const { transfer, ending } = boundaries;
  switch (phase) {
    case 'arguments placed':
      return transfer.length === 0 ? `The program starts in ${callee}.` : wording.placing();
    case 'control transferred':
      if (transfer.length === 0) return `No instruction calls ${callee}.`;
      return transfer[0].depthChange === 0
        ? `${caller} jumps to ${callee}, which takes over its return address.`
        : wording.transferring();
    case 'frame built':
      return wording.building();
    case 'result placed':
      return working(facts) + damage(facts);
    case 'no return':
      return stopping(facts) + damage(facts);
    case 'frame removed':
      return ending.kind === 'return' ? wording.leaving() : straying(facts);
    default:
      return wording.cleaning();
  }
}

function working({ callee, resumed, outcome, boundaries: { successor } }: CallFacts): string {
  const start = `${successor ? `${callee} hands its frame to ${successor}, which` : callee} does its work`;
  switch (outcome.kind) {
    case 'value':
      return `${start}, and leaves the result, ${outcome.text}, ${outcome.place}.`;
    case 'inferred':
      return `${start}, and leaves what seems to be its result, ${outcome.text}, ${outcome.place}: a caller goes on to read it.`;
    case 'stored':
      return `${start}, and stores the result${outcome.text && `, ${outcome.text},`} at the address that it was given.`;
    case 'dummy':
      return `${start}. It has no result, but must push some word for the return to hand over.`;
    case 'unused':
      return `${start}, and leaves no result that ${resumed} is seen to use.`;
    default:
      return outcome.kind === 'none' ? `${start}, and has no result.` : `${start}.`;
  }
}

function damage({ callee, overwriter, worked, boundaries }: CallFacts): string {
  const isDamaged = worked.some(({ slots }) => slots.some(({ role, warning }) => role === 'return-address' && warning));
  if (!isDamaged || !overwriter) return '';
  const { instruction, position } = boundaries.overwriter ?? {};
  const where = position ? ` at line ${position.line}` : '';
  return ` But \`${instruction?.text}\`, in ${overwriter}${where}, has written over ${callee}'s return address.`;
}

function stopping({ callee, worked, boundaries: { ending } }: CallFacts): string {
  const innermost = worked.at(-1)?.function ?? callee;
  const stop = ending.kind === 'stop' ? ending.stop : undefined;
  const from = innermost === callee ? '' : ` from ${innermost}`;
  if (!stop) return `${callee} never returns: an exception or a long jump is about to leave it${from}.`;
  if (stop.kind === 'exit') return `${callee} never returns: the program is about to end, with status ${stop.status}.`;
  if (stop.kind !== 'fault') return `${callee} does not return in the time that it was watched.`;
  const depth = worked.reduce((sum, { folded = 1 }) => sum + folded, 0);
  if (stop.fault.kind === 'stack-overflow')
    return `The stack overflows in ${innermost}, with ${counted(depth, 'call')} active: ${stop.fault.message}.`;
  return `${callee} never returns: the program faults in ${innermost} (${stop.fault.message}).`;
}

function straying({ callee, resumed, worked, boundaries: { ending } }: CallFacts): string {
  const slot = worked.at(-1)?.slots.find(({ role }) => role === 'return-address');
  const end = ending.kind === 'failed' ? ', and the program faults' : '';
  return slot?.warning
    ? `${callee} trusts its return address, so it tries to go to ${slot.value} instead of ${resumed}${end}.`
    : `${callee} does not get back to ${resumed}: the return finds something other than its return address${end}.`;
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

/** The pieces of one argument count once. The address for a result is no argument of the source's. */
function countArguments(slots: readonly PlacedSlot[]): number {
  return new Set(
    slots
      .filter(({ name, isApart }) => name !== RESULT_ADDRESS && !isApart)
      .map((slot) => slot.variable ?? slot.name ?? slot),
  ).size;
}

/** How a sentence on the arguments goes on, for what is passed beside them or only by its address. */
function extras({ passed }: CallFacts): string {
  const copies = passed.flatMap(({ name, passed: copy }) => (copy ? [name] : []));
  const packed = passed.filter(({ name, isApart }) => isApart && name?.startsWith('...')).length;
  return [
    passed.some(({ name }) => name === RESULT_ADDRESS) &&
      ' It also passes the address at which the result is to be stored.',
    copies.length > 0 && ` For ${joined(copies)} it passes the address of a copy.`,
    packed > 0 && ` The last is the address of ${counted(packed, 'variadic argument')}, packed in memory.`,
  ]
    .filter(Boolean)
    .join('');
}

function processorWording({ linkRegister }: ProcessorCalls, stack: StackShape, facts: CallFacts): Wording {
  const { caller, callee, resumed, unit, passed, built } = facts;
  const { prologue, epilogue, cleanUp, successor } = facts.boundaries;
  const keepsLink = linkRegister && withRole(built, 'return-address').some(({ address }) => address !== undefined);
  const saved = [...namesSaved(built), keepsLink && linkRegister];
  const poppedByCallee = (epilogue.at(-1)?.movement ?? 0) - (linkRegister ? 0 : stack.wordSize);
  const onStack = passed.filter(({ address }) => address !== undefined);
  return {
    placing() {
      const inRegisters = passed.filter(
        ({ address, place, name }) => address === undefined && place && place !== 'computed' && name !== RESULT_ADDRESS,
      );
      const [count, rest] = [countArguments(inRegisters), countArguments(onStack)];
      const first =
        count > 0 && `${counted(count, 'argument')} in registers (${inRegisters.map(({ place }) => place).join(', ')})`;
      const order = rest > 1 ? ', the first of them at the lowest address' : '';
      const second = rest > 0 && `${first ? rest : counted(rest, 'argument')} on the stack${order}`;
      if (facts.areArgumentsInferred && passed.length === 0)
        return `${callee} is not seen to read any argument from ${caller}.`;
      const action = first || second ? `puts ${joined([first, second])}` : 'has no arguments to pass';
      const isDropped = ({ address, place = 'computed' }: PlacedSlot): boolean =>
        address === undefined && place === 'computed';
      const dropped = [...new Set(passed.filter(isDropped).map(({ name }) => name))];
      const loss =
        dropped.length > 0
          ? ` The source also passes ${joined(dropped)}, which ${callee}, as optimised, does not take.`
          : '';
      return `${facts.areArgumentsInferred ? `Judging by what ${callee} reads, ` : ''}${caller} ${action}.${loss}${extras(facts)}`;
    },
    transferring() {
      const address = `the address at which ${caller} will go on`;
      return `The call ${linkRegister ? `puts ${address} in ${linkRegister}` : `pushes ${address}`}, and jumps to ${callee}.`;
    },
    building() {
      if (prologue.length === 0) return `${callee} builds no frame here.`;
      const { stackPointer } = prologue[prologue.length - 1];
      const variables = withRole(built, 'local').filter(({ address, isApart }) => address !== undefined && !isApart);
      // A push that keeps nothing only reserves a word.
      const pushed = built.flatMap(({ name }) => /^pushed (.*)/.exec(name ?? '')?.[1] ?? []);
      const keeps = ({ instruction: { effect, reads }, stackPointer: top }: Executed): boolean =>
        effect === 'copy' &&
        (reads.some((name) => saved.includes(name)) ||
          built.some((slot) => slot.address === top && slot.name?.startsWith('pushed ')));
      const reserved = prologue.reduce((sum, ran) => sum - (keeps(ran) ? 0 : ran.movement), 0);
      const kept = pushed.filter((name) => passed.some(({ place }) => place === name));
      const isInRedZone = variables.some(({ address = 0 }) => address < stackPointer);
      const named = variables.filter(({ name }) => name !== undefined).length;
      const storesArguments = prologue.some(
        ({ instruction: { effect, reads, writes } }) =>
          effect === 'copy' && writes.length === 0 && passed.some(({ place = '' }) => reads.includes(place)),
      );
      const actions = [
        joined(saved) && `saves ${joined(saved)}`,
        built.some(({ pointers }) => pointers?.includes(stack.framePointer)) &&
          `points ${stack.framePointer} at its saved value`,
        kept.length > 0 && `pushes ${joined(kept)} to keep ${kept.length > 1 ? 'them' : 'it'}`,
        reserved > 0 &&
          `reserves ${counted(reserved, unit)}${named > 0 && !isInRedZone ? ` for ${counted(named, 'variable')}` : ''}`,
        isInRedZone && `takes the red zone beyond ${stack.pointer} for its variables`,
        storesArguments && 'stores the register arguments there',
      ];
      return `${callee} ${joined(actions) || 'prepares its frame'}.`;
    },
    leaving() {
      const popping = poppedByCallee > 0 ? `, popping ${counted(poppedByCallee, unit)} of arguments itself` : '';
      const restored = joined(
        saved.filter((name) => epilogue.some(({ instruction }) => instruction.writes.includes(name || ''))),
      );
      const actions = [
        epilogue.length > 1 && 'gives back its stack',
        restored && `restores ${restored}`,
        `returns to ${resumed}${linkRegister ? ` through ${linkRegister}` : ''}${popping}`,
      ];
      return `${successor ?? callee} ${joined(actions)}.`;
    },
    cleaning() {
      const dropped = cleanUp.reduce((sum, { movement }) => sum + Math.max(movement, 0), 0);
      const remains = onStack.reduce((sum, { size }) => sum + size, 0) > poppedByCallee;
      const otherwise = remains ? 'leaves the arguments on the stack for now' : 'has no arguments to pop';
      const freed = counted(dropped, unit);
      const popping = remains ? `pops ${freed} that include the arguments` : `gives back ${freed} of its own stack`;
      return `${resumed} ${joined([dropped > 0 ? popping : otherwise, keepsResult(facts) && 'keeps the result'])}.`;
    },
  };
}

function operandStackWording(
  argumentPointer: string,
  { pointer, framePointer }: StackShape,
  facts: CallFacts,
): Wording {
  const { callee, resumed, passed, built, boundaries, unit } = facts;
  const locals = boundaries.prologue.reduce((sum, { movement }) => sum + movement, 0);
  const [count, words] = [
    countArguments(passed),
    passed.reduce((sum, { size, isApart, name }) => sum + (isApart || name === RESULT_ADDRESS ? 0 : size), 0),
  ];
  return {
    placing: () => pushing(facts, words === count ? '' : ` in ${counted(words, unit)}`),
    transferring: () =>
      `The call pushes the return address, ${joined(namesSaved(built))}, points ${argumentPointer} at the first argument and ${framePointer} above them all, and jumps to ${callee}.`,
    building: () =>
      locals > 0 ? `${callee} pushes ${counted(locals, 'zero')} to be its locals.` : `${callee} has no locals to push.`,
    leaving: () =>
      `The return copies the top word over argument 0, sets ${pointer} just above it, restores ${joined(namesSaved(built))}, and jumps back to ${resumed}.`,
    cleaning: () => nothingToClean(facts, 'drops the dummy word'),
  };
}

function managedWording({ name }: ManagedCalls, facts: CallFacts): Wording {
  const { callee, resumed, outcome, boundaries } = facts;
  return {
    placing: () => pushing(facts, ' on its operand stack'),
    transferring: () => `${name} makes a new frame for ${callee}, and moves the arguments into its first locals.`,
    building: () =>
      boundaries.prologue.length === 0
        ? `The frame came with room for all locals and operands, so ${callee} has nothing to build.`
        : `${callee} takes room on the shadow stack, for variables whose address is needed.`,
    leaving: () =>
      `${boundaries.epilogue[0].instruction.text} drops the frame${outcome.kind === 'value' ? `, and moves the result to ${resumed}'s operand stack` : ''}.`,
    cleaning: () => nothingToClean(facts, 'goes on'),
  };
}

function pushing(facts: CallFacts, how: string): string {
  const count = countArguments(facts.passed);
  const action =
    count === 0
      ? 'has no arguments to pass'
      : `pushes ${counted(count, 'argument')}${how}${count > 1 ? ', from left to right' : ''}`;
  return `${facts.caller} ${action}.${extras(facts)}`;
}

/** `idle` is what the caller does with the top of its stack if that is no result. */
function nothingToClean(facts: CallFacts, idle: string): string {
  const taking = facts.outcome.kind === 'value' ? 'takes the result off its stack' : idle;
  return `The arguments are gone already, and ${facts.resumed} ${keepsResult(facts) ? taking : 'goes on'}.`;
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
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}

function joined(parts: readonly (string | false | undefined)[]): string {
  const kept = parts.filter(Boolean);
  return kept.length < 2 ? `${kept[0] ?? ''}` : `${kept.slice(0, -1).join(', ')} and ${kept.at(-1)}`;
}
