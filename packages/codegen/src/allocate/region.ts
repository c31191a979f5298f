import { byteTable, intTable } from '@callframe/ir/graph';
import type { Register } from '../machine-code.ts';
import type { Interval } from './bundles.ts';
import { storeCost, useCost } from './costs.ts';
import type { Numbering } from './numbering.ts';
import type { BitMatrix } from './occupancy.ts';

/** Less flow than this counts as none, so that rounding cannot keep the search going. */
const NEGLIGIBLE = 1e-8;
/** How many times over the search may visit the graph before it gives up. It bounds the time for huge functions. */
const VISITS_PER_NODE = 60;

/** The part of an interval that should have a register. */
export interface Region {
  /** By node: 1 if the node is in the region. */
  readonly inside: Uint8Array;
  /** What it saves over living in memory, after the loads and stores on its border. */
  readonly gain: number;
}

/** The state of one search for a minimum cut. */
interface Search {
  /** By node: its surplus of flow or, if negative, how much flow it can still absorb. */
  readonly excess: number[];
  /** By link: the capacity that is left. */
  readonly residual: number[];
  readonly inside: Uint8Array;
  /** By node: the link by which the current breadth-first search came to it, or -1. */
  readonly reachedBy: Int32Array;
  readonly queue: Int32Array;
  visits: number;
}

/**
 * An interval as a flow network. A node is an instruction that uses the interval, or a stretch of one block between such
 * instructions. Uses supply what a register would save them; nodes where the register is taken drain without limit;
 * a link carries what a load or store there would cost. A minimum cut is then the cheapest set of places to move the
 * value between the register and memory.
 *
 * Why: a region must leave out the nodes where the register is taken. It loses the supply of each use outside it, and
 * pays for each link that crosses its border. That sum is the capacity of the cut, so by the max-flow min-cut theorem
 * the best region gains the total supply less the maximum flow.
 */
export class RegionGraph {
  /** By node: its positions. */
  readonly starts: number[] = [];
  readonly ends: number[] = [];
  private readonly supplies: number[] = [];
  private readonly firstLinks: number[] = [];
  /** By link. Link `n ^ 1` is the reverse of link `n`. */
  private readonly nextLinks: number[] = [];
  private readonly targets: number[] = [];
  private readonly capacities: number[] = [];
  private readonly storeCost: number;

  constructor(numbering: Numbering, interval: Interval) {
    const { positions, blockStarts } = numbering;
    const { ranges, uses, bundle } = interval;
    // By block: the node that starts it. A large function has many intervals, so they share the table.
    const entryNodes = numbering.blockScratch;
    const exitNodes: number[] = [];
    this.storeCost = storeCost(bundle);
    let use = 0;
    for (let index = 0; index < ranges.length; index += 2) {
      for (let start = ranges[index]; start < ranges[index + 1]; ) {
        const block = numbering.blockAt(start);
        const blockEnd = blockStarts[block.index + 1];
        const nextUse = use < uses.length ? positions[uses[use]] & ~1 : blockEnd;
        const end = Math.min(nextUse <= start ? nextUse + 2 : nextUse, blockEnd, ranges[index + 1]);
        let supply = 0;
        for (; use < uses.length && positions[uses[use]] >> 1 === start >> 1; use++) {
          supply += useCost(numbering, bundle, uses[use]);
        }
        const node = this.addNode(start, end, supply);
        if (start === blockStarts[block.index]) entryNodes[block.index] = node;
        else if (start > ranges[index]) this.link(node - 1, node, block.frequency);
        if (end === blockEnd) exitNodes.push(node);
        start = end;
      }
    }
    for (const node of exitNodes) {
      for (const edge of numbering.blockAt(this.starts[node]).exits) {
        const next = entryNodes[edge.to.index];
        // An entry that an earlier interval left behind names a node that does not start this block.
        if (next < this.starts.length && this.starts[next] === blockStarts[edge.to.index])
          this.link(node, next, edge.frequency);
      }
    }
  }

