// A file costs two syncs, and a row shares its submission's. So small outputs are rows, and travel inside their job.

import { hash as digest } from 'node:crypto';
import type { FileData } from '../../../common/text/file-data.ts';
import type { App } from '../app.ts';

/** Call this in the transaction that refers to the output. It replaces a row of the same hash, even a damaged one. */
export function keepSmallOutput({ db }: App, hash: string, content: Buffer): void {
  const sql = `INSERT INTO small_outputs (hash, kept_at, content) VALUES (@hash, @now, @content)
    ON CONFLICT DO UPDATE SET kept_at = @now, content = @content`;
  db.run(sql, { hash, now: Date.now(), content });
}

export const isSound = (hash: string, content: Buffer): boolean => digest('sha256', content) === hash;

/** The output's bytes, or null if it is missing or damaged. */
export function smallOutput({ db }: App, hash: string): Buffer | null {
  const found = db.get<{ content: Buffer }>('SELECT content FROM small_outputs WHERE hash = ?', hash);
  return found && isSound(hash, found.content) ? found.content : null;
}

/** Deletes a small output, unless it has been sent again since `keptBefore`. */
export function dropSmallOutput({ db }: App, hash: string, keptBefore: number): void {
  db.run('DELETE FROM small_outputs WHERE hash = ? AND kept_at < ?', hash, keptBefore);
}

/** A blob that may be an output, wherever it is kept, and checked against its hash. */
export const dataOf = async (app: App, hash: string): Promise<FileData> =>
  smallOutput(app, hash) ?? app.blobs.locate(hash);
