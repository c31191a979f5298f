// Redundant load elimination: a load is replaced by the value that its location is known to hold. The search goes
// backwards from the load along every path, for a bounded number of steps, and block parameters join what it finds. If
// one edge into the load's block lacks the value and the others have it, the load moves to that edge.
//
// Legal when nothing that may write the location lies between the earlier access and the load, on any path. A load
// moves to an edge only if no barrier precedes it in its block, so every run that takes the edge would have made the
// load.

import {
  type Block,
  Builder,
  bitsOf,
  type Edge,
  isInteger,
  isLeaf,
  isPlainAccess,
  isVector,
  NO_VALUE,
  Op,
  Type,
  type Value,
} from '@callframe/ir';
import { intTable } from '@callframe/ir/graph';
import { constantGlobalAt } from '../analysis/constant-memory.ts';
import { covers, isVolatile, type Location, Memory, touchesMemory } from '../analysis/memory.ts';
import { baseOf } from '../analysis/pointers.ts';
import { isBarrier } from '../analysis/speculation.ts';
import { across, isDefinedIn } from '../edit/edges.ts';
import type { Body, FunctionPass } from '../program.ts';
import { extract, isPartOfVector, repeated } from './pieces.ts';

/** How many accesses and edges the search for one load may pass. */
const STEP_LIMIT = 100;

/** What a scan gives when something may have changed the location. */
const UNKNOWN = -1 as Value;

/**
 * The location at the end of a block. `source` is the access that reveals its value, or `NO_VALUE` if the block has
 * none.
 */
interface Visit {
  readonly location: Location;
  readonly source: Value;
  value: Value;
}

export const forwardLoads: FunctionPass = (body) => !body.fn.attributes.reentered && new Forwarder(body).run();

class Forwarder {
  private readonly body: Body;
  private readonly builder: Builder;
  private readonly memory: Memory;
  /** The instructions that touch memory, linked backwards within each block. */
  private readonly earlier: Int32Array;
  private readonly lastAccesses: Int32Array;
  private readonly visits = new Map<Block, Visit>();
  /** The locations of the loads already replaced. Their replacements still reveal what is in memory there. */
  private readonly replaced = new Map<Value, Location>();
  private load: Value = NO_VALUE;
  private steps = 0;
  private hasSplitEdges = false;

  constructor(body: Body) {
    this.body = body;
    this.builder = new Builder(body.program.module, body.fn);
    this.memory = new Memory(body);
    this.earlier = intTable(body.fn.valueLimit);
    this.lastAccesses = intTable(body.fn.blockLimit);
  }

  run(): boolean {
    const { fn, dominators } = this.body;
    const loads: Value[] = [];
    for (const block of dominators.order) {
      for (let at = block.first; at; at = fn.next(at)) {
        if (!touchesMemory(fn, at)) continue;
        this.earlier[at] = this.lastAccesses[block.id];
        this.lastAccesses[block.id] = at;
        if (fn.op(at) === Op.Load && !isVolatile(fn, at)) loads.push(at);
      }
    }
    for (const load of loads) {
      this.load = load;
      this.steps = 0;
      const location = this.memory.locationOf(load);
      const value = this.knownValue(fn.blockOf(load), location);
      if (!value) continue;
      fn.replace(load, value);
      this.replaced.set(load, location);
    }
    if (this.hasSplitEdges) this.body.flowChanged();
    return this.replaced.size > 0;
  }

  private knownValue(block: Block, location: Location): Value {
    const source = this.scan(this.earlier[this.load] as Value, location, true);
    if (source) return source === UNKNOWN ? NO_VALUE : this.valueFrom(source, location);
    if (block.predecessors.length === 0 || block.predecessors.length > STEP_LIMIT) return NO_VALUE;
    this.visits.clear();
    let lacking: Edge | undefined;
    for (const edge of block.predecessors) {
      if (this.search(edge, location)) continue;
      if (lacking || !this.mayMoveTo(edge, location)) return NO_VALUE;
      lacking = edge;
    }
    return this.join(block, location, lacking);
  }

  /**
   * The latest access from `last` back that reveals the location's value, or `UNKNOWN`, or `NO_VALUE` if none touches
   * it.
   */
  private scan(last: Value, location: Location, isInOwnBlock: boolean): Value {
    const { fn, program } = this.body;
    const isConstant = location.origin > 0 && constantGlobalAt(program, fn, location.origin) !== undefined;
    for (let at = last; at; at = this.earlier[at] as Value) {
      if (++this.steps > STEP_LIMIT) return UNKNOWN;
      const op = fn.op(at);
      if (op === Op.Alias) {
        const replaced = this.replaced.get(at) as Location;
        const isSame = covers(replaced, location) && fn.type(at) === fn.type(this.load) && covers(location, replaced);
        if (isSame) return at;
      } else if (isPlainAccess(op) && this.reveals(at, location, isInOwnBlock)) {
        return at;
      } else if (!isConstant && this.memory.mayWrite(at, location)) {
        return UNKNOWN;
      }
    }
    return NO_VALUE;
  }

