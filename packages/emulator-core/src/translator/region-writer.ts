import { instructions, type Label } from '@callframe/isa-wasm';
import { State } from '../memory/layout.ts';
import type { Architecture } from '../processor/processor.ts';
import { constant, type Expression, I32, loadRaw } from '../tree/expression.ts';
import { aboveOrEqual, add, and, less, or, shiftLeft, shiftRightSigned, xor } from '../tree/integers.ts';
import { Flow, type Operation } from '../tree/operation.ts';
import { homeOf, Slot, variable } from '../tree/variables.ts';
import { type Assumption, Block, BlockKind, type Loop, longestBlock, type Region } from './region.ts';
import { regionType, Service } from './services.ts';
import { type Exit, exitIf, refused, writeStep } from './step-writer.ts';
import { Reference, type Relocatable, RelocatableBody } from './translation.ts';
import { privateLocal, TreeWriter } from './tree-writer.ts';

/**
 * Fuel counts the instructions that may still run. It is tested at calls, returns and loop headers, and wherever this
 * many instructions have run without a test.
 */
const longestUntestedPath = 256;

/** How far translated code may run on after its fuel is gone. */
export const fuelOverdraft = longestUntestedPath + longestBlock;

/** What writing a region needs to ask of the running machine. */
export interface Circumstances {
  /** Whether the condition of a `specialise` holds now. */
  holds(condition: Expression): boolean;
  /** Sets some bytes aside for a table, if there is room. */
  reserveSwitchTable(size: number): boolean;
}

/** The parameters, and the fuel. `address` later holds the target of an indirect jump. */
const [address, route, depth, fuel] = [0, 1, 2, 3].map(privateLocal);
const storedFuel = loadRaw('i32.load', State.Fuel);

export function writeRegion(region: Region, architecture: Architecture, circumstances: Circumstances): Relocatable {
  return new RegionWriter(region, architecture, circumstances).write().finish();
}

class RegionWriter {
  private readonly region: Region;
  private readonly wordSize: number;
  private readonly circumstances: Circumstances;
  private readonly body = new RelocatableBody(regionType);
  private readonly writer: TreeWriter;
  /** By position: the most instructions that can have run untested at the end of a block. */
  private readonly untested: number[] = [];
  private exitLabel = 0 as Label;

  constructor(region: Region, architecture: Architecture, circumstances: Circumstances) {
    this.region = region;
    this.wordSize = architecture.wordSize;
    this.circumstances = circumstances;
    this.writer = new TreeWriter(this.body, architecture, [address, route, depth], circumstances.holds);
  }

  write(): RelocatableBody {
    const { body, writer, region } = this;
    this.set(fuel, storedFuel);
    writer.rarely(less(or(fuel, depth), 0), () => this.return(address));
    this.exitLabel = body.block(I32);
    this.writeItems(region.items, undefined);
    body.emit(instructions.unreachable);
    body.end();
    // An exit code is `(address - root) << 7 | unrun`. A block is charged for all its instructions at its start, so the
    // count of those not run is refunded.
    writer.store(route);
    this.set(fuel, add(fuel, and(route, 0x7f)));
    this.saveFuel();
    writer.expression(add(shiftRightSigned(route, 7), region.root.address));
    return body;
  }

  private writeItems(items: readonly (Block | Loop)[], loop: Loop | undefined): void {
    const { body } = this;
    for (let index = items.length - 1; index >= 0; index--) items[index].label = body.block();
    this.writeRouter(loop);
    if (!loop) this.writer.reload(this.region.root.live);
    for (const item of items) {
      body.end();
      if (item instanceof Block) {
        this.writeBlock(item);
      } else {
        item.repeat = body.loop();
        this.writeItems(item.items, item);
        body.end();
      }
    }
  }