  /**
   * A quick estimate of what a register would gain: the uses at which it is free, less a cost for each stretch in which
   * it is taken.
   */
  estimateGain(taken: BitMatrix, register: Register): number {
    const { starts, ends, supplies, firstLinks, capacities } = this;
    let estimate = 0;
    for (let node = 0; node < starts.length; node++) {
      if (taken.firstBusy(register, starts[node], ends[node]) < 0) estimate += supplies[node];
      else if (firstLinks[node] >= 0) estimate -= capacities[firstLinks[node] | 1] / 8;
    }
    return estimate;
  }

  /** The best region in which `register` is free, if it gains more than `toBeat`. */
  findRegion(taken: BitMatrix, register: Register, toBeat: number): Region | undefined {
    const count = this.starts.length;
    const excess = this.supplies.slice();
    let gain = 0;
    for (let node = 0; node < count; node++) {
      if (taken.firstBusy(register, this.starts[node], this.ends[node]) >= 0) excess[node] = -Infinity;
      else if (excess[node] > 0) gain += excess[node];
    }
    if (gain <= toBeat) return undefined;
    const residual = this.capacities.slice();
    const search = {
      excess,
      residual,
      inside: byteTable(count),
      reachedBy: intTable(count).fill(-1),
      queue: intTable(count),
      visits: 0,
    };
    const { inside } = search;
    const mostVisits = VISITS_PER_NODE * (count + 100);
    for (let source = 0; source < count; source++) {
      while (excess[source] > NEGLIGIBLE && !inside[source]) {
        gain -= this.drain(source, search);
        if (gain <= toBeat || search.visits > mostVisits) return undefined;
      }
    }
    return { inside, gain };
  }

  /**
   * Searches breadth first from `source`, sends that node's surplus to the nodes that can absorb flow, and gives
   * the amount sent. If there are none, every node reached is on the register's side of the minimum cut.
   */
  private drain(source: number, search: Search): number {
    const { firstLinks, nextLinks, targets } = this;
    const { excess, residual, inside, reachedBy, queue } = search;
    queue[0] = source;
    let length = 1;
    let sent = 0;
    for (let index = 0; index < length && excess[source] > NEGLIGIBLE; index++) {
      const node = queue[index];
      if (excess[node] < -NEGLIGIBLE) {
        let flow = Math.min(excess[source], -excess[node]);
        for (let at = node; at !== source; at = targets[reachedBy[at] ^ 1])
          flow = Math.min(flow, residual[reachedBy[at]]);
        for (let at = node; at !== source; at = targets[reachedBy[at] ^ 1]) {
          residual[reachedBy[at]] -= flow;
          residual[reachedBy[at] ^ 1] += flow;
        }
        excess[source] -= flow;
        excess[node] += flow;
        sent += flow;
        if (flow <= NEGLIGIBLE) break;
        continue;
      }
      for (let link = firstLinks[node]; link >= 0; link = nextLinks[link]) {
        const next = targets[link];
        if (residual[link] <= NEGLIGIBLE || inside[next] || reachedBy[next] >= 0 || next === source) continue;
        reachedBy[next] = link;
        queue[length++] = next;
      }
    }
    for (let index = 0; index < length; index++) {
      reachedBy[queue[index]] = -1;
      if (sent === 0) inside[queue[index]] = 1;
    }
    search.visits += length;
    return sent;
  }

  private addNode(start: number, end: number, supply: number): number {
    this.starts.push(start);
    this.ends.push(end);
    this.supplies.push(supply);
    return this.firstLinks.push(-1) - 1;
  }

  private link(earlier: number, later: number, frequency: number): void {
    const link = this.targets.length;
    this.targets.push(later, earlier);
    this.capacities.push(this.storeCost * frequency, frequency);
    this.nextLinks.push(this.firstLinks[earlier]);
    this.firstLinks[earlier] = link;
    this.nextLinks.push(this.firstLinks[later]);
    this.firstLinks[later] = link + 1;
  }
}
