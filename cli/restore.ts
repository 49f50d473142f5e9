import { resolve } from 'node:path';
import { readSettings } from '../server/base/settings.ts';
import { restoreBackup } from '../server/base/storage/backup/restore-backup.ts';
import { Declined } from './errors.ts';

export async function restore(backup: string): Promise<number> {
  const { dataFolder } = readSettings(process.env);
  const { blobs, faults } = await restoreBackup(resolve(backup), dataFolder);
  if (faults.length > 0)
    throw new Declined([`${backup} is damaged, so nothing was restored. Use another backup.`, ...faults].join('\n'));
  console.log(`Checked and restored the database and ${blobs} blobs to ${dataFolder}.`);
  return 0;
}