  /** Passes control on toward the block that `route` names. The last router on the way loads that block's locals. */
  private writeRouter(loop: Loop | undefined): void {
    const { body, writer } = this;
    const inside = loop ? this.region.blocks.slice(loop.header.position + 1, loop.end) : this.region.blocks;
    const routed = inside.filter((block) => block.route !== 0);
    if (routed.length === 0) return;
    writer.expression(route);
    body.hint(false);
    body.if();
    const arrivals: Block[] = [];
    const labels = routed.map((block) => {
      const item = outermostItem(block, (outer) => outer === loop);
      if (headerOf(item) !== block) return item.label;
      arrivals.push(block);
      return body.block();
    });
    writer.expression(add(route, -routed[0].route));
    body.branchTable(labels, labels[0]);
    for (const block of arrivals.reverse()) {
      body.end();
      this.set(route, constant(I32, 0));
      if (!block.checksAssumptions) this.check(block.assumptions, block);
      writer.reload(block.live);
      body.branch(outermostItem(block, (outer) => outer === loop).label);
    }
    body.end();
    // `route` is already zero here. Assigning the constant ends its live range, which frees a host register.
    this.set(route, constant(I32, 0));
  }

  private writeBlock(block: Block): void {
    const { steps } = block;
    const earlier = block.predecessors.reduce((most, { position }) => Math.max(most, this.untested[position] ?? 0), 0);
    const tested = block.parent?.header === block || earlier > longestUntestedPath;
    this.untested[block.position] = (tested ? 0 : earlier) + steps.length;
    if (block.checksAssumptions) this.check(block.assumptions, block);
    if (block.kind === BlockKind.Leave) {
      this.transfer(constant(I32, block.address), block.address, true);
    } else if (block.kind === BlockKind.Switch) {
      this.writeSwitch(block, tested);
    } else {
      if (tested) exitIf(this.writer, this.exitAt(block.address, 0), () => this.writer.expression(less(fuel, 0)));
      this.set(fuel, add(fuel, -steps.length));
      for (const [index, step] of steps.entries()) {
        writeStep(this.writer, step, this.exitAt(step.operation.address, steps.length - index));
      }
      this.writeFlow(block, steps[steps.length - 1].operation);
    }
  }

  private writeFlow(block: Block, operation: Operation): void {
    const { taken, following } = block;
    const { flow, target = address, condition } = operation;
    if (flow === Flow.Return) {
      this.saveFuel();
      this.return(target);
    } else if (flow === Flow.Call && following) {
      this.writeCall(operation, target);
      this.check(block.assumptionsAfterCall, following);
      this.writer.reload(following.live);
      this.untested[block.position] = 0;
    } else if (taken) {
      if (taken.kind === BlockKind.Switch) this.set(address, target);
      this.jump(block, taken, condition);
    } else if (flow === Flow.Jump) {
      this.transfer(target, undefined, true);
    }
    if (following) this.jump(block, following);
  }

  /** A guest call is a WebAssembly call. If the callee comes back with any other address, the engine takes over. */
  private writeCall(operation: Operation, target: Expression): void {
    const { body, writer } = this;
    this.transfer(target, operation.directTarget, false);
    writer.store(address);
    this.set(fuel, storedFuel);
    writer.rarely(or(xor(address, operation.next), shiftRightSigned(fuel, 31)), () => {
      for (const argument of [address, constant(I32, operation.next), depth]) writer.expression(argument);
      body.emit(instructions.call, Service.Resume);
      body.if();
      this.return(address);
      body.end();
      this.set(fuel, storedFuel);
    });
  }

  private transfer(target: Expression, known: number | undefined, isTail: boolean): void {
    const { writer } = this;
    this.saveFuel();
    for (const argument of [target, constant(I32, 0), isTail ? depth : add(depth, -1)]) writer.expression(argument);
    const call = isTail ? instructions.return_call : instructions.call;
    if (known === undefined) this.body.emit(call, Service.Dispatch);
    else this.body.refer(call, Reference.Region, known);
  }

