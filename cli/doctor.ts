import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import { databasePath, refuseNewerData } from '../server/database/migrate.ts';
import { chooseQueue } from '../server/queue/start-queue.ts';
import { readSettings, type Settings } from '../server/settings.ts';
import { checkData } from '../server/storage/check-data.ts';
import { freeBytes, LOW_DISK_BYTES, refuseIfNoRoom } from '../server/storage/disk.ts';
import { formatBytes } from '../worker/format-bytes.ts';
import { LANGUAGES } from '../worker/programs/languages.ts';
import type { LanguageId } from '../worker/programs/program.ts';
import { Sandbox } from '../worker/programs/sandbox.ts';
import { findTool } from '../worker/programs/toolchain.ts';
import { redisInfo } from './redis-info.ts';

/** A check throws to report a fault. */
type Finding = ['ok' | 'warning', string];

async function checkQueue(settings: Settings): Promise<Finding> {
  const choice = chooseQueue(settings);
  if (choice.kind === 'embedded' || !('url' in choice.server)) return ['ok', choice.description];
  const info = await redisInfo(choice.server.url);
  const [, major = 0, minor = 0] = /redis_version:(\d+)\.(\d+)/.exec(info)?.map(Number) ?? [];
  if (major * 100 + minor < 602) throw new Error(`Redis ${major}.${minor} is too old. Use 6.2 or later.`);
  if (!info.includes('maxmemory_policy:noeviction'))
    return ['warning', 'Redis may evict jobs. Set its maxmemory-policy to noeviction.'];
  return ['ok', `${choice.description}, version ${major}.${minor}`];
}

async function checkCompilers(): Promise<Finding> {
  const missing: string[] = [];
  for (const id of Object.keys(LANGUAGES) as LanguageId[]) {
    if (!(await findTool(id))) missing.push(`${LANGUAGES[id].name} (${LANGUAGES[id].tool})`);
  }
  return missing.length > 0
    ? ['warning', `Setters cannot use ${missing.join(', ')} until it is installed.`]
    : ['ok', 'every language is installed'];
}

async function checkIsolation({ dataFolder }: Settings): Promise<Finding> {
  if (!(await Sandbox.detect(dataFolder)).isolated) {
    return ['warning', "Setters' programs are not isolated. On Linux, install bubblewrap and allow user namespaces."];
  }
  return process.getuid?.() === 0
    ? ['warning', 'bubblewrap works, but this is root. Run the judge as an ordinary user.']
    : ['ok', 'bubblewrap works'];
}

async function checkDisk({ dataFolder }: Settings): Promise<Finding> {
  let folder = dataFolder;
  while (!existsSync(folder)) folder = dirname(folder);
  refuseIfNoRoom(folder, 0);
  const free = freeBytes(folder);
  return free < LOW_DISK_BYTES
    ? ['warning', `Only ${formatBytes(free)} is free. Make room before a contest.`]
    : ['ok', `${formatBytes(free)} free`];
}

async function checkDataFolder({ dataFolder }: Settings): Promise<Finding> {
  if (!existsSync(databasePath(dataFolder)))
    return ['warning', `There is no judge in ${dataFolder}. If there should be, set LINEJUDGE_DATA.`];
  refuseNewerData(dataFolder);
  const { faults, sound, lost } = await checkData(dataFolder);
  if (lost.length > 0) faults.push(`${lost.length} missing or damaged in blobs/, such as ${lost[0]}.`);
  if (faults.length > 0) throw new Error(`${faults.join(' ')} Copy the files back from a backup, or restore one.`);
  return ['ok', `the database and all ${sound.length} blobs are sound`];
}

const CHECKS = {
  Queue: checkQueue,
  Compilers: checkCompilers,
  Isolation: checkIsolation,
  Disk: checkDisk,
  Data: checkDataFolder,
};

export async function doctor(): Promise<number> {
  const settings = readSettings(process.env);
  let code = 0;
  for (const [name, check] of Object.entries(CHECKS)) {
    const [level, text] = await check(settings).catch((error: Error) => ['FAULT', error.message]);
    console.log(`${level?.padEnd(8)}${name}: ${text}`);
    if (level === 'FAULT') code = 1;
  }
  return code;
}
