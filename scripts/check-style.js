// The rules of style that Biome has no rule for.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './fingerprint.js';

/** Each is a pattern that a file must not match, with the remedy. @type {Record<string, [RegExp, string][]>} */
const RULES = {
  '.ejs': [
    [/^.{121}/gmu, 'The line is longer than 120 characters. Work its values out in the view model.'],
    [/<form\b(?! rel="external").*method="post"/g, 'Draw a posted form with forms.open, which stamps it.'],
  ],
  '.ts': [
    [/^ *(const|let) \[.*\] = \[(?!\.\.\.)[^\]\n]*\];$/gm, 'Declare one thing to a line.'],
    [/^(import [^*;]* from ('.+');)\nimport [^*;]* from \2;/gm, 'Import a module once.'],
  ],
};

for (const folder of ['cli', 'common', 'server', 'views', 'worker']) {
  for (const name of readdirSync(join(root, folder), { recursive: true, encoding: 'utf8' })) {
    const rules = RULES[name.slice(name.lastIndexOf('.'))] ?? [];
    const text = rules.length > 0 ? readFileSync(join(root, folder, name), 'utf8') : '';
    for (const [pattern, remedy] of rules) {
      for (const { index } of text.matchAll(pattern)) {
        console.error(`${folder}/${name}:${text.slice(0, index).split('\n').length}: ${remedy}`);
        process.exitCode = 1;
      }
    }
  }
}
