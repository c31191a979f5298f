// Where `vzeroupper` goes. While the upper half of any ymm register is in use, many processors run SSE instructions
// slowly, and other functions may well have those. So code that has touched 256 bits clears the upper halves before it
// calls or returns, unless a vector of 256 bits travels with it.
import { type Block, type CompiledFunction, FIRST_VIRTUAL, type Move } from '@callframe/codegen';
import type { CodeBuilder } from '../code/builder.ts';
import { Form } from '../code/code.ts';

function hasWideMove(moves: readonly Move[] | undefined): boolean {
  return moves?.some(({ size }) => size === 32) === true;
}

/** The calls and returns that need a `vzeroupper` before them. */
export function findDirtyExits({ selection, allocation }: CompiledFunction<CodeBuilder>): Set<number> {
  const { code, passesWideVectors } = selection;
  const exits = new Set<number>();
  if (!selection.hasAvx) return exits;
  const isWide = (instruction: number): boolean =>
    code.registers
      .subarray(code.firstOperands[instruction], code.operandEnds[instruction])
      .some((register) => register >= FIRST_VIRTUAL && code.sizes[register] === 32);
  const dirtyOnEntry = new Set<Block>();
  const pending = [...code.blocks];
  for (let block = pending.pop(); block; block = pending.pop()) {
    let isDirty = dirtyOnEntry.has(block);
    for (const instruction of block.instructions) {
      const form: Form = code.opcodes[instruction];
      isDirty ||= isWide(instruction) || hasWideMove(allocation.movesBefore.get(instruction));
      if (!isDirty || (form !== Form.Call && form !== Form.Leave) || passesWideVectors.has(instruction)) continue;
      exits.add(instruction);
      isDirty = false;
    }
    for (const edge of block.exits) {
      if (dirtyOnEntry.has(edge.to) || !(isDirty || hasWideMove(allocation.movesOn.get(edge)))) continue;
      dirtyOnEntry.add(edge.to);
      pending.push(edge.to);
    }
  }
  return exits;
}
