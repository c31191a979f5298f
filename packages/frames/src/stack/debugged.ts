// The frame of another compiler's function, from its DWARF. What that leaves out is inferred.
import { bitsOf, isScalar, type Signature, type SourceType, Type } from '@callframe/ir';
import type { DebugFunction, DebugReader, DebugVariable, FrameState, LocationPiece } from '@callframe/object/dwarf';
import { registersIn, registersOf } from '../infer/convention.ts';
import type { FunctionTable } from '../program.ts';
import { bare, dataTypeOf, sizeOfSource } from '../values/types.ts';
import { startOf } from './anchors.ts';
import { argumentsAtSite, placeArgument, placeResultAddress } from './arguments.ts';
import { inferredLayout, observedCall } from './inferred.ts';
import { type FrameContext, type FrameLayout, type Piece, type PlacedSlot, placeVariable } from './layout.ts';

/** The values that registers have in one call, as far as they are known. */
export type Registers = ReadonlyMap<string, bigint>;

export function signatureOf({ type }: DebugFunction, { program }: FunctionTable): Signature {
  const { parameters = [], result, isVariadic } = type.kind === 'function' ? type : {};
  const parameter = (declared: SourceType | undefined): Signature['parameters'][number] => ({
    type: dataTypeOf(declared, program.backend.layout),
  });
  return {
    parameters: parameters.map(parameter),
    result: bare(result) && parameter(result),
    variadicFrom: isVariadic ? parameters.length : undefined,
  };
}

/** Whether every variable of the function at an address has a place in memory, as it has without optimisation. */
export function isUnoptimised(debug: DebugReader, address: number): boolean {
  const anywhere: FrameState = { register: () => 0n, read: (_, size) => new Uint8Array(size) };
  const variables = debug.framesAt(address, anywhere).flatMap((frame) => frame.variables);
  return variables.length > 0 && variables.every(({ location }) => location.every(({ kind }) => kind === 'memory'));
}

export class DebuggedFrame {
  private readonly names: readonly string[];
  private readonly inferred: FrameLayout;
  private readonly registers: Map<string, bigint>;
  private readonly state: FrameState;

  constructor(
    private readonly context: FrameContext,
    private readonly debug: DebugReader,
    private readonly fn: DebugFunction,
    known: Registers,
  ) {
    const { machine, stackPointer } = context;
    const { pointer = '', framePointer = '' } = machine.stack ?? {};
    this.names = (machine.calls?.kind === 'processor' && machine.calls.debugRegisters) || [];
    this.inferred = inferredLayout(context);
    this.registers = new Map([...known, [pointer, BigInt(stackPointer)]]);
    this.state = {
      register: (number) => this.registers.get(this.names[number]),
      read: (address, size) => machine.readMemory(address, size) as Uint8Array | undefined,
    };
    // An inner call may have damaged the copy of the frame pointer, or have no table that says where it is.
    const base = this.inferred.framePointer ?? this.framePointerByTable(framePointer);
    if (base !== undefined && !context.isInnermost) this.registers.set(framePointer, BigInt(base));
  }

  layout(): FrameLayout {
    const { context, inferred } = this;
    const isAtEntry = context.isInnermost && context.frame.offset === 0;
    const declared = isAtEntry ? this.argumentsAtEntry() : this.variables();
    const { isVariadic } = this.fn.type.kind === 'function' ? this.fn.type : { isVariadic: false };
    const rest = inferred.slots.flatMap((slot): PlacedSlot[] => {
      if (slot.role === 'local') return [{ ...slot, role: 'spill' }];
      const isExtra =
        slot.address !== undefined ||
        (isAtEntry && (isVariadic || declared.length === 0) && !declared.some(({ place }) => place === slot.place));
      return isExtra ? [slot] : [];
    });
    return {
      slots: [...declared, ...this.saves(), ...rest],
      gapAt: (address, size) => {
        const gap = inferred.gapAt(address, size);
        return gap.role === 'local' ? { ...gap, role: 'spill' } : gap;
      },
      framePointer: inferred.framePointer ?? this.framePointerByTable(context.machine.stack?.framePointer ?? ''),
    };
  }

