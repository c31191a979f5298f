import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { instructionOps, interpret, opInfo, parseModule } from '@callframe/ir';
import { expect, it } from 'vitest';

const path = fileURLToPath(new URL('../../../docs/ir.md', import.meta.url));
const page = readFileSync(path, 'utf8');

it('lists every operation as the table has it', async () => {
  const rule = (name) => ({ none: '', any: 'varies' })[name] ?? name.replaceAll('-', ' ');
  const rows = instructionOps().map((op) => {
    const { name, operands, result, summary } = opInfo(op);
    return `| \`${name}\` | ${operands?.map(rule).join(', ') ?? 'vary'} | ${rule(result)} | ${summary} |\n`;
  });
  const table = `| Operation | Operands | Result | Meaning |\n|---|---|---|---|\n${rows.join('')}`;
  await expect(page.replace(/(-->\n)[^#]*/, `$1\n${table}\n`)).toMatchFileSnapshot(path);
});

it('has an example that works', () => {
  const module = parseModule(page.match(/```ir\n([^`]*)```/)[1]);
  expect(interpret(module, 'factorial', [20n])).toEqual({ kind: 'return', value: 2432902008176640000n });
});
