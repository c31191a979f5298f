// Files that tell CMake and Meson how to build for a target, and how to run what they build.
import type { Target } from '@callframe/driver';
import { Argument, Command } from 'commander';
import { chooseTarget } from '../choose-targets.ts';
import { writeOutput } from '../outputs.ts';
import { commandWords, portableSpecifier, runnerWords } from '../running/launcher.ts';

interface Flags {
  readonly target: string;
  readonly output: string;
  readonly emulate?: boolean;
  readonly launcher?: boolean;
}

/** Each tool is the words that start it. */
interface Toolchain {
  readonly name: string;
  readonly isLinux: boolean;
  /** Whether the library has POSIX's files. */
  readonly isUnix: boolean;
  readonly processor: string;
  readonly programEnding: string;
  readonly cc: readonly string[];
  readonly ar: readonly string[];
  /** The program and its arguments follow. */
  readonly runner: readonly string[];
}

const PROCESSORS = new Map([
  ['x86-64', 'x86_64'],
  ['x86-32', 'x86'],
  ['wasm', 'wasm32'],
]);

export function toolchainCommand(): Command {
  return new Command('toolchain')
    .description("write a target's toolchain file for CMake, or its cross file for Meson")
    .addArgument(new Argument('<build-system>').choices(['cmake', 'meson']))
    .option('-t, --target <target>', 'a name, a package or a path', 'x86-64')
    .option('-o, --output <path>', "where to write it; '-' is standard output", '-')
    .option('--emulate', "run tests in the target's emulator, even if the real machine is there")
    .option('--launcher', 'make programs that run themselves, for tests that start them by path')
    .action(async (system: string, flags: Flags) => {
      const toolchain = toolchainFor(await chooseTarget(flags.target), flags);
      writeOutput(flags.output, `${(system === 'cmake' ? forCmake : forMeson)(toolchain).join('\n')}\n`);
    });
}

function toolchainFor(target: Target, flags: Flags): Toolchain {
  const { name, layout, outputs, macros = {} } = target.backend;
  const launcher = flags.launcher ? [flags.emulate ? '--launcher=emulate' : '--launcher'] : [];
  return {
    name,
    isLinux: '__linux__' in macros,
    isUnix: target.library !== undefined && layout.unitBits === 8,
    processor: PROCESSORS.get(name) ?? name,
    programEnding: flags.launcher ? '' : outputs.exe,
    cc: [...commandWords('cc.js'), `--target=${portableSpecifier(flags.target)}`, ...launcher],
    ar: commandWords('ar.js'),
    runner: runnerWords(target, flags.target, flags.emulate),
  };
}

function forCmake({ name, isLinux, isUnix, processor, programEnding, cc, ar, runner }: Toolchain): string[] {
  const quote = (word: string): string => `"${word.replace(/[\\"$]/g, '\\$&')}"`;
  const set = (variable: string, ...words: string[]): string => `set(CMAKE_${variable} ${words.map(quote).join(' ')})`;
  const archiver = ar.map((word) => `"${word}"`).join(' ');
  return [
    `# Builds for ${name} with Callframe: cmake --toolchain THIS-FILE`,
    set('SYSTEM_NAME', isLinux ? 'Linux' : 'Generic'),
    set('SYSTEM_PROCESSOR', processor),
    'if(NOT CMAKE_C_COMPILER_LOADED)',
    `  ${set('C_COMPILER', ...cc)}`,
    'endif()',
    set('C_ARCHIVE_CREATE', `${archiver} qc <TARGET> <OBJECTS>`),
    set('C_ARCHIVE_APPEND', `${archiver} q <TARGET> <OBJECTS>`),
    set('C_ARCHIVE_FINISH', ''),
    set('EXECUTABLE_SUFFIX_C', programEnding),
    set('CROSSCOMPILING_EMULATOR', ...runner),
    '# CMake reads this file again after its own description of the system, which these lines correct.',
    `set(CMAKE_USER_MAKE_RULES_OVERRIDE_C "\${CMAKE_CURRENT_LIST_FILE}")`,
    'set_property(GLOBAL PROPERTY TARGET_SUPPORTS_SHARED_LIBS FALSE)',
    ...(isUnix ? ['set(UNIX 1)'] : []),
    "# The host's own libraries and headers are for another C library. Name others in CMAKE_PREFIX_PATH.",
    set('FIND_USE_CMAKE_SYSTEM_PATH', 'OFF'),
  ];
}

function forMeson({ name, isLinux, processor, cc, ar, runner }: Toolchain): string[] {
  const list = (words: readonly string[]): string => `[${words.map((word) => `'${word}'`).join(', ')}]`;
  return [
    `# Builds for ${name} with Callframe: meson setup --cross-file THIS-FILE`,
    '[binaries]',
    `c = ${list(cc)}`,
    `ar = ${list(ar)}`,
    `exe_wrapper = ${list(runner)}`,
    '[properties]',
    'needs_exe_wrapper = true',
    '[built-in options]',
    "default_library = 'static'",
    '[host_machine]',
    `system = '${isLinux ? 'linux' : 'none'}'`,
    `cpu_family = '${processor}'`,
    `cpu = '${processor}'`,
    "endian = 'little'",
  ];
}
