import { instructions, type Label } from '@callframe/isa-wasm';
import { State } from '../memory/layout.ts';
import type { Architecture } from '../processor/processor.ts';
import { constant, type Expression, I32, loadRaw } from '../tree/expression.ts';
import { aboveOrEqual, add, less, or, shiftLeft, shiftRightSigned, xor } from '../tree/integers.ts';
import { Flow, type Operation } from '../tree/operation.ts';
import { homeOf, includes, Slot, temporaries, variable } from '../tree/variables.ts';
import { EdgeWriter } from './edge-writer.ts';
import { debtBits, fuel, storedFuel } from './fuel.ts';
import { type Assumption, Block, BlockKind, headerOf, type Loop, outermostItem, type Region } from './region.ts';
import { regionType, Service } from './services.ts';
import { type Exit, exitIf, refused, writeStep } from './step-writer.ts';
import { Reference, type Relocatable, RelocatableBody } from './translation.ts';
import { privateLocal, TreeWriter } from './tree-writer.ts';

/** What writing a region needs to ask of the running machine. */
export interface Circumstances {
  /** Whether the condition of a `specialise` holds now. */
  holds(condition: Expression): boolean;
  /** Sets some bytes aside for a table, if there is room. */
  reserveSwitchTable(size: number): boolean;
}

/** The parameters. `address` later holds the target of an indirect jump. */
const [address, firstRoute, depth] = [0, 1, 2].map(privateLocal);
const route = loadRaw('i32.load', State.Route);

export function writeRegion(region: Region, architecture: Architecture, circumstances: Circumstances): Relocatable {
  return new RegionWriter(region, architecture, circumstances).write().finish();
}

class RegionWriter {
  private readonly region: Region;
  private readonly wordSize: number;
  private readonly circumstances: Circumstances;
  private readonly body = new RelocatableBody(regionType);
  private readonly writer: TreeWriter;
  private readonly edges: EdgeWriter;
  private exitLabel = 0 as Label;

  constructor(region: Region, architecture: Architecture, circumstances: Circumstances) {
    this.region = region;
    this.wordSize = architecture.wordSize;
    this.circumstances = circumstances;
    this.writer = new TreeWriter(this.body, architecture, [address, firstRoute, depth], circumstances.holds);
    this.edges = new EdgeWriter(this.writer, region);
  }

  write(): RelocatableBody {
    const { body, writer, region } = this;
    writer.rarely(less(or(storedFuel, depth), 0), () => this.return(address));
    this.exitLabel = body.block(I32);
    this.writeItems(region.items, undefined);
    body.emit(instructions.unreachable);
    body.end();
    writer.constant(region.root.address | 0);
    body.emit(instructions.return_call, Service.Exit);
    return body;
  }

  private writeItems(items: readonly (Block | Loop)[], loop: Loop | undefined): void {
    const { body } = this;
    for (let index = items.length - 1; index >= 0; index--) items[index].label = body.block();
    this.writeRouter(loop);
    for (const item of items) {
      body.end();
      if (item instanceof Block) {
        this.writeBlock(item);
      } else {
        this.edges.enterLoop(item);
        item.repeat = body.loop();
        this.writeItems(item.items, item);
        body.end();
      }
    }
  }

