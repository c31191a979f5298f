import {
  Access,
  allocateQuickly,
  allocateRegisters,
  arrangeBlocks,
  checkAllocation,
  isRegister,
  MachineCode,
  OutOfRegisters,
} from '@callframe/codegen';
import { describe, expect, it } from 'vitest';
import { seededRandom } from '#support';

const { Read, Write, Throughout, Foldable, Anywhere, Tied, Restricted } = Access;
const CALL_CLOBBERS = [0, 1, 2];
const ALL = [0, 1, 2, 3, 4];
const fileOf = (more) => ({ classes: [{ registers: ALL, ...more }], restricted: [0, 1, 2], preserved: [3, 4] });
const file = fileOf({ canExchange: true });

function add(code, block, operands = [], clobbers = []) {
  const instruction = code.addInstruction(1, 4);
  for (const [register, access] of operands) code.addOperand(register, access);
  code.clobbers[instruction] = clobbers;
  block.instructions.push(instruction);
  return instruction;
}

/** Any flow graph, irreducible ones too, over variables that are all written at the entry. */
function randomFunction(seed) {
  const { below, pick } = seededRandom(seed);
  const code = new MachineCode();
  const blocks = Array.from({ length: 2 + below(14) }, () => code.addBlock());
  for (const [index, block] of blocks.slice(0, -1).entries()) {
    code.addEdge(block, blocks[index + 1]);
    for (let extra = below(3); extra > 0; extra--) code.addEdge(block, pick(blocks.slice(1)), pick([0.01, 1, 1]));
  }
  arrangeBlocks(code, seed % 2 === 0);
  const variables = Array.from({ length: 2 + below(12) }, () => code.addRegister(0, 4));
  const constants = [~0, ~1].map((remat) => code.addRegister(0, 4, remat));
  code.memoryRemats.add(~1);
  for (const variable of variables) add(code, blocks[0], [[variable, Write]]);
  for (const constant of constants) blocks[0].instructions.push(code.addCopy(constant, code.remats[constant]));
  for (const block of blocks) {
    const readable = [...variables, ...constants];
    const fresh = () => {
      if (below(2)) return pick(variables);
      readable.push(code.addRegister(0, 4));
      return readable.at(-1);
    };
    for (let count = below(12); count > 0; count--) {
      const [a, b, c] = [pick(readable), pick(readable), pick(readable)];
      pick([
        () => block.instructions.push(code.addCopy(fresh(), a)),
        () =>
          add(code, block, [
            [fresh(), Write | Foldable],
            [a, Read | Tied | Anywhere],
            [b, Read | Foldable],
          ]),
        () =>
          add(code, block, [
            [a, Read],
            [b, Read],
            [c, Read | Restricted],
          ]),
        () => add(code, block, [[pick(variables), Read | Write]]),
        () => {
          readable.push(code.addRegister(0, 4));
          add(code, block, [
            [readable.at(-1), Write | pick([0, Throughout])],
            [a, Read],
            [b, Read | Throughout],
          ]);
        },
        () => {
          block.instructions.push(code.addCopy(1, a), code.addCopy(2, b));
          add(
            code,
            block,
            [
              [0, Write],
              [1, Read],
              [2, Read],
              [c, Read | Foldable],
            ],
            CALL_CLOBBERS,
          );
          block.instructions.push(code.addCopy(fresh(), 0));
        },
      ])();
    }
    add(code, block, [[pick(readable), Read]]);
    for (const parameter of variables.filter(() => below(4) === 0)) {
      for (const edge of block.entries) code.addEdgeCopy(edge, parameter, pick([...variables, ...constants, ~2]));
    }
  }
  return code;
}

/** A loop that reads `hot` values while `idle` others wait for the exit, and that now and then makes a call. */
function loopFunction({ hot, idle }) {
  const code = new MachineCode();
  const [entry, body, rare, latch, exit] = Array.from({ length: 5 }, () => code.addBlock());
  code.addEdge(entry, body);
  code.addEdge(body, rare, 0.001);
  const hotEdges = [code.addEdge(body, latch), code.addEdge(latch, body)];
  code.addEdge(rare, latch);
  code.addEdge(latch, exit);
  arrangeBlocks(code, true);
  const values = Array.from({ length: hot + idle }, () => code.addRegister(0, 4));
  for (const value of values) add(code, entry, [[value, Write]]);
  for (const value of values.slice(0, hot)) add(code, body, [[value, Read | Write]]);
  add(code, rare, [], CALL_CLOBBERS);
  for (const value of values) add(code, exit, [[value, Read]]);
  for (const block of code.blocks) add(code, block);
  return { code, body, rare, latch, hotEdges };
}

