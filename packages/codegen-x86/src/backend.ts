import { generateModule, locate, type Register } from '@callframe/codegen';
import {
  type Artifact,
  type Backend,
  type CallLocations,
  type Capabilities,
  type CompileOptions,
  compileError,
  type DataLayout,
  type FrameDescription,
  legalize,
  type Module,
  type NamedFile,
  type SettingDeclarations,
  type Signature,
} from '@callframe/ir';
import { ListingStream, ObjectStream } from '@callframe/isa-x86';
import { Architecture, type X86Description } from './architecture.ts';
import { capabilitiesOf } from './capabilities.ts';
import { nameOf, X87_TOP } from './code/registers.ts';
import type { Convention } from './conventions/convention.ts';
import { archiveObjects, finishBinary, linkFiles } from './linking.ts';
import { generatorFor } from './program/generator.ts';
import { X86Unit } from './program/unit.ts';
import { SETTINGS } from './settings.ts';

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

  constructor(description: X86Description) {
    this.description = description;
    this.architecture = new Architecture(description);
    this.name = description.name;
    this.layout = description.layout;
    this.macros = description.macros;
    this.conventions = description.conventions.map(({ name }) => name);
    this.capabilities = capabilitiesOf(this.architecture);
  }

  /** The description of one of its conventions, as a starting point for another. */
  convention(name: string): Convention | undefined {
    return this.description.conventions.find((convention) => convention.name === name);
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
    legalize(module, this);
    const name = module.name.replace(/^.*[\\/]|\.[^./\\]*$/g, '') + this.outputs[emit];
    const unit = new X86Unit(this.architecture, module, options);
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
}