  /** The caller's registers: those that this call has saved, and the preserved ones that it has not touched. */
  callerRegisters(): Registers {
    const { preserved } = registersOf(this.context.functions.program.backend);
    const caller = this.debug.callerAt(this.context.frame.address, this.state);
    const { wordSize = 1 } = this.context.machine.stack ?? {};
    return new Map(
      (caller ? preserved : []).flatMap((name) => {
        const number = this.names.indexOf(name);
        const piece = caller?.saved.get(number) ?? { kind: 'register', register: number };
        const bits =
          piece.kind === 'memory'
            ? bitsIn(this.state.read(piece.address, wordSize))
            : this.pieceOf(piece, wordSize).bits;
        return bits === undefined ? [] : [[name, bits]];
      }),
    );
  }

  /** If the unwind table finds the frame's address from the frame pointer alone, that register's value follows. */
  private framePointerByTable(name: string): number | undefined {
    const { machine, frame } = this.context;
    const entry = startOf(frame);
    const state: FrameState = {
      register: (number) => (this.names[number] === name ? 0n : undefined),
      read: () => undefined,
    };
    const distance = this.debug.callerAt(frame.address, state)?.frameAddress;
    const pushed =
      machine.calls?.kind === 'processor' && machine.calls.linkRegister ? 0 : (machine.stack?.wordSize ?? 0);
    return entry === undefined || distance === undefined ? undefined : entry + pushed - distance;
  }

  private saves(): PlacedSlot[] {
    const { frame, machine, stackPointer } = this.context;
    const caller = this.debug.callerAt(frame.address, this.state);
    return [...(caller?.saved ?? [])].flatMap(([number, piece]): PlacedSlot[] =>
      piece.kind === 'memory' && piece.address >= stackPointer && number !== caller?.returnAddressRegister
        ? [
            {
              role: 'saved-register',
              name: this.names[number],
              address: piece.address,
              size: machine.stack?.wordSize ?? 1,
            },
          ]
        : [],
    );
  }

  /**
   * DWARF gives a parameter's home in the frame even before the prologue has put it there. So at the entry, what it
   * places in memory is found by the convention, unless the optimiser is seen to have chosen another.
   */
  private argumentsAtEntry(): PlacedSlot[] {
    const { context } = this;
    const { functions, frame } = context;
    const signature = signatureOf(this.fn, functions);
    const { arguments: locations, result } = functions.program.backend.locate(signature);
    const parameters =
      this.debug
        .framesAt(frame.address, this.state)
        .at(-1)
        ?.variables.filter(({ isParameter }) => isParameter) ?? [];
    const call = observedCall(context);
    const expected = registersIn([...locations, ...(result?.indirect ? [result] : [])].flatMap(({ pieces }) => pieces));
    const registersOfParameter = ({ location }: DebugVariable): string[] =>
      location.flatMap((piece) => (piece.kind === 'register' ? [this.names[piece.register]] : []));
    const isAllRead = locations.every(({ pieces }) =>
      pieces.every(({ place }) =>
        place.kind === 'memory' ? call?.stack.has(place.offset) : call?.registers.has(registersIn([{ place }])[0]),
      ),
    );
    const isConventional =
      frame.function === this.fn.name &&
      parameters.length === locations.length &&
      parameters.every((each, index) =>
        registersOfParameter(each).every((name) => registersIn(locations[index].pieces).includes(name)),
      ) &&
      (isAllRead || [...(call?.registers ?? [])].every((name) => expected.includes(name)));
    if (!isConventional) {
      const wasRead = ({ address }: PlacedSlot): boolean =>
        address === undefined || call?.stack.has(address - (startOf(frame) ?? 0)) === true;
      return parameters.flatMap((each) => this.place(each, each.name)).filter(wasRead);
    }
    const fixed = parameters.flatMap((parameter, index) => {
      const { name, type: sourceType, location } = parameter;
      const { type } = signature.parameters[index];
      // A caller need not pass what the optimiser knows to be constant or unused.
      const isPassed = location.some(({ kind }) => kind === 'register' || kind === 'memory') || !isScalar(type);
      return isPassed ? placeArgument(context, { name, sourceType }, locations[index]) : this.place(parameter, name);
    });
    const more = signature.variadicFrom === undefined ? [] : (argumentsAtSite(context, signature.variadicFrom) ?? []);
    return [...placeResultAddress(context, signature), ...fixed, ...more];
  }