describe('the register allocator', () => {
  it.each([allocateRegisters, allocateQuickly])('satisfies the checker on random functions: %o', (allocate) => {
    for (let seed = 1; seed <= 250; seed++) {
      const code = randomFunction(seed);
      const registers = [file, fileOf({}), fileOf({ scratch: 100 })][seed % 3];
      expect(() => checkAllocation(code, registers, allocate(code, registers)), `seed ${seed}`).not.toThrow();
    }
  });

  it.each([allocateRegisters, allocateQuickly])('tells registers apart whose numbers differ by 32: %o', (allocate) => {
    const code = new MachineCode();
    const block = code.addBlock();
    arrangeBlocks(code, true);
    const values = [0, 1, 1, 1].map((registerClass) => code.addRegister(registerClass, 8));
    for (const value of values) add(code, block, [[value, Write]]);
    const first =
      code.firstOperands[
        add(
          code,
          block,
          values.map((value) => [value, Read]),
        )
      ];
    const { locations } = allocate(code, { classes: [{ registers: [1] }, { registers: [33, 65, 127] }] });
    expect(new Set(locations.subarray(first, first + 4))).toEqual(new Set([1, 33, 65, 127]));
    expect(() => allocate(code, { classes: [{ registers: [1] }, { registers: [128] }] })).toThrow(RangeError);
  });

  it.each([allocateRegisters, allocateQuickly])('aligns spill slots as their class asks: %o', (allocate) => {
    const code = new MachineCode();
    const block = code.addBlock();
    arrangeBlocks(code, true);
    const values = [code.addRegister(0, 16), code.addRegister(0, 32), code.addRegister(1, 32)];
    for (const value of values) add(code, block, [[value, Write]]);
    add(code, block, [], ALL);
    add(
      code,
      block,
      values.map((value) => [value, Read]),
    );
    const { spillSlots } = allocate(code, { classes: [{ registers: [0, 1] }, { registers: [2], spillAlignment: 16 }] });
    expect(spillSlots.map(({ size, alignment }) => `${size} at ${alignment}`).sort()).toEqual([
      '16 at 16',
      '32 at 16',
      '32 at 32',
    ]);
  });

  it('keeps spill code off the hot path of a loop', () => {
    const { code, body, latch, hotEdges } = loopFunction({ hot: 5, idle: 6 });
    const { movesBefore, movesOn } = allocateRegisters(code, file);
    expect([...body.instructions, ...latch.instructions].filter((each) => movesBefore.has(each))).toEqual([]);
    expect(hotEdges.filter((edge) => movesOn.has(edge))).toEqual([]);
  });

  it('makes a constant again instead of storing it', () => {
    const code = new MachineCode();
    const block = code.addBlock();
    arrangeBlocks(code, true);
    const constant = code.addRegister(0, 4, ~0);
    block.instructions.push(code.addCopy(constant, ~0));
    add(code, block, [[constant, Read]], ALL);
    const use = add(code, block, [[constant, Read]]);
    const { spillSlots, movesBefore } = allocateRegisters(code, file);
    expect(spillSlots).toEqual([]);
    expect(movesBefore.get(use)).toMatchObject([{ from: ~0 }]);
  });

  it('gives one spill slot to values that are never live at once', () => {
    const code = new MachineCode();
    const block = code.addBlock();
    arrangeBlocks(code, true);
    for (let count = 0; count < 3; count++) {
      const value = code.addRegister(0, 4);
      add(code, block, [[value, Write]]);
      add(code, block, [], ALL);
      add(code, block, [[value, Read]]);
    }
    expect(allocateRegisters(code, file).spillSlots.map(({ size }) => size)).toEqual([4]);
    expect(allocateRegisters(code, file, { isReentered: true }).spillSlots.map(({ size }) => size)).toEqual([4, 4, 4]);
  });

  it('refuses an instruction with more operands than there are registers', () => {
    const code = new MachineCode();
    const block = code.addBlock();
    arrangeBlocks(code, true);
    add(
      code,
      block,
      Array.from({ length: 6 }, () => [code.addRegister(0, 4), Write]),
    );
    add(code, block);
    expect(() => allocateRegisters(code, file)).toThrow(OutOfRegisters);
  });
});

describe('the checker', () => {
  it('notices a value in the wrong register', () => {
    const { code, body } = loopFunction({ hot: 2, idle: 0 });
    const allocation = allocateRegisters(code, file);
    const operand = code.firstOperands[body.instructions[0]];
    expect(isRegister(allocation.locations[operand])).toBe(true);
    allocation.locations[operand] = (allocation.locations[operand] + 1) % 5;
    expect(() => checkAllocation(code, file, allocation)).toThrow('may not hold it');
  });

  it('notices missing spill code', () => {
    const { code } = loopFunction({ hot: 5, idle: 6 });
    const allocation = { ...allocateRegisters(code, file), movesOn: new Map(), movesBefore: new Map() };
    expect(() => checkAllocation(code, file, allocation)).toThrow('may not hold it');
  });
});

describe('block layout', () => {
  it('moves an unlikely block out of its loop', () => {
    const { code, body, rare } = loopFunction({ hot: 1, idle: 0 });
    expect(code.blocks.at(-1)).toBe(rare);
    expect(body.frequency).toBeGreaterThan(4);
  });
});
