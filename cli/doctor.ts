import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import { formatBytes } from '../common/format-bytes.ts';
import { LANGUAGES } from '../common/programs/languages.ts';
import type { LanguageId } from '../common/programs/program.ts';
import { findTool } from '../common/programs/toolchain.ts';
import { databasePath, refuseNewerData } from '../server/base/database/migrate.ts';
import { IdentityProvider } from '../server/base/identity-provider.ts';
import { chooseQueue, sharedRedisOf } from '../server/base/queue/start-queue.ts';
import { readSettings, type Settings } from '../server/base/settings.ts';
import { checkSmtp } from '../server/base/smtp.ts';
import { checkData } from '../server/base/storage/check-data.ts';
import { freeBytes, LOW_DISK_BYTES, refuseIfNoRoom } from '../server/base/storage/disk.ts';
import { solve } from '../worker/handlers/run-roles.ts';
import { inspectRedis } from '../worker/queue/inspect-redis.ts';
import { EVICTION_WARNING, explainRedisError } from '../worker/queue/redis-remedies.ts';
import { temporaryWorkshop } from './temporary-workshop.ts';
import { sendTrialJob } from './trial-job.ts';

/** A check throws to report a fault. */
type Finding = ['ok' | 'warning', string];

async function checkQueue(settings: Settings): Promise<Finding> {
  const choice = chooseQueue(settings);
  const url = sharedRedisOf(choice);
  const redis = url
    ? await inspectRedis(url).catch((error: Error) => Promise.reject(new Error(explainRedisError(error))))
    : null;
  if (redis && !redis.version) throw new Error('This Redis is too old. Use 6.2 or later.');
  await sendTrialJob(choice, settings.limits.run);
  const details = redis ? `, version ${redis.version}${redis.isCluster ? ', in cluster mode' : ''}` : '';
  const works = `${choice.description}${details}; a trial job went through`;
  if (redis?.mayEvict) return ['warning', `${works}. ${EVICTION_WARNING}`];
  if (redis?.mayEvict === null)
    return ['warning', `${works}. Its user may not run INFO, so see for yourself that maxmemory-policy is noeviction.`];
  return ['ok', works];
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

async function checkIsolation(): Promise<Finding> {
  const workshop = await temporaryWorkshop();
  const { hash } = await workshop.blobs.put([]);
  await solve(workshop, { path: 'trial.js', language: 'javascript', files: { 'trial.js': hash } }, hash);
  const { shortfalls } = workshop.runner.sandbox;
  if (shortfalls.length > 0) return ['warning', shortfalls.join(' ')];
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
  if (lost.length > 0) faults.push(`${lost.length} missing or damaged in the data folder, such as ${lost[0]}.`);
  if (faults.length > 0) throw new Error(`${faults.join(' ')} Copy the files back from a backup, or restore one.`);
  return ['ok', `the database and all ${sound.length} blobs are sound`];
}

async function checkSignOn({ signOn }: Settings): Promise<Finding> {
  if (!signOn) return ['ok', 'not set up'];
  const { issuer, claims_supported: claims } = await new IdentityProvider(signOn, Date.now).check();
  const works = `${issuer} answers, and does not refuse the client. It must allow the redirect address ${signOn.callback}`;
  if (signOn.trustsEmail || !claims || claims.includes('email_verified')) return ['ok', works];
  return [
    'warning',
    `${works}. It offers no email_verified, so its addresses count only with xms_edov. If its users cannot choose ` +
      'their addresses, set LINEJUDGE_OIDC_TRUST_EMAIL=true.',
  ];
}

async function checkMail({ mail }: Settings): Promise<Finding> {
  if (!mail) return ['ok', 'not set up'];
  await checkSmtp(mail).catch((error: Error) => {
    throw new Error(`${error.message}. Check LINEJUDGE_SMTP_URL.`);
  });
  return ['ok', `${new URL(mail.url).host} answers. Send a trial mail from Admin → Site`];
}

const CHECKS = {
  Queue: checkQueue,
  Compilers: checkCompilers,
  Isolation: checkIsolation,
  Disk: checkDisk,
  Data: checkDataFolder,
  'Sign-on': checkSignOn,
  Mail: checkMail,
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
