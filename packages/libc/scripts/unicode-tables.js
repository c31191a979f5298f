// Writes source/wide/unicode-tables.h from the Unicode Character Database, as Debian's `unicode-data` installs it:
//
//   node scripts/unicode-tables.js [/usr/share/unicode]
import { readFileSync, writeFileSync } from 'node:fs';

const folder = process.argv[2] ?? '/usr/share/unicode';
const END = 0x110000;
/** `enum character_kind` in unicode.h. */
const [UNASSIGNED, CONTROL, LINE_SEPARATOR, BLANK, PUNCTUATION, LETTER, UPPER, LOWER, TITLE] = Array(9).keys();

const read = (name) => readFileSync(`${folder}/${name}.txt`, 'utf8');
const rowsOf = (name) =>
  read(name)
    .split('\n')
    .map((line) => line.replace(/#.*/, '').split(';'))
    .filter((fields) => fields.length > 1)
    .map((fields) => fields.map((field) => field.trim()));

/** Gives each code point's value in a file of `first..last; value` rows, among the values that match. */
function property(name, wanted = /./) {
  const values = [];
  for (const [range, value] of rowsOf(name).filter((row) => wanted.test(row[1]))) {
    const [first, last = first] = range.split('..').map((digits) => Number.parseInt(digits, 16));
    for (let code = first; code <= last; code++) values[code] = value;
  }
  return values;
}

function caseMap(field) {
  const rows = rowsOf('UnicodeData').filter((row) => row[field]);
  return new Map(rows.map((row) => [Number.parseInt(row[0], 16), Number.parseInt(row[field], 16)]));
}

const category = property('extracted/DerivedGeneralCategory');
const [alphabetic, uppercase, lowercase] = [/^Alphabetic$/, /^Uppercase$/, /^Lowercase$/].map((name) =>
  property('DerivedCoreProperties', name),
);
const wide = property('EastAsianWidth', /^[WF]$/);
const joinsSyllable = property('HangulSyllableType', /^[VT]$/);
const visibleFormat = property('PropList', /^Prepended_Concatenation_Mark$/);
const [toUpper, toLower] = [caseMap(12), caseMap(13)];
const NO_BREAK_SPACES = [0xa0, 0x2007, 0x202f];
const SOFT_HYPHEN = 0xad;

function kindOf(code) {
  const general = category[code] ?? 'Cn';
  if (general === 'Cn' || general === 'Cs') return UNASSIGNED;
  if (general === 'Cc') return CONTROL;
  if (general === 'Zl' || general === 'Zp') return LINE_SEPARATOR;
  if (general === 'Zs' && !NO_BREAK_SPACES.includes(code)) return BLANK;
  const [isUpper, isLower] = [uppercase[code] || toLower.has(code), lowercase[code] || toUpper.has(code)];
  if (isUpper || isLower) return isUpper && isLower ? TITLE : isUpper ? UPPER : LOWER;
  return alphabetic[code] || general === 'Nd' ? LETTER : PUNCTUATION;
}

function columnsOf(code) {
  if (kindOf(code) < BLANK) return 0;
  const isInvisible = /Mn|Me|Cf/.test(category[code]) && code !== SOFT_HYPHEN && !visibleFormat[code];
  return isInvisible || joinsSyllable[code] ? 0 : wide[code] ? 2 : 1;
}

const hex = (number) => `0x${number.toString(16)}`;

function propertyRuns() {
  const runs = [];
  for (let code = 0; code <= END; code++) {
    const properties = (columnsOf(code) << 4) | kindOf(code);
    if (code === 0 || properties !== (runs.at(-1) & 255)) runs.push(code * 256 + properties);
  }
  return runs.map(hex);
}

function caseRuns(map) {
  const runs = [];
  for (const [code, other] of map) {
    const run = runs.at(-1);
    const step = run && code - run.last;
    const continues = run?.distance === other - code && (run.first === run.last ? step <= 2 : step === run.step);
    if (continues) Object.assign(run, { last: code, step });
    else runs.push({ first: code, last: code, distance: other - code, step: 1 });
  }
  return runs.map(({ first, last, distance, step }) => `{${hex(first)}, ${hex(last)}, ${distance}, ${step}}`);
}

function table(declaration, entries, perLine) {
  const lines = [];
  for (let start = 0; start < entries.length; start += perLine) lines.push(entries.slice(start, start + perLine));
  return `static const ${declaration}[] = {\n${lines.map((line) => `    ${line.join(', ')},\n`).join('')}};\n`;
}

const [version] = read('PropList').match(/\d+\.\d+\.\d+/);
const parts = [
  `/* Made by scripts/unicode-tables.js from the Unicode Character Database ${version}, (c) Unicode, Inc. */\n`,
  table('uint32_t runs', propertyRuns(), 10),
  table('struct case_run to_upper', caseRuns(toUpper), 4),
  table('struct case_run to_lower', caseRuns(toLower), 4),
];
writeFileSync(new URL('../source/wide/unicode-tables.h', import.meta.url), parts.join('\n'));
