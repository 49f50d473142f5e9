import type { App } from '../../base/app.ts';
import { IS_WRITTEN } from '../messages/messages.ts';

// Where others have written an erased person's names.

const MARK = '[erased]';
/** The audit log cuts long values short, so a text is known by its start. */
const QUESTION_START = 30;

function patternOf(names: Iterable<string>): RegExp {
  const choices = [...names]
    // Such a number stands for much else, and by itself names nobody.
    .filter((name) => !/^(\d{0,3}|20[2-9]\d)$/.test(name))
    .flatMap((name) => [name, encodeURIComponent(name), JSON.stringify(name).slice(1, -1)])
    .sort((a, b) => b.length - a.length)
    .map((name) => name.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&'));
  // Not within a word, nor within a longer username such as ada.lee.
  return new RegExp(
    `(?<![\\p{L}\\p{N}]|[\\p{L}\\p{N}][.@_-])(${choices.join('|') || '(?!)'})(?![\\p{L}\\p{N}]|[.@_-][\\p{L}\\p{N}])`,
    'giu',
  );
}

interface Entry {
  id: number;
  action: string;
  details: string;
  words: string;
}

/** From the newest entry back, so that each renaming brings in the name before it. Returns all the names. */
function eraseFromAuditLog({ db }: App, given: string[], questions: string[]): Set<string> {
  const names = new Set(given);
  const starts = questions.map((text) => text.replace(/\s+/g, ' ').slice(0, QUESTION_START));
  let pattern = patternOf(names);
  for (const { id, ...entry } of db.all<Entry>('SELECT id, action, details, words FROM audit_log ORDER BY id DESC')) {
    const lines = entry.words.split('\n');
    const isOwnAccount = /\/(accounts|users)\//.test(entry.action) && entry.words.search(pattern) !== -1;
    for (const [, before = '', after = ''] of entry.words.matchAll(/[:;] ([^:;\n]+) → ([^;\n]+)/g))
      if (names.has(after) && !/^(none|nothing|empty|\(.*\))$/.test(before)) pattern = patternOf(names.add(before));
    const isOwnQuestion = starts.some((start) => entry.words.replace(/\s+/g, ' ').includes(`Question: ${start}`));
    const dropsDetails = isOwnAccount || isOwnQuestion || entry.details.search(pattern) !== -1;
    const kept = [
      entry.action,
      dropsDetails ? '' : entry.details,
      isOwnAccount || isOwnQuestion ? (lines[0] ?? '') : entry.words,
    ];
    const [action = '', details = '', words = ''] = kept.map((text) => text.replace(pattern, MARK));
    if (action !== entry.action || details !== entry.details || words !== entry.words)
      db.run('UPDATE audit_log SET action = ?, details = ?, words = ? WHERE id = ?', action, details, words, id);
  }
  return names;
}

export function eraseMentions(app: App, own: { names: string[]; questions: string[] }): void {
  const { db } = app;
  const names = eraseFromAuditLog(app, own.names, own.questions);
  // In what people wrote, a short name such as Max or 101 may well mean something else.
  const pattern = patternOf([...names].filter((name) => name.length > 5 || /[ .@]/.test(name)));
  const texts = [
    ['SELECT id, text FROM questions', 'UPDATE questions SET text = ? WHERE id = ?'],
    [
      `SELECT id, phrases ->> '$[0].text' AS text FROM messages m WHERE ${IS_WRITTEN}`,
      "UPDATE messages SET phrases = json_set(phrases, '$[0].text', ?) WHERE id = ?",
    ],
    [
      "SELECT id, phrases ->> '$[0].reason' AS text FROM messages WHERE text IS NOT NULL",
      "UPDATE messages SET phrases = json_set(phrases, '$[0].reason', ?) WHERE id = ?",
    ],
    [
      'SELECT submission_id AS id, reason AS text FROM set_aside',
      'UPDATE set_aside SET reason = ? WHERE submission_id = ?',
    ],
    ['SELECT id, reason AS text FROM adjustments', 'UPDATE adjustments SET reason = ? WHERE id = ?'],
    [
      'SELECT id, team_name AS text FROM contestants WHERE team_name IS NOT NULL',
      "UPDATE contestants SET team_name = ? || ' ' || id WHERE id = ?",
    ],
  ] as const;
  for (const [read, write] of texts) {
    for (const { id, text } of db.all<{ id: number; text: string }>(read))
      if (text.search(pattern) !== -1) db.run(write, text.replace(pattern, MARK), id);
  }
}
