// Turns what a disassembler printed back into source, line for line:
//
//   Visual C++   00401003 8B 45 08   mov eax,dword ptr [ebp+8]     0040100A  jle  f+15h (0401015h)
//   objdump        1129:  55         push %rbp                       1131:   call 1119 <f>
//   gdb          0x0000000000001129 <+0>:  push %rbp
//
// Addresses and bytes are dropped, and so are the lines of C between. The target of a branch becomes a label.

import { compileError } from '@callframe/ir/diagnostics';

const BYTES = String.raw`(?<bytes>(?:[\da-f]{2}(?:\s+|$))*)`;
const INSTRUCTION_LINES = [
  new RegExp(String.raw`^\s*(?<address>\d[\da-f]{7}(?:[\da-f]{8})?)\s+${BYTES}(?<text>[a-z].*)?$`, 'i'),
  // A line of C may start with its number and a colon too, but has neither bytes nor a tab after that.
  new RegExp(String.raw`^\s*(?<address>[\da-f]+):(?:\t|\s+(?=[\da-f]{2}\s))${BYTES}(?<text>[a-z][^;{}=]*(?:;.*)?)?$`),
  /^(?:=>)?\s*0x(?<address>[\da-f]+)(?: <[^>]*>)?:\s+(?<bytes>(?:[\da-f]{2}\s+)*)(?<text>[a-z].*)$/,
];
const SIGNS =
  /^[ \t]*(?:\d[\dA-F]{7}(?:[\dA-F]{8})?[ \t]+[\dA-Za-z]|\d[\da-f]*:[ \t]+[\da-f]{2}[ \t]|[\da-f]+ <.*>:|(?:=> )?0x[\da-f]+(?: <.*>)?:)/m;
/** How objdump, gdb and a line of C name the function that follows. */
const FUNCTION_LINES = [
  /^\s*[\da-f]+ <([\w.$]+)>:/,
  /^Dump of assembler code for function ([\w.$]+):/,
  /^\s*(?:\d+:\s*)?(?!(?:else|return|do|case)\b)\w[\w \t*]*[ \t*](?!(?:if|for|while|switch)\b)(\w+)\s*\([^;]*(?:\)\s*\{.*)?$/,
];
const KEPT_LINE =
  /^\s*(?!default\b)(?:[a-z_][\w.$]*:\s*)?(?:$|\.(?:globa?l|text|data|bss|section|\w+_syntax|byte|short|long|quad|zero|string|asci[iz])\b(?!\s*=))/i;
const RELOCATION = /^\s*[\da-f]+:\s+R_\w+\s+(\S+?)(-0x4)?\s*$/;
const BRANCH = /^((?:bnd\s+|notrack\s+)?(?:j\w+|call[lq]?|loop\w*)\s+)(.*)$/i;

interface Printed {
  readonly address: string;
  readonly bytes: string;
  readonly text: string;
}

export function isDisassembly(source: string): boolean {
  return SIGNS.test(source) && SIGNS.test(source.replace(/\/\*[\s\S]*?\*\//g, ''));
}

function parseLine(line: string): Printed | undefined {
  const groups = INSTRUCTION_LINES.map((pattern) => pattern.exec(line)?.groups).find((each) => each);
  return (
    groups && { address: plainAddress(groups.address), bytes: groups.bytes.trim(), text: groups.text?.trim() ?? '' }
  );
}

function plainAddress(digits: string): string {
  return digits.toLowerCase().replace(/^(0x)?0*(?=.)/, '');
}

/** The address and the name in `1119 <f>`, `f (0401020h)`, `@ILT+5(_f) (0040100a)` or `00401020`. */
function parseTarget(text: string): { address: string; name: string | undefined } | undefined {
  const { address, name } =
    /^(?:0x)?(?<address>[\da-f]+)h?(?:\s*<(?<name>[^>]*)>)?$/i.exec(text)?.groups ??
    /^(?<name>[^[]*?)\s*\((?<address>\d[\da-f]*)h?\)$/i.exec(text)?.groups ??
    {};
  if (address === undefined || (name === undefined && !/^\d/.test(text))) return undefined;
  const bare = name?.replace(/^@ILT\+\d+\((.*)\)$/, '$1').replace(/@plt$/, '');
  return { address: plainAddress(address), name: bare && /^[\w.$]+$/.test(bare) ? bare : undefined };
}

/** The source that a disassembly stands for. Every line keeps its number. */
export function sourceOfDisassembly(source: string, file: string): string {
  const lines = source.split(/\r\n?|\n/);
  const printed = lines.map((line) => (RELOCATION.test(line) ? undefined : parseLine(line)));
  // In an object file the addresses of each section start from zero.
  let sectionCount = 0;
  const sections = lines.map((line) => (line.startsWith('Disassembly of section') ? ++sectionCount : sectionCount));
  const labelAt = (index: number, address: string): string => `.L${sections[index]}_${address}`;
  const labels = new Set(printed.map((each, index) => each?.text && labelAt(index, each.address)));
  const defined = new Set<string>();

  const instruction = (index: number, { bytes, text }: Printed): string => {
    const refuse = (message: string): Error =>
      compileError('unlinked-disassembly', message, { file, line: index + 1, column: 1 });
    const next = lines.slice(index + 1, index + 3).find((_, ahead) => printed[index + 1 + ahead]?.text !== '');
    const relocated = RELOCATION.exec(next ?? '')?.[1];
    const [code, comment = ''] = text.split(/\s*[#;]/);
    const [, mnemonic, operand] = BRANCH.exec(code) ?? [];
    const target = operand === undefined ? undefined : parseTarget(operand);
    if (target) {
      if (relocated && !relocated.startsWith('.')) return mnemonic + relocated;
      if (relocated || /^e[89] (00 00 00 00|fc ff ff ff)$/.test(bytes))
        throw refuse('this branch has no target until it is linked: disassemble the program, or use objdump -dr');
      if (labels.has(labelAt(index, target.address))) return mnemonic + labelAt(index, target.address);
      // Visual C++ puts an underscore before the names of C.
      if (target.name) return mnemonic + (/<.*>/.test(operand) ? target.name : target.name.replace(/^_(?!_)/, ''));
      throw refuse('the target of this branch is not in the listing');
    }
    if (!/\brip\b/.test(code) && !relocated) return code.replace(/,%eiz,1|\+eiz\*1/, '');
    const variable = relocated ?? /<([a-z_][\w.$]*(?:\+0x[\da-f]+)?)>/i.exec(comment)?.[1];
    if (
      !variable ||
      !/^[a-z_]/i.test(variable) ||
      (relocated && !/\brip\b/.test(code)) ||
      (!relocated && /\b0x0(\(%rip|\])/.test(code))
    )
      throw refuse('this instruction refers to data that the listing does not name');
    const symbol = relocated ? relocated.replace(/-0x[\da-f]+$/, '') : variable;
    return code.replace(/-?0x[\da-f]+(?=\(%rip)|(?<=rip\+)0x[\da-f]+/, symbol);
  };

  const converted = lines.map((line, index) => {
    const each = printed[index];
    if (each) return each.text && `${labelAt(index, each.address)}: ${instruction(index, each)}`;
    const isKept = KEPT_LINE.test(line);
    const name = isKept
      ? /^\s*([\w.$]+):/.exec(line)?.[1]
      : FUNCTION_LINES.map((pattern) => pattern.exec(line)?.[1]).find((found) => found);
    if (name !== undefined && defined.has(name)) return '';
    if (name !== undefined) defined.add(name);
    return isKept ? line : name === undefined ? '' : `${name}:`;
  });
  return converted.join('\n');
}
