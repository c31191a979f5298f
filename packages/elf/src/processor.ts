import type { ObjectFile, Processor, Relocation, RelocationKind, Section } from '@callframe/object';

/** A processor's supplement to the System V ABI, as far as ELF objects and a static link need it. */
export interface ElfProcessor extends Processor {
  /** The header's `e_machine`. */
  readonly machineNumber: number;
  /** Whether relocations carry their addends (`.rela`). If not (`.rel`), each addend is kept in the field. */
  readonly hasExplicitAddends: boolean;
  /** Relocations by their numbers. Any other is read and written unchanged, and stops a link that needs it. */
  readonly relocations: ReadonlyMap<number, RelocationKind>;
  /** How the linker rewrites the code at some kinds of relocation. */
  readonly relaxations?: ReadonlyMap<RelocationKind, Relaxation>;
  /** The address at which programs start by default. */
  readonly imageBase: number;
  /** The address below which a program must end. */
  readonly addressLimit: number;
  /** The largest page that a system may use. */
  readonly pageSize: number;
  /** Where the thread pointer would point if a thread's variables were at `block.address`. */
  threadPointer(block: ThreadBlock): number;
  /** How indirect functions are called. Without this, a link that uses one fails. */
  readonly indirectFunctions?: IndirectCalls;
  /** The code that goes around the pieces of `.init` and `.fini`, to make functions of them. */
  readonly initializerFrame?: { readonly prologue: readonly number[]; readonly epilogue: readonly number[] };
}

/** An object that can be written as ELF, and linked. */
export type ElfObject = ObjectFile<ElfProcessor>;

/** The initial image of the thread-local variables. */
export interface ThreadBlock {
  readonly address: number;
  readonly size: number;
  readonly alignment: number;
}

/** An indirect function is called through a stub, which jumps to the address that start-up code has put in a slot. */
export interface IndirectCalls {
  /** The number of the `IRELATIVE` relocation, which tells start-up code to fill a slot. */
  readonly relocationNumber: number;
  readonly stub: readonly number[];
  /** The stub's references to the slot. */
  readonly slotReferences: readonly Omit<Relocation, 'symbol'>[];
}

/**
 * Says how to rewrite the code at a relocation, or gives nothing to leave it alone. It is called for loaded sections,
 * before layout, in order of offset. `removed` counts the bytes that earlier rewrites took out of the section.
 */
export type Relaxation = (section: Section, relocation: Relocation, removed: number) => Rewrite | undefined;

/**
 * Replaces `length` bytes of a section at `start`, and all relocations in them. Where the new bytes are fewer, later
 * symbols and relocations move down; that is sound only if every distance in the section has a relocation to a label.
 */
export interface Rewrite {
  readonly start: number;
  readonly length: number;
  readonly bytes: readonly number[];
  /** Their offsets count from `start`. */
  readonly relocations: readonly Relocation[];
}
