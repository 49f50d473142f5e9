import { resolve } from 'node:path';
import { takeBackup } from '../server/base/storage/backup.ts';
import { existingDataFolder } from './existing-data.ts';

export async function backup(target: string): Promise<number> {
  const { blobs, faults } = await takeBackup(existingDataFolder(), resolve(target));
  for (const fault of faults) console.error(fault);
  console.log(`Copied the database and ${blobs} blobs to ${target}.`);
  return faults.length > 0 ? 1 : 0;
}
