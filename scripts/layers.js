// Which way imports may point. Each list runs from the top down, and nothing imports what is above it.
import { posix } from 'node:path';

const LAYERS = ['cli', 'server/*', 'server/web', 'server/domain', 'server/base', 'worker', 'common'];

/** @type {Record<string, string[]>} */
const SUBJECTS = {
  'server/web': [
    ...['*', 'operations', 'lms', 'exports', 'lessons', 'authoring', 'rosters', 'rejudging', 'attempts', 'submissions'],
    ...['inputs', 'live', 'editor', 'scoreboard', 'messages', 'contests', 'site', 'accounts', 'http'],
  ],
  'server/domain': [
    ...[
      'operations',
      'lms',
      'exports',
      'lessons',
      'authoring',
      'rosters',
      'packages',
      'rejudging',
      'submissions',
      'formats',
      'judging',
      'inputs',
    ],
    ...['mail', 'standings', 'contests', 'messages', 'problems', 'accounts', 'site', '*'],
  ],
};

/** What only some layers may use: by the name of a package, or the start of a path. @type {[RegExp, string[]][]} */
const RESERVED = [
  [/^worker\//, ['cli', 'server/base', 'worker']],
  [/^(express|busboy|ejs)$/, ['server/web']],
  [/^better-sqlite3/, ['server/base']],
  [/^server\/base\/database\//, ['cli', 'server/*', 'server/domain', 'server/base']],
];

/** `*` stands for the files that lie in a folder itself. @param {string} path */
function placeOf(path) {
  const layer = LAYERS.find((name) => path.startsWith(`${name}/`)) ?? (/^server\/[^/]+$/.test(path) ? 'server/*' : '');
  const below = path.slice(layer.length + 1).split('/');
  return { layer, subject: below.length > 1 ? (below[0] ?? '') : '*' };
}

/** @param {string} file @param {string} target */
function importFault(file, target) {
  const from = placeOf(file);
  if (RESERVED.some(([what, users]) => what.test(target) && !users.includes(from.layer)))
    return `${from.layer} may not use ${target}.`;
  const to = placeOf(target);
  if (!to.layer) return null;
  if (LAYERS.indexOf(to.layer) < LAYERS.indexOf(from.layer)) return `${target} is in a higher layer.`;
  const subjects = from.layer === to.layer ? (SUBJECTS[to.layer] ?? []) : [];
  return subjects.indexOf(to.subject) < subjects.indexOf(from.subject) ? `${target} is in a higher subject.` : null;
}

/** What a file does that its place forbids. @param {string} file From the project's root. @param {string} source */
export function layerFaults(file, source) {
  const { layer, subject } = placeOf(file);
  if (!layer || SUBJECTS[layer]?.includes(subject) === false) return ['Its folder has no place in scripts/layers.js.'];
  const faults = [...source.matchAll(/(?:\bfrom |\bimport ?\(?)'([^']+)'/g)].flatMap(([, name = '']) => {
    const target = name.startsWith('.') ? posix.join(posix.dirname(file), name) : name;
    return importFault(file, target) ?? [];
  });
  return layer === 'server/web' && /\bdb\b/.test(source) ? [...faults, 'SQL belongs in server/domain.'] : faults;
}