  /** Whether the load's value can be derived from what an access read or wrote. */
  private reveals(access: Value, location: Location, isInOwnBlock: boolean): boolean {
    const { fn, program } = this.body;
    if (baseOf(fn, fn.operand(access, 0)) !== location.base || isVolatile(fn, access)) return false;
    if (!covers(this.memory.locationOf(access), location)) return false;
    const op = fn.op(access);
    if (op === Op.Fill) return fn.op(fn.operand(access, 1)) === Op.Constant;
    if (op === Op.Copy) return isInOwnBlock;
    const [held, wanted] = [fn.type(op === Op.Load ? access : fn.operand(access, 1)), fn.type(this.load)];
    if (held === wanted) return true;
    if (isVector(held) || isVector(wanted)) {
      return (
        op === Op.Store && isPartOfVector(program, held, location.start - this.memory.locationOf(access).start, wanted)
      );
    }
    if (program.isLegalized || held === Type.F80 || op === Op.Load) return false;
    return (
      program.bitsOf(held) === program.bitsOf(wanted) ||
      (isInteger(held) && isInteger(wanted) && bitsOf(held) > bitsOf(wanted))
    );
  }

  private valueFrom(source: Value, location: Location): Value {
    const { fn, program } = this.body;
    const { builder } = this;
    const op = fn.op(source);
    const type = fn.type(this.load);
    if (op === Op.Load || op === Op.Alias) return fn.resolve(source);
    if (op === Op.Fill) return repeated(program, builder, fn.operand(source, 1), type);
    const at = location.start - this.memory.locationOf(source).start;
    builder.moveBefore(source);
    if (op === Op.Copy) return builder.load(type, builder.offset(fn.operand(source, 1), BigInt(at)));
    return extract(program, builder, fn.operand(source, 1), at, type);
  }

  /** Translates a location back across an edge. It has no name there if its base is computed in the edge's target. */
  private before(edge: Edge, location: Location): Location | undefined {
    const { fn } = this.body;
    if (!isDefinedIn(fn, location.base, edge.to)) return location;
    if (fn.op(location.base) !== Op.Parameter) return undefined;
    const { base, start, origin } = this.memory.locationAt(across(fn, edge, location.base), 0);
    return { base, origin, start: start + location.start, end: start + location.end };
  }

  /** Whether every path to an edge reveals the location's value. If so, `visits` describes those paths. */
  private search(start: Edge, wanted: Location): boolean {
    const added: Block[] = [];
    const visit = (edge: Edge, after: Location): boolean => {
      const location = this.before(edge, after);
      if (!location || ++this.steps > STEP_LIMIT) return false;
      const known = this.visits.get(edge.from);
      if (known) return known.location.base === location.base && known.location.start === location.start;
      const last = this.lastAccesses[edge.from.id] as Value | undefined;
      const source = this.scan(last ?? NO_VALUE, location, false);
      // A search that went round a loop and through the load's own block again would need a second block parameter, so
      // it fails.
      const isDeadEnd = edge.from.predecessors.length === 0 || edge.from === start.to;
      if (source === UNKNOWN || (!source && isDeadEnd)) return false;
      this.visits.set(edge.from, { location, source, value: NO_VALUE });
      added.push(edge.from);
      return true;
    };
    let isKnown = visit(start, wanted);
    for (let index = 0; isKnown && index < added.length; index++) {
      const { source, location } = this.visits.get(added[index]) as Visit;
      isKnown = source !== NO_VALUE || added[index].predecessors.every((edge) => visit(edge, location));
    }
    if (!isKnown) for (const block of added) this.visits.delete(block);
    return isKnown;
  }

  /** Whether the load may be done on one edge into its block instead, and would then be done less often. */
  private mayMoveTo(edge: Edge, location: Location): boolean {
    const { fn, program, dominators } = this.body;
    const { from, to } = edge;
    if (to.predecessors.length < 2 || program.goal === 'size' || !this.before(edge, location)) return false;
    if (from.id >= this.lastAccesses.length || dominators.dominates(to, from) || from.successors.length > 2)
      return false;
    for (let at = this.earlier[this.load] as Value; at; at = this.earlier[at] as Value) {
      if (isBarrier(program, fn, at)) return false;
    }
    return true;
  }

  private loadOn(edge: Edge, wanted: Location): Value {
    const { fn } = this.body;
    const { builder } = this;
    const { base, start } = this.before(edge, wanted) as Location;
    builder.moveBefore(edge.from.last);
    builder.position = fn.position(this.load);
    return builder.load(fn.type(this.load), builder.offset(base, BigInt(start)));
  }

  /** Builds the value at the start of the load's block from what the search found. */
  private join(block: Block, location: Location, lacking: Edge | undefined): Value {
    const { fn } = this.body;
    const found = new Set<Value>();
    for (const visit of this.visits.values()) {
      if (!visit.source) continue;
      visit.value = this.valueFrom(visit.source, visit.location);
      found.add(visit.value);
    }
    if (!lacking && found.size === 1 && this.isAvailableIn([...found][0], block)) return [...found][0];

    const joins = [block];
    const parameter = fn.addParameter(block, fn.type(this.load));
    for (const [passed, visit] of this.visits) {
      if (visit.source) continue;
      visit.value = fn.addParameter(passed, fn.type(this.load));
      joins.push(passed);
    }
    for (const edge of joins.flatMap((join) => join.predecessors)) {
      if (edge !== lacking) edge.arguments.push((this.visits.get(edge.from) as Visit).value);
    }
    if (!lacking) return parameter;
    const needsOwnBlock = fn.op(lacking.from.last) !== Op.Jump;
    this.hasSplitEdges ||= needsOwnBlock;
    const own = needsOwnBlock ? fn.splitEdge(lacking).successors[0] : lacking;
    const loaded = this.loadOn(own, location);
    own.arguments.push(loaded);
    return parameter;
  }

  private isAvailableIn(value: Value, block: Block): boolean {
    const { fn, dominators } = this.body;
    return isLeaf(fn.op(value)) || (fn.blockOf(value) !== block && dominators.dominates(fn.blockOf(value), block));
  }
}
