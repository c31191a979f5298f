// Short runs of the long commands in tools/.
import { expect, it } from 'vitest';
import { describeWith, execute, inRepository } from '#support';

const tool = (name, ...words) => execute(process.execPath, [inRepository(`tools/dist/${name}.js`), ...words]);

it.each([
  ['sources', '400'],
  ['programs', '80'],
])('mutated %s cause no crash', (what, count) => {
  expect(tool('mutate', what, '--count', count).stdout).toMatch(
    /^[1-9]\d* accepted, [1-9]\d* refused, 0 crashed, 0 slow\n$/,
  );
});

describeWith(['x86-linux', 'gcc', 'gcc-m32', 'clang'], 'calls between our code and theirs', () => {
  it.each([
    ['gcc', ['sysv_abi', 'ms_abi', 'cdecl', 'stdcall', 'fastcall', 'thiscall']],
    ['clang', ['sysv_abi', 'ms_abi', 'cdecl']],
  ])('with %s, no value and no preserved register is wrong', (peer, conventions) => {
    const { stdout } = tool(
      'signatures',
      '--peer',
      peer,
      '--count',
      '30',
      ...conventions.map((name) => `--convention=${name}`),
    );
    expect(stdout).toMatch(new RegExp(`^(\\w+: [23]\\d signatures, 0 wrong calls.*\\n){${conventions.length}}$`));
  });
});
