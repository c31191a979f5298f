import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { FunctionBuilder, Module, Op, printModule, signatureOf, Type } from '@callframe/ir';
import { expect, it } from 'vitest';
import { describeWith, execute, inRepository, scratchDirectory } from '#support';

const { I8, I32, CInt } = Type;
const cwd = scratchDirectory();
const callframe = (...words) => execute(process.execPath, [inRepository('apps/cli/dist/cli.js'), ...words], { cwd });

/** A function of a made-up language, in which an inner `count` hides the parameter on lines 4 and 5. */
function writeModule() {
  const module = new Module('walk.lang');
  const flag = { kind: 'basic', name: 'Flag', type: I8, encoding: 'boolean' };
  const node = { kind: 'record', name: 'Node', fields: [{ name: 'seen', type: flag }] };
  node.fields.push({ name: 'next', type: { kind: 'pointer', of: node } });
  const walk = new FunctionBuilder(module, 'walk', signatureOf([I32], I32));
  const onLine = (line) => Object.assign(walk, { position: { file: 'walk.lang', line, column: 1 } });
  walk.fn.origin = onLine(1).position;
  const count = walk.variable(walk.parameters[0], 'count');
  const head = onLine(2).local('head', node);
  walk.store(head, walk.constant(I8, 1));
  walk.store(walk.element(Type.Ptr, head, 1n), head);
  onLine(4).scope(() => {
    const inner = walk.variable(walk.constant(I32, -1), 'count', {
      kind: 'basic',
      name: 'Natural',
      type: I32,
      encoding: 'unsigned',
    });
    count.set(onLine(5).binary(Op.Add, count.get(), inner.get()));
  });
  onLine(7).return(count.get());
  walk.finish();
  const main = new FunctionBuilder(module, 'main', signatureOf([], CInt));
  main.return(main.resize(main.call('walk', [main.constant(I32, 42)]), CInt, 'sign'));
  main.finish();
  writeFileSync(join(cwd, 'walk.ir'), printModule(module));
}

writeModule();

it.each(['x86-64', 'jvm', 'hack'])("draws a language's variables on %s", (target) => {
  const { stdout, stderr } = callframe('frames', 'walk.ir', '--at', 'walk', '-t', target);
  expect(stdout, stderr).toMatch(/local count +(-1|4294967295)/);
  expect(stdout).toMatch(/local head(, off the stack)? +\{seen: true, next: /);
});

describeWith(['gdb', 'x86-linux'], "a language's variables", () => {
  it('have their names, types and scopes in gdb', () => {
    expect(callframe('build', 'walk.ir', '-O0', '-g', '-o', 'walk').stderr).toBe('');
    const commands = [
      'break walk.lang:5',
      'break walk.lang:7',
      'run',
      'print count',
      'print head.next->next->seen',
      'whatis head',
      'continue',
      'print count',
    ];
    const { stdout } = execute('gdb', ['-batch', '-nx', ...commands.flatMap((each) => ['-ex', each]), './walk'], {
      cwd,
    });
    expect(stdout.match(/^(\$\d|type) = .*/gm)).toEqual([
      '$1 = 4294967295',
      '$2 = true',
      'type = struct Node',
      '$3 = 41',
    ]);
  });
});