  /** The function's own variables, and then those of the calls that are inlined here. */
  private variables(): PlacedSlot[] {
    const { machine, frame, stackPointer, isInnermost } = this.context;
    const lowest = stackPointer - (isInnermost && machine.calls?.kind === 'processor' ? machine.calls.redZone : 0);
    const withoutState = this.debug.framesAt(frame.address).reverse();
    return this.debug
      .framesAt(frame.address, this.state)
      .reverse()
      .flatMap(({ function: owner, variables }, depth) =>
        variables.flatMap((variable, index) => {
          const slots = this.place(variable, depth === 0 ? variable.name : `${owner}::${variable.name}`);
          const liesInFrame = ({ address = 0, size }: PlacedSlot): boolean =>
            address >= stackPointer && address + size <= (startOf(frame) ?? 0);
          if (variable.isSizedAtRunTime) return slots.filter(liesInFrame);
          const isStatic = withoutState[depth].variables[index].location[0].kind === 'memory';
          if (isStatic) return slots.map((slot) => ({ ...slot, isApart: true }));
          return slots.filter(({ address }) => address === undefined || address >= lowest);
        }),
      );
  }

  private place({ type: sourceType, isParameter, location }: DebugVariable, name: string): PlacedSlot[] {
    const { functions, frame } = this.context;
    const { layout } = functions.program.backend;
    const whole = sizeOfSource(sourceType, layout);
    let offset = 0;
    const pieces = location.map((piece) => {
      const size = piece.size ?? whole - offset;
      offset += size;
      return { ...this.pieceOf(piece, size), offset: offset - size };
    });
    // A parameter that has been copied into the frame is a variable like any other.
    const isCopied = pieces.some(({ address }) => address !== undefined && address < (startOf(frame) ?? 0));
    const role = isParameter && !isCopied ? 'argument' : 'local';
    const register = functions.machine.registers().find((each) => each.name === pieces[0].place);
    // A register as wide as an `f80` holds any float in that format.
    if (register?.bits === bitsOf(Type.F80))
      return placeVariable(functions, { role, name, type: Type.F80 }, [
        { ...pieces[0], size: register.bits / layout.unitBits },
      ]);
    const slots = whole > 0 ? placeVariable(functions, { role, name, sourceType }, pieces) : [];
    const held = slots.filter(({ address, bits }) => address !== undefined || bits !== undefined);
    // A preserved register still has its value somewhere, even if the calls inside this one hide where.
    const { place = '' } = pieces[0];
    if (held.length === 0 && registersOf(functions.program.backend).preserved.includes(place))
      return [{ role, name, place, size: whole }];
    return held.length > 0 ? held : slots.slice(0, 1).map((slot) => ({ ...slot, place: undefined, offset: undefined }));
  }

  private pieceOf(piece: LocationPiece, size: number): Piece {
    if (piece.kind === 'memory') return { address: piece.address, size };
    if (piece.kind === 'value') return { place: 'computed', bits: bitsIn(piece.bytes), size };
    return piece.kind === 'register'
      ? { place: this.names[piece.register], bits: this.state.register(piece.register), size }
      : { size };
  }
}

function bitsIn(bytes: Uint8Array | undefined): bigint | undefined {
  return bytes?.reduceRight((bits, byte) => (bits << 8n) | BigInt(byte), 0n);
}
