// Where others have written the names of somebody who is to be erased.

import { hash } from 'node:crypto';
import type { App } from '../../base/app.ts';
import { inSlices } from '../../base/in-slices.ts';
import { ownAddressesOf } from '../accounts/addresses.ts';
import { rosterIdentifiersOf } from '../accounts/roster-identifiers.ts';
import { identifiersOf, type User } from '../accounts/users.ts';
import { ERASED_MARK } from './audit-text.ts';
import { type Match, type Name, NameMatcher } from './name-matcher.ts';
import { OWN_ENTRIES, type Place, replaceText, writtenTexts } from './written-texts.ts';

const MAX_FORMER_NAMES = 20;
const MAX_LONGER_NAMES = 50;

/** Equal texts, such as an announcement and the audit log's quote of it, are decided together. */
interface Passage {
  text: string;
  places: Place[];
}

export interface Mention extends Match {
  /** Stays the same for as long as the text does. */
  id: string;
  passage: Passage;
}

function namesOf(app: App, user: User): Name[] {
  const given = [identifiersOf(app, user), ...rosterIdentifiersOf(app, user)];
  const identifiers = new Set([user.username, ...given.flatMap((one) => [one.rosterId, one.email, one.loginId])]);
  for (const address of Object.values(ownAddressesOf(app, user))) identifiers.add(address);
  const former = `SELECT DISTINCT kind, text FROM former_names WHERE user_id = @id
    AND NOT EXISTS (SELECT 1 FROM users WHERE username = text AND id <> @id) ORDER BY id DESC LIMIT ${MAX_FORMER_NAMES}`;
  const teams = `SELECT 'team' AS kind, team_name AS text FROM contestants WHERE id IN (${OWN_ENTRIES}) AND text IS NOT NULL`;
  return [
    { kind: 'name', text: user.name },
    ...[...identifiers].map((text): Name => ({ kind: 'identifier', text })),
    ...[former, teams].flatMap((sql) => app.db.all<Name>(sql, { id: user.id })),
  ];
}

/** Others' names that hold this one, as 李伟东 holds 李伟. */
function longerNames({ db }: App, { name }: User): Name[] {
  const sql = `SELECT DISTINCT 'name' AS kind, name AS text FROM users
    WHERE instr(name, @name) AND name <> @name LIMIT ${MAX_LONGER_NAMES}`;
  return db.all(sql, { name });
}

/** The likely mentions in what would outlast the account. Those of a whole name come first. */
export async function findMentions(app: App, user: User): Promise<Mention[]> {
  const own = new NameMatcher(namesOf(app, user));
  const others = new NameMatcher(longerNames(app, user));
  const passages = new Map<string, Passage>();
  const whole: Mention[] = [];
  const partial: Mention[] = [];
  await inSlices(writtenTexts(app, user.id), ({ place, text }) => {
    if (!text || passages.get(text)?.places.push(place)) return;
    const matches = own.find(text);
    if (matches.length === 0) return;
    const passage = { text, places: [place] };
    const digest = hash('sha256', text).slice(0, 12);
    passages.set(text, passage);
    const ofOthers = others.find(text).filter(({ isWhole }) => isWhole);
    for (const { start, end, ...match } of matches) {
      const isWhole = match.isWhole && !ofOthers.some((other) => other.start <= start && end <= other.end);
      (isWhole ? whole : partial).push({ id: `${digest}-${start}`, passage, start, end, isWhole });
    }
  });
  return whole.concat(partial);
}

/** Call it in a transaction. */
export function blankMentions(app: App, mentions: Mention[]): void {
  const texts = new Map<Passage, string>();
  // Works from the end of each text backwards, so that the earlier mentions keep their positions.
  for (const { passage, start, end } of mentions.toSorted((a, b) => b.start - a.start)) {
    const text = texts.get(passage) ?? passage.text;
    texts.set(passage, text.slice(0, start) + ERASED_MARK + text.slice(end));
  }
  for (const [passage, text] of texts) for (const place of passage.places) replaceText(app, place, passage.text, text);
}
