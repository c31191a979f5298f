// Checks the rules of docs/architecture.md: what each package may import, and that shared code names no target.
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';

const diagnostics = 'ir/diagnostics';
const x86Kit = ['ir', 'codegen', 'object', 'isa-x86', 'elf'];
const x86Machine = [diagnostics, 'machine', 'isa-x86', 'isa-wasm', 'elf'];

/** A name allows its subpaths too. `*` allows every package. */
const ALLOWED = {
  ir: [],
  libc: [],
  optimizer: ['ir'],
  'frontend-c': ['ir'],
  'frontend-jack': ['ir', 'isa-hack'],
  'isa-x86': [diagnostics, 'object', 'elf'],
  'isa-jvm': [diagnostics],
  'isa-hack': [diagnostics],
  'isa-wasm': [diagnostics],
  object: ['ir'],
  elf: [diagnostics, 'object'],
  codegen: ['ir', 'object'],
  'codegen-x86': x86Kit,
  'backend-x86-64': [...x86Kit, 'codegen-x86'],
  'backend-x86-32': [...x86Kit, 'codegen-x86'],
  'backend-jvm': ['ir', 'codegen', 'isa-jvm'],
  'backend-hack': ['ir', 'codegen', 'isa-hack'],
  'backend-wasm': ['ir', 'codegen', 'isa-wasm', 'driver', 'libc', 'machine'],
  machine: ['ir'],
  'emulator-x86-core': x86Machine,
  'emulator-x86-64': [...x86Machine, 'emulator-x86-core'],
  'emulator-x86-32': [...x86Machine, 'emulator-x86-core'],
  'emulator-jvm': ['machine', 'isa-jvm', 'isa-wasm', diagnostics],
  'emulator-hack': ['machine', 'isa-hack', 'isa-wasm', diagnostics],
  frames: ['ir', 'machine'],
  driver: ['ir', 'optimizer', 'machine'],
  conformance: ['ir', 'machine', 'driver', 'frontend-c', 'frontend-jack', 'libc'],
  targets: ['*'],
};

/** These work for any target, so no string in them may be a target's name. */
const NEUTRAL = ['ir', 'optimizer', 'frontend-c', 'codegen', 'machine', 'frames', 'driver', 'conformance'];
const TARGET_NAME = /'(x86-64|x86-32|jvm|hack)'/;

function* breaches(name) {
  const root = join('packages', name);
  const allowed = ALLOWED[name];
  if (!allowed) return yield `${root} has no entry in scripts/check-imports.js`;
  const { dependencies = {} } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
  for (const file of readdirSync(join(root, 'src'), { recursive: true })) {
    if (!file.endsWith('.ts') || file.endsWith('.generated.ts')) continue;
    const path = join(root, 'src', file);
    const text = readFileSync(path, 'utf8');
    if (NEUTRAL.includes(name) && TARGET_NAME.test(text)) yield `${path} names a target`;
    for (const [, specifier] of text.matchAll(/(?:^(?:import|export|\}).* from |(?<![.\w])import\()'([^']+)'/gm)) {
      if (specifier.startsWith('.')) {
        if (relative(root, join(dirname(path), specifier)).startsWith('..')) yield `${path} reaches out of its package`;
      } else if (!specifier.startsWith('node:')) {
        const [dependency] = specifier.match(/^(@[^/]+\/)?[^/]+/);
        if (!(dependency in dependencies)) yield `${path} imports ${dependency}, which package.json does not list`;
        const isAllowed = (other) => other === '*' || `${specifier}/`.startsWith(`@callframe/${other}/`);
        if (specifier.startsWith('@callframe/') && !allowed.some(isAllowed))
          yield `${path} may not import ${specifier}`;
      }
    }
  }
}

const found = readdirSync('packages').flatMap((name) => [...breaches(name)]);
for (const breach of found) console.error(breach);
process.exitCode = found.length > 0 ? 1 : 0;
