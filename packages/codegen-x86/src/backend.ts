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
  readSettings,
  type SettingDeclarations,
  type Signature,
} from '@callframe/ir';
import { ListingStream, ObjectStream } from '@callframe/isa-x86';
import { Architecture, type X86Description } from './architecture.ts';
import { capabilitiesOf } from './capabilities.ts';
import type { Convention } from './conventions/convention.ts';
import { describePlan } from './conventions/locate.ts';
import { archiveObjects, finishBinary, linkFiles } from './linking.ts';
import { compileModule } from './program/compile-module.ts';
import { Unit } from './program/unit.ts';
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
    this.capabilities = capabilitiesOf(this.architecture.word);
  }

  /** The description of one of its conventions, as a starting point for another. */
  convention(name: string): Convention | undefined {
    return this.description.conventions.find((convention) => convention.name === name);
  }

  /** A backend that also has these conventions. Throws a `RangeError` for one that cannot work. */
  withConventions(...conventions: readonly Convention[]): X86Backend {
    const extended = new X86Backend({
      ...this.description,
      conventions: [...this.description.conventions, ...conventions],
    });
    for (const { name } of conventions) {
      if (extended.conventions.indexOf(name) !== extended.conventions.lastIndexOf(name)) {
        throw new RangeError(`there is already a convention called '${name}'`);
      }
      extended.locate({ parameters: [], convention: name });
    }
    return extended;
  }

  locate(signature: Signature): CallLocations {
    return describePlan(this.architecture.plan(signature), this.architecture.word);
  }

  /** Asking the artifact for its `frames` goes over the module once more, so it must not have been changed. */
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
    const bytes = emit === 'asm' ? this.listing(module, options) : this.binary(module, options);
    const describe = (): FrameDescription[] => this.describeFrames(module, options);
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

  private listing(module: Module, options: CompileOptions): Uint8Array {
    const { syntax } = readSettings(this.name, SETTINGS, options.settings);
    const stream = new ListingStream(this.architecture.mode, syntax);
    compileModule(new Unit(this.architecture, module, options, stream));
    return new TextEncoder().encode(stream.finish());
  }

  private binary(module: Module, options: CompileOptions): Uint8Array {
    const stream = new ObjectStream(this.architecture.mode);
    compileModule(new Unit(this.architecture, module, options, stream));
    return finishBinary(module.name, stream, options);
  }

  /** Few callers want these, and noting every line would slow all the others. */
  private describeFrames(module: Module, options: CompileOptions): FrameDescription[] {
    const stream = new ObjectStream(this.architecture.mode);
    const drafts = compileModule(new Unit(this.architecture, module, options, stream, true));
    stream.finish();
    return drafts.map(({ name, slots, result, body, lines }) => {
      const start = stream.offsetOf(name);
      const placed = lines.map(({ label, position }) => ({ offset: stream.offsetOf(label) - start, position }));
      return {
        function: name,
        symbol: name,
        slots,
        variadic: module.signatureOf(name)?.variadicFrom !== undefined,
        result,
        bodyOffset: stream.offsetOf(body) - start,
        lines: placed.filter(({ offset }, index) => offset !== placed[index + 1]?.offset),
      };
    });
  }
}
