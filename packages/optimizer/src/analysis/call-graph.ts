import { type IrFunction, Op, type Value } from '@callframe/ir';
import type { Program } from '../program.ts';

/** A function's calls, in the order of its blocks. */
export function callsIn(fn: IrFunction): Value[] {
  const calls: Value[] = [];
  for (const block of fn.blocks) {
    for (let at = block.first; at; at = fn.next(at)) if (fn.op(at) === Op.Call) calls.push(at);
  }
  return calls;
}

/** Functions that all reach one another by direct calls, or one function that is in no such cycle. */
interface Component {
  readonly functions: readonly IrFunction[];
  readonly isRecursive: boolean;
}

interface Node {
  readonly fn: IrFunction;
  readonly callees: readonly IrFunction[];
  readonly index: number;
  lowest: number;
  visited: number;
  isOpen: boolean;
}

/** The strongly connected components of the call graph, each after those that it calls, by Tarjan's algorithm. */
export function calleesFirst(program: Program): Component[] {
  const components: Component[] = [];
  const nodes = new Map<IrFunction, Node>();
  const open: Node[] = [];
  const path: Node[] = [];
  const enter = (fn: IrFunction): void => {
    const callees = callsIn(fn).flatMap((call) => program.calleeOf(fn, call) ?? []);
    const node = { fn, callees, index: nodes.size, lowest: nodes.size, visited: 0, isOpen: true };
    nodes.set(fn, node);
    open.push(node);
    path.push(node);
  };

  for (const root of program.module.functions) {
    if (!nodes.has(root)) enter(root);
    for (let node = path.at(-1); node; node = path.at(-1)) {
      if (node.visited < node.callees.length) {
        const callee = nodes.get(node.callees[node.visited]);
        if (!callee) enter(node.callees[node.visited]);
        else if (callee.isOpen) node.lowest = Math.min(node.lowest, callee.lowest);
        if (callee) node.visited++;
        continue;
      }
      path.pop();
      if (node.lowest !== node.index) continue;
      const members = open.splice(open.lastIndexOf(node));
      for (const member of members) member.isOpen = false;
      const functions = members.map((member) => member.fn).reverse();
      components.push({ functions, isRecursive: members.length > 1 || node.callees.includes(node.fn) });
    }
  }
  return components;
}
