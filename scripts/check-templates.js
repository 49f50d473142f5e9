// Type-checks the templates against the data that their routes give them. In a copy of the source, each template's
// code takes the place of its name, so the compiler infers the type of its `locals` from the data beside it.
import { spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './fingerprint.js';

const DECLARATIONS = `type Helpers = import('./server/web/http/templates.ts').Helpers;
type ViewContext<Call extends import('./server/web/http/route.ts').AnyCall> =
  import('./server/web/http/render.ts').ViewContext<Call['user']>;
declare function print(value: import('./common/words/say.ts').Text | number | boolean | null | undefined): void;
declare function checkedRender<Call extends import('./server/web/http/route.ts').AnyCall, Data>(
  call: Call, template: (locals: Helpers & ViewContext<Call> & Data) => void, data: Data): void;
declare const checkedDraw: <Call extends import('./server/web/http/route.ts').AnyCall, Data>(
  call: Call, template: (locals: Helpers & ViewContext<Call> & Data) => void, data: Data) => Buffer;
declare function checkedFill<Data, Around = {}>(
  template: (locals: Helpers & Around & Data) => void, data: Data, around?: Around): string;
declare function checkedPartial<Outer, Data = {}>(
  outer: Outer, template: (locals: Pick<Outer, keyof Outer & keyof (Helpers & ViewContext<never>)> & Data) => void,
  data?: Data): string;
declare function checkedShared<Data extends import('./server/web/http/shared-parts.ts').Plain>(
  template: (locals: Helpers & Data) => void, data: Data): string;`;

/** @param {string} text */
const lineCount = (text) => text.split('\n').length;

/** @param {string} code */
const lastMarkIn = (code) => [...code.matchAll(/\/\*@(.+?):(\d+)\*\//g)].at(-1);

/** A template's code as a function, marked with where each piece came from. @param {string} name */
function codeOf(name) {
  const source = readFileSync(join(root, 'views', `${name}.ejs`), 'utf8');
  const pieces = [...source.matchAll(/<%([=-]?)(.*?)-?%>/gs)].map(({ 1: prints, 2: code, index }) => {
    const mark = `/*@views/${name}.ejs:${lineCount(source.slice(0, index))}*/`;
    return mark + (prints ? `;print(${code});` : code);
  });
  return `(locals) => {\n${pieces.join('\n')}\n}`;
}

/** @type {Set<string>} */
const used = new Set();

/** @param {string} code @returns {string} */
function withTemplatesInlined(code) {
  /** @param {string} name */
  const inlined = (name) => used.add(name) && withTemplatesInlined(codeOf(name));
  const calls = /\b(?:(render|draw)\(\s*(\w+),\s*'([\w/-]+)'|fill\(\s*'([\w/-]+)'|(partial|shared)\('([\w/-]+)')/g;
  return code.replace(calls, (_whole, name, call, page, filled, helper, part, index) => {
    if (page) return `(void ${name}, ${name === 'draw' ? 'checkedDraw' : 'checkedRender'})(${call}, ${inlined(page)}`;
    if (filled) return `(void fill, checkedFill)(${inlined(filled)}`;
    const checked = helper === 'shared' ? 'checkedShared)(' : 'checkedPartial)(locals, ';
    return `(void ${helper}, ${checked}${inlined(`partials/${part}`)}${lastMarkIn(code.slice(0, index))?.[0]}`;
  });
}

/** @param {string} folder @param {string} extension */
const filesIn = (folder, extension) =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((path) => path.endsWith(extension));

/** @param {string} copy */
function writeCopy(copy) {
  for (const folder of ['common', 'server', 'worker'])
    cpSync(join(root, folder), join(copy, folder), { recursive: true });
  for (const file of filesIn(join(copy, 'server/web'), '.ts')) {
    const path = join(copy, 'server/web', file);
    writeFileSync(path, withTemplatesInlined(readFileSync(path, 'utf8')));
  }
  // Once more by themselves, where a name that was not taken from `locals` cannot be found round them.
  const names = filesIn(join(root, 'views'), '.ejs').map((file) => file.replaceAll('\\', '/').slice(0, -4));
  writeFileSync(join(copy, 'alone.ts'), `export default [${names.map(codeOf).join()}];`);
  writeFileSync(join(copy, 'checked.d.ts'), DECLARATIONS);
  const compilerOptions = { noImplicitAny: false, noUncheckedIndexedAccess: false, noUnusedParameters: false };
  writeFileSync(
    join(copy, 'tsconfig.json'),
    JSON.stringify({ extends: '../tsconfig.json', compilerOptions, include: ['**/*.ts'] }),
  );
  return names.filter((name) => !used.has(name)).map((name) => `views/${name}.ejs: No route uses it.`);
}

/** @param {string} copy @param {string} line */
function placed(copy, line) {
  const [, file = '', row, fault] = /^(.+?)\((\d+),\d+\): error TS\d+: (.*)/.exec(line) ?? [];
  if (!fault) return line;
  const upToFault = readFileSync(join(copy, file), 'utf8').split('\n').slice(0, Number(row)).join('\n');
  const mark = lastMarkIn(upToFault);
  if (!mark) return line;
  return `${mark[1]}:${Number(mark[2]) + lineCount(upToFault.slice(mark.index)) - 1}: ${fault.slice(0, 300)}`;
}

const copy = mkdtempSync(join(root, '.templates-'));
try {
  const unused = writeCopy(copy);
  const compiler = [join(root, 'node_modules/typescript/bin/tsc'), '--pretty', 'false'];
  const { stdout, status } = spawnSync(process.execPath, compiler, { cwd: copy, encoding: 'utf8', maxBuffer: 2 ** 28 });
  // By themselves the templates have no types, so only unknown names count there.
  const lines = stdout
    .split('\n')
    .filter((line) => /^\S/.test(line) && !/^alone(?!.*: (Cannot find name|No value exists))/.test(line));
  const faults = new Set([...unused, ...lines.map((line) => placed(copy, line))]);
  for (const fault of faults) console.error(fault);
  process.exitCode = faults.size > 0 || (status !== 0 && !stdout) ? 1 : 0;
} finally {
  rmSync(copy, { recursive: true });
}
