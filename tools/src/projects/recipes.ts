// How each project is built and tested: by its own build system, with the commands that its users type.

export interface Recipe {
  /** The name of Debian's source package. */
  readonly name: string;
  readonly targets: readonly string[];
  /**
   * Shell commands, run in a copy of the source. They find the tools in $CC, $AR and $RANLIB, the toolchain files in
   * $CMAKE_TOOLCHAIN_FILE and $CROSS_FILE, the command that runs a program in $RUN, and earlier projects in $PREFIX.
   */
  readonly steps: Readonly<Partial<Record<'configure' | 'build' | 'test' | 'install', string>>>;
}

const NATIVE = ['x86-64', 'x86-32'];
const EVERY = [...NATIVE, 'jvm', 'wasm'];

function autoconf(options = '', test = 'make check'): Recipe['steps'] {
  return { configure: `./configure --disable-dependency-tracking ${options}`, build: 'make', test };
}

function cmake(source: string, options = ''): Recipe['steps'] {
  return {
    configure: `cmake -S ${source} -B out -DCMAKE_BUILD_TYPE=Release -DBUILD_SHARED_LIBS=OFF ${options}`,
    build: 'cmake --build out',
    test: 'cd out && ctest --output-on-failure --no-tests=error',
  };
}

/** In an order in which each can use those before it. */
export const RECIPES: readonly Recipe[] = [
  {
    name: 'zlib',
    targets: EVERY,
    steps: {
      configure: './configure --static --prefix="$PREFIX"',
      build: 'make',
      test: 'make test QEMU_RUN="$RUN"',
      install: 'make install',
    },
  },
  { name: 'cjson', targets: EVERY, steps: cmake('.') },
  {
    name: 'expat',
    targets: EVERY,
    steps: cmake('expat', '-DEXPAT_BUILD_DOCS=OFF'),
  },
  { name: 'original-awk', targets: NATIVE, steps: { build: 'make CC="$CC" HOSTCC="$CC"' } },
  { name: 'dash', targets: NATIVE, steps: autoconf() },
  {
    name: 'jimtcl',
    targets: NATIVE,
    steps: { configure: './configure --disable-docs', build: 'make', test: 'make test' },
  },
  { name: 'gzip', targets: NATIVE, steps: autoconf() },
  { name: 'sed', targets: NATIVE, steps: autoconf() },
  { name: 'xz-utils', targets: NATIVE, steps: autoconf() },
  { name: 'libpng1.6', targets: NATIVE, steps: autoconf('CPPFLAGS="-I$PREFIX/include" LDFLAGS="-L$PREFIX/lib"') },
];
