import { linkVmFiles, translateVm } from '@callframe/backend-hack';
import { loadHack, loadHackVm } from '@callframe/emulator-hack';
import { parseVmFile } from '@callframe/isa-hack';
import { MemoryHost } from '@callframe/machine';
import { describe, expect, it } from 'vitest';
import { randomVmProgram } from './random-vm.ts';

const host = new MemoryHost();
const parse = (content) => [parseVmFile({ name: 'Sys.vm', content })];
const results = (machine) => [machine.readMemory(5, 8), machine.readMemory(16, 8), machine.readMemory(3000, 20)];

function onCpu(files) {
  const artifact = linkVmFiles(files);
  return loadHack(artifact.files[0].bytes, { host, symbols: artifact.symbols });
}

describe('translated VM code', () => {
  it('computes what the VM does, on random programs', () => {
    for (let seed = 1; seed <= Number(process.env.HACK_SEEDS ?? 40); seed++) {
      const files = parse(randomVmProgram(seed));
      const [vm, cpu] = [loadHackVm(files, { host }), onCpu(files)];
      expect([vm.run().kind, cpu.run().kind], `seed ${seed}`).toEqual(['exit', 'exit']);
      expect(results(cpu), `seed ${seed}`).toEqual(results(vm));
    }
  });

  it('still does when it is large enough to share repeated sequences', () => {
    const files = parse(randomVmProgram(3, 170));
    expect(translateVm(files).assembly.includes('$shared')).toBe(true);
    const [vm, cpu] = [loadHackVm(files, { host }), onCpu(files)];
    expect([vm.run().kind, cpu.run().kind]).toEqual(['exit', 'exit']);
    expect(results(cpu)).toEqual(results(vm));
  });

  it('reports a stack overflow before the heap is touched', () => {
    const machine = onCpu(parse('function Sys.init 3\npush constant 1\ncall Sys.init 1\nreturn'));
    const { fault } = machine.run();
    expect([fault.kind, fault.backtrace[0].function]).toEqual(['stack-overflow', 'Sys.init']);
    expect([...machine.readMemory(2048, 4)]).toEqual([0, 0, 0, 0]);
  });
});

describe("the VM's translation to WebAssembly", () => {
  it('keeps in step with its interpreter', () => {
    for (let seed = 1; seed <= 8; seed++) {
      const files = parse(randomVmProgram(seed).replace('label end\n', '').replace('\n', '\nlabel end\n'));
      const [fast, slow] = [loadHackVm(files, { host }), loadHackVm(files, { host, translate: false })];
      for (let slice = 0; slice < 10; slice++) {
        expect(fast.run(9973)).toEqual(slow.run(9973));
        expect(fast.registers()).toEqual(slow.registers());
        expect(fast.readMemory(0, 3100).join()).toBe(slow.readMemory(0, 3100).join());
      }
    }
  });
});
