import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadJvm } from '@callframe/emulator-jvm';
import { writeJar } from '@callframe/isa-jvm';
import { MemoryHost } from '@callframe/machine';
import { beforeAll, expect, it } from 'vitest';
import { callframe, describeWith, execute, inRepository, scratchDirectory } from '#support';
import { java } from './java.ts';
import { javac, PROGRAMS, programSources } from './javac.ts';

const directory = scratchDirectory();

describeWith(['java', 'javac'], "javac's classes in the emulator", () => {
  let compiled;
  beforeAll(() => {
    compiled = javac(directory, programSources);
  });
  const start = (mainClass, options, { classes } = compiled) => {
    const host = new MemoryHost();
    return {
      host,
      machine: loadJvm(writeJar({ mainClass, classes }), { host, arguments: [mainClass, 'first'], ...options }),
    };
  };

  it.each(PROGRAMS)('%s does what it does under java, in the same steps however it is run', (name) => {
    const { status, stdout } = java(['-Dfile.encoding=UTF-8', '-cp', compiled.folder, name, 'first']);
    const steps = [[Number.POSITIVE_INFINITY], [0], [2], [0, 997]].map(([translateAfter, budget]) => {
      const { host, machine } = start(name, { translateAfter });
      let stop = machine.run(budget);
      while (stop.kind === 'budget') stop = machine.run(budget);
      expect({ ...stop, stdout: host.text() }).toEqual({ kind: 'exit', status, stdout });
      return machine.steps;
    });
    expect(new Set(steps).size).toBe(1);
  });

  it('finds the classes beside the main one', () => {
    const { stdout, stderr } = callframe(['run', join(compiled.folder, 'Objects.class'), '--', 'first']);
    const { host, machine } = start('Objects');
    machine.run();
    expect({ stdout, stderr }).toEqual({ stdout: host.text(), stderr: '' });
  });

  it('goes back to a snapshot', () => {
    const { host, machine } = start('Objects', { translateAfter: 1 });
    machine.run(3000);
    const [snapshot, printed] = [machine.snapshot(), host.text().length];
    machine.run();
    const whole = host.text();
    machine.restore(snapshot);
    machine.run();
    expect(host.text()).toBe(whole + whole.slice(printed));
  });

  it('names what its class library lacks', () => {
    const source = join(directory, 'Lacking.java');
    writeFileSync(source, 'class Lacking { public static void main(String[] words) { new java.util.BitSet(); } }');
    expect(start('Lacking', {}, javac(directory, [source])).machine.run().fault).toMatchObject({
      kind: 'unsupported',
      message: expect.stringContaining('java.util.BitSet'),
    });
  });
});

it('has its Java classes compiled from their present sources', () => {
  expect(execute(process.execPath, [inRepository('packages/emulator-jvm/library/compile.js'), '--check']).stderr).toBe(
    '',
  );
});

it('names the column of each call in a backtrace', () => {
  const source = join(directory, 'columns.c');
  writeFileSync(source, 'int f(int x) { return 20 / x; }\nint main(void) { return f(1) + f(0); }\n');
  expect(callframe(['run', '-O0', '-t', 'jvm', source]).stderr).toMatch(/at f \(.*:1:26\)\n\s*at main \(.*:2:32\)/);
});

it('explains why it rejects a method', () => {
  const source = join(directory, 'Wrong.j');
  writeFileSync(
    source,
    `.class public Wrong\n.super java/lang/Object
    .method static f()I\n.limit stack 1\n.limit locals 0\nfconst_1\nfreturn\n.end method
    .method public static main([Ljava/lang/String;)V\n.limit locals 1\nreturn\n.end method\n`,
  );
  const { status, stderr } = callframe(['run', source]);
  expect(stderr).toMatch(/Wrong\.f\(\)I, offset 1 \(freturn\): .*(int.*float|float.*int)/);
  expect(status).toBe(1);
});
