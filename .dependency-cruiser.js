// The import rules of docs/architecture.md.
import { readdirSync } from 'node:fs';

/** The parts of `ir` that say nothing of the IR, and that any package may use. */
const common = ['ir/src/diagnostics', 'ir/src/graph'];
const registerKit = ['ir', 'codegen', 'object', 'elf'];
const x86Backend = [...registerKit, 'isa-x86', 'codegen-x86'];
const emulatorKit = ['machine', 'isa-wasm', 'object', 'elf', 'emulator-core'];
const x86Emulator = [...emulatorKit, 'isa-x86', 'emulator-x86-core'];

/** What each package may import beside itself and `common`. */
const MAY_IMPORT = {
  ir: [],
  libc: [],
  optimizer: ['ir'],
  'frontend-c': ['ir'],
  'frontend-jack': ['ir', 'isa-hack'],
  object: ['ir'],
  elf: ['object'],
  'isa-x86': ['object', 'elf'],
  'isa-aarch64': ['object', 'elf'],
  'isa-jvm': [],
  'isa-hack': ['ir'],
  'isa-wasm': [],
  codegen: registerKit,
  'stack-machine': ['ir'],
  'codegen-x86': x86Backend,
  'backend-x86-64': x86Backend,
  'backend-x86-32': x86Backend,
  'backend-aarch64': [...registerKit, 'isa-aarch64', 'emulator-aarch64', 'driver', 'libc'],
  'backend-jvm': ['ir', 'stack-machine', 'isa-jvm'],
  'backend-hack': ['ir', 'isa-hack'],
  'backend-wasm': ['ir', 'stack-machine', 'isa-wasm', 'driver', 'libc', 'machine'],
  jit: ['ir', 'driver', 'frontend-c', 'backend-wasm'],
  machine: ['ir'],
  'emulator-core': emulatorKit,
  'emulator-x86-core': x86Emulator,
  'emulator-x86-64': x86Emulator,
  'emulator-x86-32': x86Emulator,
  'emulator-aarch64': [...emulatorKit, 'isa-aarch64'],
  'emulator-jvm': ['machine', 'isa-jvm'],
  'emulator-hack': ['machine', 'isa-hack', 'isa-wasm'],
  frames: ['ir', 'machine', 'object'],
  driver: ['ir', 'object/src/archive', 'optimizer', 'machine'],
  conformance: ['ir', 'machine', 'driver', 'frontend-c', 'frontend-jack', 'libc'],
  targets: ['[^/]+'],
};

const layering = readdirSync('packages').map((name) => ({
  name: `imports-of-${name}`,
  severity: 'error',
  from: { path: `^packages/${name}/` },
  to: {
    path: '^(packages|apps)/',
    pathNot: `^packages/(${[name, ...common, ...(MAY_IMPORT[name] ?? [])].join('|')})/`,
  },
}));

export default {
  forbidden: [
    ...layering,
    {
      name: 'circle',
      comment: "Files may name each other's types, as a block and its function do, but may not load each other.",
      severity: 'error',
      // These folders follow C's grammar, whose rules refer to each other.
      from: { pathNot: '^packages/frontend-c/src/(preprocess|parse|check|lower)/' },
      to: { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } },
    },
    {
      name: 'circle-of-types',
      comment: 'In these packages not even types go round, so each file can be read after those that it imports.',
      severity: 'error',
      from: {
        path: '^packages/(codegen-x86|driver|emulator-jvm)/',
        pathNot: '^packages/emulator-jvm/src/(heap|classes|interpreter)/',
      },
      to: { circular: true },
    },
    {
      name: 'reaches-into-another-package',
      severity: 'error',
      from: { path: '^(packages|apps)/([^/]+)/' },
      to: { pathNot: '^$1/$2/', dependencyTypes: ['local'] },
    },
    { name: 'unresolved', severity: 'error', from: {}, to: { couldNotResolve: true } },
    {
      name: 'not-a-dependency',
      severity: 'error',
      from: { path: '^packages/' },
      to: { dependencyTypes: ['npm-no-pkg', 'npm-unknown', 'npm-dev'] },
    },
  ],
  options: {
    doNotFollow: { path: 'node_modules|\\.generated\\.ts$' },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: {
      exportsFields: ['exports'],
      conditionNames: ['@callframe/source', 'import', 'default'],
    },
  },
};
