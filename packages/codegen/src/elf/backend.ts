import { writeArchive } from '@callframe/elf';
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
  type LinkFile,
  legalize,
  type Module,
  type NamedFile,
  readSettings,
  type SettingDeclarations,
  type Settings,
  type Signature,
} from '@callframe/ir';
import { type Stream, TextStream } from '@callframe/object';
import { type CodeGenerator, generateModule } from '../module/generate.ts';
import type { Selection } from '../select/selection.ts';
import { Linker } from './linker.ts';
import type { LINK_SETTINGS } from './settings.ts';
import type { Toolchain } from './toolchain.ts';

/** A backend that makes listings, ELF objects, archives and static programs. `Out` is a stream for its instructions. */
export abstract class ElfBackend<S extends Selection, Out extends Stream> implements Backend {
  abstract readonly name: string;
  abstract readonly layout: DataLayout;
  abstract readonly capabilities: Capabilities;
  abstract readonly conventions: readonly string[];
  abstract readonly macros: Readonly<Record<string, string>>;
  abstract readonly settings: SettingDeclarations;
  readonly outputs: Readonly<Record<string, string>> = { exe: '', obj: '.o', asm: '.s' };
  readonly inputs: readonly string[] = ['.o', '.a', '.s', '.asm'];
  protected abstract readonly toolchain: Toolchain<Out>;

  abstract locate(signature: Signature): CallLocations;
  /** The target's part in compiling a legalised module. */
  protected abstract generatorFor(module: Module, options: CompileOptions): CodeGenerator<S, Out>;
  protected abstract createListingStream(options: CompileOptions): Out & TextStream;

  /** A backend whose settings change its capabilities or macros overrides this. */
  configure(_settings: Settings | undefined): ConfiguredBackend {
    return this;
  }

  compile(module: Module, options: CompileOptions = {}): Artifact {
    const { emit = 'exe' } = options;
    if (!Object.hasOwn(this.outputs, emit)) {
      const known = Object.keys(this.outputs).join(', ');
      throw compileError('unknown-output', `${this.name} cannot emit '${emit}'; it emits ${known}`);
    }
    legalize(module, this.configure(options.settings));
    const name = module.name.replace(/^.*[\\/]|\.[^./\\]*$/g, '') + this.outputs[emit];
    const generator = this.generatorFor(module, options);
    const stream = emit === 'asm' ? this.createListingStream(options) : this.toolchain.createObjectStream();
    const describe = generateModule<S, Out>(generator, stream);
    const bytes =
      stream instanceof TextStream
        ? new TextEncoder().encode(stream.finish())
        : this.linkerFor(options).finish(module.name, stream);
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
  link(inputs: readonly LinkFile[], options: CompileOptions = {}): Artifact {
    return this.linkerFor(options).linkFiles(inputs);
  }

  archive(objects: readonly NamedFile[]): Uint8Array {
    return writeArchive(objects);
  }

  private linkerFor(options: CompileOptions): Linker {
    const settings = readSettings(this.name, this.settings as typeof LINK_SETTINGS, options.settings);
    return new Linker(this.toolchain, options, settings);
  }
}
