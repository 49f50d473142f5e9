import type { Database } from './database.ts';

type Name = 'installation' | 'lti-keys' | 'registration' | 'worker-token';

export function siteSetting(db: Database, name: Name): string | null {
  return db.column<string>('SELECT value FROM site_settings WHERE name = ?', name)[0] ?? null;
}

export function setSiteSetting(db: Database, name: Name, value: string): void {
  db.run('INSERT OR REPLACE INTO site_settings (name, value) VALUES (?, ?)', name, value);
}
