// How each project is built and tested: by its own build system, with the commands that its users type.

export interface Recipe {
  /** The name of Debian's source package. */
  readonly name: string;
  readonly targets: readonly string[];
  /**
   * Shell commands, run in a copy of the source. They find the tools in $CC, $AR and $RANLIB, the toolchain files in
   * $CMAKE_TOOLCHAIN_FILE and $CROSS_OPTION, and earlier projects in $PREFIX.
   */
  readonly steps: Readonly<Partial<Record<'configure' | 'build' | 'test' | 'install', string>>>;
}

const NATIVE = ['x86-64', 'x86-32'];
const EVERY = [...NATIVE, 'jvm', 'wasm'];

/**
 * awk's tests only print complaints, and some complain of any build. So ours must draw the same ones as gcc's, but for
 * one that depends on which end of a pipe finishes first.
 */
const AWK_TEST = `
  gcc -w awkgram.tab.c b.c main.c parse.c proctab.c tran.c lib.c run.c lex.c -lm -o oldawk
  gcc -w testdir/echo.c -o testdir/echo
  export PATH=".:$PATH" oldawk=../oldawk
  complaints() {
    (set +ex; cd testdir; Compare.t t.*; Compare.p p.? p.??*; Compare.T1; cd ../bugs-fixed; REGRESS) 2>&1 | grep -aE 'BAD|failed' | grep -av 'status on I/O error' || true
  }
  complaints >ours.txt
  mv a.out ours && cp oldawk a.out
  complaints >theirs.txt
  diff theirs.txt ours.txt`;

/** dash has no tests. It runs its own configure script instead, which must find what it finds under the system's shell. */
const DASH_TEST = `
  cp src/dash ours && make distclean
  CC=gcc ./configure && mv config.h expected.h
  CC=gcc CONFIG_SHELL="$PWD/ours" ./ours configure && cmp config.h expected.h`;

/** bc has no tests that judge themselves. */
const BC_TEST = `
  test "$(echo 'scale = 40; x = 4 * a(1); scale = 30; x / 1' | bc/bc -l)" = 3.141592653589793238462643383279
  test "$(dc/dc -e '2 100 ^ p')" = 1267650600228229401496703205376`;

const WITH_ZLIB = 'CPPFLAGS="-I$PREFIX/include" LDFLAGS="-L$PREFIX/lib"';

function meson(options: string): Recipe['steps'] {
  return {
    configure: `meson setup out --default-library=static --buildtype=release $CROSS_OPTION ${options}`,
    build: 'ninja -C out',
    test: 'meson test -C out --print-errorlogs --timeout-multiplier 10',
  };
}

function autoconf(options = '', test = 'make check MAKEINFO=true'): Recipe['steps'] {
  return { configure: `./configure --disable-dependency-tracking ${options}`, build: 'make MAKEINFO=true', test };
}

function makefile(options = ''): Recipe['steps'] {
  return { build: `make CC="$CC" ${options}`, test: `make CC="$CC" ${options} check` };
}

/** For a source that comes without its configure script, or whose patches have outdated it. */
function regenerated(steps: Recipe['steps']): Recipe['steps'] {
  return { ...steps, configure: `autoreconf --install --force && ${steps.configure}` };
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
      test: 'make test',
      install: 'make install',
    },
  },
  { name: 'cjson', targets: EVERY, steps: cmake('.') },
  {
    name: 'expat',
    targets: EVERY,
    steps: {
      // Debian's patches need XML_DTD to be 1, which the CMake files define as empty. The other test program is C++.
      ...cmake('expat', '-DEXPAT_BUILD_DOCS=OFF -DEXPAT_DTD=OFF -DCMAKE_C_FLAGS=-DXML_DTD=1'),
      build: 'cmake --build out --target runtests xmlwf',
      test: 'cd out && ctest --output-on-failure --no-tests=error -R "runtests$"',
    },
  },
  { name: 'original-awk', targets: NATIVE, steps: { build: 'make CC="$CC -O2" HOSTCC="$CC"', test: AWK_TEST } },
  { name: 'dash', targets: NATIVE, steps: autoconf('', DASH_TEST) },
  {
    name: 'jimtcl',
    targets: NATIVE,
    steps: { configure: './configure --disable-docs', build: 'make', test: 'make test' },
  },
  { name: 'gzip', targets: NATIVE, steps: autoconf() },
  { name: 'sed', targets: NATIVE, steps: autoconf() },
  { name: 'xz-utils', targets: NATIVE, steps: autoconf() },
  { name: 'libpng1.6', targets: NATIVE, steps: autoconf(WITH_ZLIB) },
  { name: 'serd', targets: NATIVE, steps: meson('-Ddocs=disabled') },
  { name: 'ed', targets: NATIVE, steps: { configure: './configure CC="$CC"', build: 'make', test: 'make check' } },
  { name: 'mawk', targets: NATIVE, steps: { configure: './configure', build: 'make', test: 'make check' } },
  { name: 'byacc', targets: NATIVE, steps: { configure: './configure', build: 'make', test: 'make check' } },
  {
    name: 'lmdb',
    targets: NATIVE,
    steps: { test: 'make -C libraries/liblmdb CC="$CC" AR="$AR" ILIBS=liblmdb.a test' },
  },
  { name: 'lz4', targets: NATIVE, steps: { build: 'make lz4', test: 'make check' } },
  { name: 'bc', targets: NATIVE, steps: regenerated(autoconf('', BC_TEST)) },
  { name: 'cmark', targets: NATIVE, steps: cmake('.', '-DCMARK_SHARED=OFF') },
  { name: 'libconfuse', targets: NATIVE, steps: regenerated(autoconf()) },
  { name: 'fribidi', targets: NATIVE, steps: meson('-Ddocs=false') },
  { name: 'make-dfsg', targets: NATIVE, steps: regenerated(autoconf()) },
  { name: 'libdeflate', targets: NATIVE, steps: makefile(`DISABLE_SHARED=1 ${WITH_ZLIB}`) },
  { name: 'scdoc', targets: NATIVE, steps: makefile() },
  { name: 'gdbm', targets: NATIVE, steps: regenerated(autoconf()) },
  { name: 'libogg', targets: NATIVE, steps: cmake('.') },
  { name: 'patch', targets: NATIVE, steps: regenerated(autoconf()) },
  { name: 'lzo2', targets: NATIVE, steps: cmake('.') },
  { name: 'dos2unix', targets: NATIVE, steps: makefile() },
  { name: 'jansson', targets: NATIVE, steps: cmake('.', '-DJANSSON_BUILD_DOCS=OFF') },
  { name: 'libyaml', targets: NATIVE, steps: regenerated(autoconf()) },
  { name: 'libonig', targets: NATIVE, steps: regenerated(autoconf()) },
  { name: 'cpio', targets: NATIVE, steps: regenerated(autoconf()) },
  { name: 'brotli', targets: NATIVE, steps: { build: 'make', test: 'make test' } },
  {
    name: 'indent',
    targets: NATIVE,
    steps: { ...regenerated(autoconf()), build: 'make -C intl && make -C src', test: 'cd regression && ./TEST' },
  },
];