  /** Looks the target up in a table with an entry for each byte of code from the first case to the last. */
  private writeSwitch(block: Block, tested: boolean): void {
    const { body, writer } = this;
    const addresses = block.cases.map((target) => target.address);
    const lowest = Math.min(...addresses);
    const table = new Uint16Array(Math.max(0, Math.max(...addresses) - lowest + 1));
    for (const [index, at] of addresses.entries()) table[at - lowest] = index + 1;
    const hasTable = table.length > 0 && this.circumstances.reserveSwitchTable(table.byteLength);
    if (hasTable) {
      const missed = body.block();
      const distance = add(address, -lowest);
      for (const refusal of [aboveOrEqual(distance, table.length), ...(tested ? [less(fuel, 0)] : [])]) {
        writer.expression(refusal);
        body.hint(false);
        body.branchIf(missed);
      }
      const indirect: Block[] = [];
      const labels = block.cases.map((target) => {
        const label = directLabel(block, target);
        if (label === undefined) indirect.push(target);
        return label ?? body.block();
      });
      writer.expression(shiftLeft(distance, 1));
      body.refer(
        instructions['i32.load16_u'],
        Reference.SwitchTable,
        body.switchTables.push(new Uint8Array(table.buffer)) - 1,
      );
      body.branchTable([missed, ...labels], missed);
      for (const target of indirect.reverse()) {
        body.end();
        this.jump(block, target);
      }
      body.end();
    }
    // With no room for a table, return to the interpreter: the dispatcher would send a case back here for ever.
    if (!hasTable) {
      this.saveFuel();
      this.return(address);
    } else {
      this.transfer(address, undefined, true);
    }
  }

  private jump(from: Block, to: Block, condition?: Expression): void {
    const { body } = this;
    const label = directLabel(from, to);
    if (condition) this.writer.expression(condition);
    if (label !== undefined) {
      if (condition) body.branchIf(label);
      else body.branch(label);
      return;
    }
    if (condition) body.if();
    this.set(route, constant(I32, to.route));
    body.branch(outermostItem(to, (outer) => outer.contains(from)).label);
    if (condition) body.end();
  }

  /** Between blocks, every register is in memory. */
  private check(assumptions: readonly Assumption[], block: Block): void {
    const { writer } = this;
    for (const { register, distance, range } of assumptions) {
      const value = loadRaw(this.wordSize === 8 ? 'i64.load' : 'i32.load', homeOf(register));
      const held = variable(Slot.FirstTemporary, value.type);
      this.set(held, value);
      const isRefused = refused(add(held, distance), range);
      if (block.kind !== BlockKind.Switch) {
        exitIf(writer, this.exitAt(block.address, 0), () => writer.expression(isRefused));
      } else {
        writer.rarely(isRefused, () => {
          this.saveFuel();
          this.return(address);
        });
      }
    }
  }

  private exitAt(at: number, unrun: number): Exit {
    return { label: this.exitLabel, code: ((at - this.region.root.address) << 7) | unrun };
  }

  private set(local: Expression, value: Expression): void {
    this.writer.assign(local, value, true, false);
  }

  private saveFuel(): void {
    this.writer.constant(0);
    this.writer.expression(fuel);
    this.body.emit(instructions['i32.store'], State.Fuel);
  }

  private return(value: Expression): void {
    this.writer.expression(value);
    this.body.emit(instructions.return);
  }
}

function headerOf(item: Block | Loop): Block {
  return item instanceof Block ? item : item.header;
}

/** The block, or the largest loop around it, that lies directly in the first loop that `stopsAt` accepts. */
function outermostItem(block: Block, stopsAt: (loop: Loop) => boolean): Block | Loop {
  let item: Block | Loop = block;
  while (item.parent && !stopsAt(item.parent)) item = item.parent;
  return item;
}

/** The label that leads from one block to another, unless that takes a router. */
function directLabel(from: Block, to: Block): Label | undefined {
  if (to.parent?.header === to && to.parent.contains(from)) return to.parent.repeat;
  const item = outermostItem(to, (loop) => loop.contains(from));
  return headerOf(item) === to ? item.label : undefined;
}
