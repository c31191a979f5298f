import { type CodeGenerator, locate, type Register } from '@callframe/codegen';
import { ElfBackend, type Toolchain } from '@callframe/codegen/elf';
import type { TargetExtensions } from '@callframe/ir';
import {
  type CallLocations,
  type Capabilities,
  type CompileOptions,
  type ConfiguredBackend,
  type DataLayout,
  type Module,
  readSettings,
  type SettingDeclarations,
  type Settings,
  type Signature,
} from '@callframe/ir';
import { type CodeStream, ListingStream } from '@callframe/isa-x86';
import { Architecture, type X86Description } from './architecture.ts';
import { capabilitiesOf } from './capabilities.ts';
import { nameOf, X87_TOP } from './code/registers.ts';
import type { Convention } from './conventions/convention.ts';
import { BASELINE, chooseExtensions, type Extensions, macrosOf } from './extensions.ts';
import { generatorFor } from './program/generator.ts';
import { X86Unit } from './program/unit.ts';
import type { Selector } from './select/selector.ts';
import { SETTINGS } from './settings.ts';
import { targetReader } from './target-options.ts';
import { toolchainFor } from './toolchain.ts';

/** The machine as it is with some set of extensions. */
interface Variant extends ConfiguredBackend {
  readonly architecture: Architecture;
}

/** A backend for 32-bit or 64-bit x86 Linux. */
export class X86Backend extends ElfBackend<Selector, CodeStream> {
  readonly name: string;
  readonly layout: DataLayout;
  readonly capabilities: Capabilities;
  readonly conventions: readonly string[];
  readonly macros: Readonly<Record<string, string>>;
  readonly extensionsFor: (options: string) => TargetExtensions = targetReader(BASELINE);
  readonly settings: SettingDeclarations = SETTINGS;
  protected readonly toolchain: Toolchain<CodeStream>;
  private readonly description: X86Description;
  private readonly architecture: Architecture;
  private readonly variants = new Map<string, Variant>();

  constructor(description: X86Description) {
    super();
    this.description = description;
    this.architecture = new Architecture(description, BASELINE);
    this.toolchain = toolchainFor(this.architecture.mode);
    this.name = description.name;
    this.layout = description.layout;
    this.macros = { ...description.macros, ...macrosOf(BASELINE) };
    this.conventions = description.conventions.map(({ name }) => name);
    this.capabilities = capabilitiesOf(this.architecture);
  }

  /** The description of one of its conventions, as a starting point for another. */
  convention(name: string): Convention | undefined {
    return this.description.conventions.find((convention) => convention.name === name);
  }

  override configure(settings: Settings | undefined): ConfiguredBackend {
    return this.variantFor(settings);
  }

  locate(signature: Signature): CallLocations {
    const { word, stackPointer } = this.architecture;
    // Listings spell the top of the x87 stack with parentheses.
    const spell = (register: Register): string => (register === X87_TOP ? 'st(0)' : nameOf(register, word));
    return locate({ word, stackPointer, nameOf: spell }, this.architecture.plan(signature));
  }

  protected generatorFor(module: Module, options: CompileOptions): CodeGenerator<Selector, CodeStream> {
    return generatorFor(new X86Unit(this.variantFor(options.settings).architecture, module, options));
  }

  protected createListingStream({ settings }: CompileOptions): ListingStream {
    return new ListingStream(this.architecture.mode, readSettings(this.name, SETTINGS, settings).syntax);
  }

  private variantFor(settings: Settings | undefined): Variant {
    const { march, extension } = readSettings(this.name, SETTINGS, settings);
    return this.variantWith(chooseExtensions(march ?? BASELINE, extension));
  }

  private variantWith(extensions: Extensions): Variant {
    const { layout, variants, extensionsFor } = this;
    if (extensions.size === BASELINE.size)
      return {
        layout,
        architecture: this.architecture,
        capabilities: this.capabilities,
        macros: this.macros,
        extensionsFor,
      };
    const key = [...extensions].join();
    let variant = variants.get(key);
    if (!variant) {
      const architecture = new Architecture(this.description, extensions);
      const macros = { ...this.macros, ...macrosOf(extensions) };
      variant = {
        layout,
        architecture,
        capabilities: capabilitiesOf(architecture),
        macros,
        extensionsFor: targetReader(extensions),
      };
      variants.set(key, variant);
    }
    return variant;
  }
}