  /** Passes control on toward the block that the route names. */
  private writeRouter(loop: Loop | undefined): void {
    const { body, writer } = this;
    const inside = loop ? this.region.blocks.slice(loop.header.position + 1, loop.end) : this.region.blocks;
    const routed = inside.filter((block) => block.route !== 0);
    if (routed.length === 0) return;
    writer.debt = 0;
    writer.rarely(loop ? route : firstRoute, () => {
      if (!loop) writer.save(firstRoute, State.Route);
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
        writer.save(constant(I32, 0), State.Route);
        if (!block.checksAssumptions) this.check(block.assumptions, block);
        body.branch(outermostItem(block, (outer) => outer === loop).label);
      }
    });
  }

  private writeBlock(block: Block): void {
    const { writer } = this;
    const { steps } = block;
    this.edges.enterBlock(block);
    if (block.checksAssumptions) this.check(block.assumptions, block);
    if (block.kind === BlockKind.Leave) {
      this.transfer(constant(I32, block.address), block.address, true);
    } else if (block.kind === BlockKind.Switch) {
      this.writeSwitch(block);
    } else {
      if (block.testsFuel) exitIf(writer, this.exitAt(block.address), () => writer.expression(this.isOutOfFuel()));
      for (const step of steps) {
        writeStep(writer, step, this.exitAt(step.operation.address));
        writer.debt++;
      }
      this.writeFlow(block, steps[steps.length - 1].operation);
    }
  }

  private writeFlow(block: Block, operation: Operation): void {
    const { taken, following } = block;
    const { flow, target = address, condition } = operation;
    if (flow === Flow.Return) {
      this.edges.settle(0);
      this.return(target);
    } else if (flow === Flow.Call && following) {
      this.writeCall(operation, target);
      this.check(block.assumptionsAfterCall, following);
    } else if (taken) {
      if (taken.kind === BlockKind.Switch) this.set(address, target);
      this.edges.jump(block, taken, condition);
    } else if (flow === Flow.Jump) {
      this.transfer(target, undefined, true);
    }
    if (following) this.edges.jump(block, following);
  }

  /** A guest call is a WebAssembly call. If the callee comes back with any other address, the engine takes over. */
  private writeCall(operation: Operation, target: Expression): void {
    const { body, writer } = this;
    this.transfer(target, operation.directTarget, false);
    writer.store(address);
    writer.held = temporaries;
    writer.rarely(or(xor(address, operation.next), shiftRightSigned(storedFuel, 31)), () => {
      for (const argument of [address, constant(I32, operation.next), depth]) writer.expression(argument);
      body.emit(instructions.call, Service.Resume);
      writer.if(() => this.return(address));
    });
  }

  private transfer(target: Expression, known: number | undefined, isTail: boolean): void {
    const { writer } = this;
    this.edges.settle(0);
    for (const argument of [target, constant(I32, 0), isTail ? depth : add(depth, -1)]) writer.expression(argument);
    const call = isTail ? instructions.return_call : instructions.call;
    if (known === undefined) this.body.emit(call, Service.Dispatch);
    else this.body.refer(call, Reference.Region, known);
  }

  /** Looks the target up in a table with an entry for each byte of code from the first case to the last. */
  private writeSwitch(block: Block): void {
    const { body, writer } = this;
    const addresses = block.cases.map((target) => target.address);
    const lowest = Math.min(...addresses);
    const table = new Uint16Array(Math.max(0, Math.max(...addresses) - lowest + 1));
    for (const [index, at] of addresses.entries()) table[at - lowest] = index + 1;
    const hasTable = table.length > 0 && this.circumstances.reserveSwitchTable(table.byteLength);
    if (hasTable) {
      const missed = body.block();
      const distance = add(address, -lowest);
      for (const refusal of [aboveOrEqual(distance, table.length), ...(block.testsFuel ? [this.isOutOfFuel()] : [])]) {
        writer.expression(refusal);
        body.hint(false);
        body.branchIf(missed);
      }
      const indirect: Block[] = [];
      const labels = block.cases.map((target) => {
        const label = this.edges.plainEdge(block, target);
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
        writer.aside(() => this.edges.jump(block, target));
      }
      body.end();
    }
    // With no room for a table, return to the interpreter: the dispatcher would send a case back here for ever.
    if (!hasTable) {
      this.edges.settle(0);
      this.return(address);
    } else {
      this.transfer(address, undefined, true);
    }
  }

  /** Where control comes from outside, every register is in memory. */
  private check(assumptions: readonly Assumption[], block: Block): void {
    const { writer } = this;
    for (const { register, distance, range } of assumptions) {
      const value = loadRaw(this.wordSize === 8 ? 'i64.load' : 'i32.load', homeOf(register));
      const held = variable(Slot.FirstTemporary, value.type);
      this.set(held, value);
      const isRefused = refused(add(held, distance), range);
      if (block.kind !== BlockKind.Switch) {
        exitIf(writer, this.exitAt(block.address), () => writer.expression(isRefused));
      } else {
        writer.rarely(isRefused, () => {
          this.edges.settle(0);
          this.return(address);
        });
      }
    }
  }

  private exitAt(at: number): Exit {
    return { label: this.exitLabel, code: ((at - this.region.root.address) << debtBits) | this.writer.debt };
  }

  private isOutOfFuel(): Expression {
    return less(includes(this.writer.held, fuel) ? fuel : storedFuel, this.writer.debt);
  }

  private set(local: Expression, value: Expression): void {
    this.writer.assign(local, value, true, false);
  }

  private return(value: Expression): void {
    this.writer.expression(value);
    this.body.emit(instructions.return);
  }
}
