import { generateModule, locate, type Register } from '@callframe/codegen';
import {
  type Artifact,
  type Backend,
  type CallLocations,
  type Capabilities,
  type CompileOptions,
  type ConfiguredBackend,
  compileError,
  type DataLayout,
  type FrameDescription,
  legalize,
  type Module,
  type NamedFile,
  readSettings,
  type SettingDeclarations,
  type Settings,
  type Signature,
} from '@callframe/ir';
import { ListingStream, ObjectStream } from '@callframe/isa-x86';
import { Architecture, type X86Description } from './architecture.ts';
import { capabilitiesOf } from './capabilities.ts';
import { nameOf, X87_TOP } from './code/registers.ts';
import type { Convention } from './conventions/convention.ts';
import { BASELINE, chooseExtensions, type Extensions, macrosOf } from './extensions.ts';
import { archiveObjects, finishBinary, linkFiles } from './linking.ts';
import { generatorFor } from './program/generator.ts';
import { X86Unit } from './program/unit.ts';
import { SETTINGS } from './settings.ts';

/** The machine as it is with some set of extensions. */
interface Variant extends ConfiguredBackend {
  readonly architecture: Architecture;
}

/** A backend for 32-bit or 64-bit x86 Linux. */
export class X86Backend implements Backend {
  readonly name: string;
  readonly layout: DataLayout;
  readonly capabilities: Capabilities;
  readonly conventions: readonly string[];
  readonly macros: Readonly<Record<string, string>>;
  readonly outputs: Readonly<Record<string, string>> = { exe: '', obj: '.o', asm: '.s' };
  readonly inputs: readonly string[] = ['.o', '.a', '.s', '.asm'];
  readonly settings: SettingDeclarations = SETTINGS;
  private readonly description: X86Description;
  private readonly architecture: Architecture;
  private readonly variants = new Map<string, Variant>();

  constructor(description: X86Description) {
    this.description = description;
    this.architecture = new Architecture(description, BASELINE);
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

  configure(settings: Settings | undefined): ConfiguredBackend {
    return this.variantFor(settings);
  }

  locate(signature: Signature): CallLocations {
    const { word, stackPointer } = this.architecture;
    // Listings spell the top of the x87 stack with parentheses.
    const spell = (register: Register): string => (register === X87_TOP ? 'st(0)' : nameOf(register, word));
    return locate({ word, stackPointer, nameOf: spell }, this.architecture.plan(signature));
  }

  compile(module: Module, options: CompileOptions = {}): Artifact {
    const { emit = 'exe' } = options;
    if (!Object.hasOwn(this.outputs, emit)) {
      throw compileError(
        'unknown-output',
        `${this.name} cannot emit '${emit}'; it emits ${Object.keys(this.outputs).join(', ')}`,
      );
    }
    const variant = this.variantFor(options.settings);
    legalize(module, variant);
    const name = module.name.replace(/^.*[\\/]|\.[^./\\]*$/g, '') + this.outputs[emit];
    const unit = new X86Unit(variant.architecture, module, options);
    const { mode } = this.architecture;
    const stream = emit === 'asm' ? new ListingStream(mode, unit.settings.syntax) : new ObjectStream(mode);
    const describe = generateModule(generatorFor(unit), stream);
    const bytes =
      stream instanceof ListingStream
        ? new TextEncoder().encode(stream.finish())
        : finishBinary(module.name, stream, options);
    let frames: FrameDescription[] | undefined;
    return {
      kind: emit,
      files: [{ name, bytes }],
      get frames() {
        frames ??= describe();
        return frames;
      },
    };
  }

  /** With `emit: 'obj'`, it assembles its one input instead. */
  link(inputs: readonly NamedFile[], options: CompileOptions = {}): Artifact {
    return linkFiles(inputs, this.architecture.mode, options);
  }

  archive(objects: readonly NamedFile[]): Uint8Array {
    return archiveObjects(objects);
  }

  private variantFor(settings: Settings | undefined): Variant {
    const { march, extension } = readSettings(this.name, SETTINGS, settings);
    return this.variantWith(chooseExtensions(march ?? BASELINE, extension));
  }

  private variantWith(extensions: Extensions): Variant {
    const { layout, variants } = this;
    if (extensions.size === BASELINE.size)
      return { layout, architecture: this.architecture, capabilities: this.capabilities, macros: this.macros };
    const key = [...extensions].join();
    let variant = variants.get(key);
    if (!variant) {
      const architecture = new Architecture(this.description, extensions);
      const macros = { ...this.macros, ...macrosOf(extensions) };
      variant = { layout, architecture, capabilities: capabilitiesOf(architecture), macros };
      variants.set(key, variant);
    }
    return variant;
  }
}
