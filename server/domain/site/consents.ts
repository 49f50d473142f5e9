// Who has agreed to which version of the site's terms.

import type { App } from '../../base/app.ts';

interface Account {
  id: number;
}

export function recordConsent({ db, clock }: App, { id }: Account, version: number): void {
  db.run('INSERT OR IGNORE INTO consents VALUES (?, ?, ?)', id, version, clock());
}

export const hasConsented = ({ db }: App, { id }: Account, version: number): boolean =>
  db.exists('SELECT 1 FROM consents WHERE user_id = ? AND version = ?', id, version);

/** Newest first. */
export const consentsOf = ({ db }: App, { id }: Account): { version: number; givenAt: number }[] =>
  db.all('SELECT version, given_at AS givenAt FROM consents WHERE user_id = ? ORDER BY version DESC', id);

export const countConsents = ({ db }: App, version: number): number =>
  db.number('SELECT count(*) FROM consents WHERE version = ?', version);

export const termsOfVersion = ({ db }: App, version: string): string =>
  db.column<string>('SELECT text FROM terms WHERE version = ?', version)[0] ?? '';
