import { resolve } from 'node:path';
import { count } from '../common/format.ts';
import { takeBackup } from '../server/base/storage/backup/take-backup.ts';
import { existingDataFolder } from './existing-data.ts';

export async function backup(target: string): Promise<number> {
  const { copied, kept, removed, faults } = await takeBackup(existingDataFolder(), resolve(target));
  for (const fault of faults) console.error(fault);
  console.log(`Copied the database and ${count(copied, 'blob')} to ${target}.`);
  if (kept + removed > 0)
    console.log(`Kept ${count(kept, 'blob')} from before, and removed ${removed} no longer needed.`);
  return faults.length > 0 ? 1 : 0;
}
