import { type CodeGenerator, locate, relocationModelOf, Unit } from '@callframe/codegen';
import { ElfBackend, LINK_SETTINGS } from '@callframe/codegen/elf';
import {
  type Backend,
  type CallLocations,
  type CompileOptions,
  type Module,
  readSettings,
  type SettingDeclarations,
  type Signature,
} from '@callframe/ir';
import { type CodeStream, ListingStream } from '@callframe/isa-aarch64';
import { CAPABILITIES } from './capabilities.ts';
import { CONVENTION } from './convention.ts';
import { LAYOUT, MACHINE } from './machine.ts';
import { selectInstructions } from './select/rules.ts';
import type { Selector } from './select/selector.ts';
import { TOOLCHAIN } from './toolchain.ts';
import { Writer } from './write/writer.ts';

const SETTINGS = {
  pic: { kind: 'switch', hidden: true, description: 'make position-independent code' },
  'frame-pointer': { kind: 'switch', hidden: true, description: 'keep the frame pointer in optimised code' },
  march: { kind: 'choice', choices: ['armv8-a'], hidden: true, description: 'the architecture that the code needs' },
  ...LINK_SETTINGS,
} as const satisfies SettingDeclarations;

const FLAGS = [
  '__aarch64__',
  '__AARCH64EL__',
  '__ARM_64BIT_STATE',
  '__ARM_ARCH_ISA_A64',
  '__ARM_PCS_AAPCS64',
  '__ARM_FEATURE_UNALIGNED',
];
const SYSTEM_FLAGS = ['__linux__', '__linux', '__unix__', '__unix', '__ELF__'];

/** The front end's builtin does nothing, but this processor fetches stale instructions until its caches are cleared. */
const CLEAR_CACHE =
  '__extension__ ({ extern void __clear_code(void *, void *) __asm__("__clear_cache"); __clear_code(start, end); })';

class AArch64Backend extends ElfBackend<Selector, CodeStream> {
  readonly name = MACHINE.name;
  readonly layout = LAYOUT;
  readonly capabilities = CAPABILITIES;
  readonly conventions = [CONVENTION];
  readonly settings = SETTINGS;
  /** `__ARM_NEON` is left out, as it promises `<arm_neon.h>`. */
  readonly macros = {
    ...Object.fromEntries([...FLAGS, ...SYSTEM_FLAGS].map((name) => [name, '1'])),
    __ARM_ARCH: '8',
    __ARM_ARCH_PROFILE: "'A'",
    '__builtin___clear_cache(start, end)': CLEAR_CACHE,
  };
  protected readonly toolchain = TOOLCHAIN;

  locate(signature: Signature): CallLocations {
    return locate(MACHINE, MACHINE.plan(signature));
  }

  protected generatorFor(module: Module, options: CompileOptions): CodeGenerator<Selector, CodeStream> {
    const settings = readSettings(this.name, SETTINGS, options.settings);
    const unit = new Unit(MACHINE, module, options, {
      relocationModel: relocationModelOf(options, settings.pic ? 'pic' : 'pie'),
      keepsFramePointer: settings['frame-pointer'],
    });
    return {
      unit,
      select: (inputs) => selectInstructions(unit, inputs),
      createWriter: (compiled, output) => new Writer(compiled, output),
      createBinaryStream: TOOLCHAIN.createObjectStream,
    };
  }

  protected createListingStream(): ListingStream {
    return new ListingStream();
  }
}

/** The backend for AArch64 Linux. */
export const aarch64: Backend = new AArch64Backend();
