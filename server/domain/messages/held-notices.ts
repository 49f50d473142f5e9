import type { StoredText } from '../../../common/words/phrases.ts';
import type { App } from '../../base/app.ts';
import { sendMessage } from './messages.ts';
// A notice that tells of a withheld result waits for the release.

export function holdNotice({ db }: App, contestantId: number, phrases: StoredText[]): void {
  db.run('INSERT INTO held_notices (contestant_id, phrases) VALUES (?, ?)', contestantId, JSON.stringify(phrases));
}

export function sendHeldNotices(app: App, contestId: number): void {
  const held = app.db.all<{ id: number; contestantId: number; phrases: string }>(
    `DELETE FROM held_notices WHERE (SELECT contest_id FROM contestants WHERE id = contestant_id) = ?
      RETURNING id, contestant_id AS contestantId, phrases`,
    contestId,
  );
  for (const { contestantId, phrases } of held.sort((a, b) => a.id - b.id))
    sendMessage(app, { contestId, contestantId }, JSON.parse(phrases));
}
