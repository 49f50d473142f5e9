import { once } from 'node:events';
import { mkdirSync, rmSync } from 'node:fs';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { pino } from 'pino';
import { DiskBlobs } from '../common/blobs/disk-blobs.ts';
import type { App } from './base/app.ts';
import { MIGRATIONS, openDatabase, refuseNewerData } from './base/database/migrate.ts';
import { siteSetting } from './base/database/site-settings.ts';
import { Dispatcher } from './base/queue/dispatcher.ts';
import { chooseQueue, startQueue } from './base/queue/start-queue.ts';
import type { Settings } from './base/settings.ts';
import { SetupError } from './base/setup-error.ts';
import { clearUnusedFilesDaily } from './base/storage/clear-unused.ts';
import { lockDataFolder, markInstalled, refuseIfDatabaseIsLost } from './base/storage/data-folder.ts';
import { makeOurFilesPrivate, STILL_OPEN } from './base/storage/private-files.ts';
import { wipeErased } from './base/storage/wipe-erased.ts';
import { startChangeLog } from './domain/changes.ts';
import { watchTimers } from './domain/contests/attempts.ts';
import { keepPoolsFull } from './domain/inputs/keep-pools-full.ts';
import { judgeThoseHeld } from './domain/judging/judgings.ts';
import { startSendingMarks } from './domain/lms/send-marks.ts';
import { startSendingMail } from './domain/mail/send-mail.ts';
import { compareCorrectedContests } from './domain/operations/corrected-results.ts';
import { finishDeletions } from './domain/operations/delete-contest.ts';
import { upgradeAuditLog } from './domain/operations/upgrade-audit-log.ts';
import { checkUpAll } from './domain/problems/checkups.ts';
import { continueDrafts } from './domain/rejudging/continue-drafts.ts';
import { jobKinds } from './job-kinds.ts';
import { RequestScheduler } from './web/http/request-scheduler.ts';
import { serverFor } from './web/http/server.ts';
import { createWebApp } from './web/http/web-app.ts';
import { openStreams } from './web/live/streams.ts';
import { routes } from './web/routes.ts';

const GRACE_MS = 3000;

export interface RunningApp {
  app: App;
  port: number;
  queue: string;
  /** The admin's password, set only on the start that generated it. */
  firstPassword: string | null;
  stop(): Promise<void>;
}

export async function startApp(settings: Settings, clock: () => number): Promise<RunningApp> {
  refuseNewerData(settings.dataFolder);
  refuseIfDatabaseIsLost(settings.dataFolder);
  mkdirSync(settings.dataFolder, { recursive: true, mode: 0o700 });
  const unlock = lockDataFolder(settings.dataFolder);
  // With the lock held, nobody else is writing there.
  rmSync(join(settings.dataFolder, 'tmp'), { recursive: true, force: true, maxRetries: 3 });
  const log = pino({ level: settings.logLevel }, process.stderr);
  const paths = makeOurFilesPrivate(settings.dataFolder);
  if (paths.length > 0) log.warn({ paths }, STILL_OPEN);
  const queue = chooseQueue(settings);
  const app: App = {
    settings,
    clock,
    db: openDatabase(settings.dataFolder, MIGRATIONS, (err, message) => log.error({ err }, message)),
    blobs: new DiskBlobs(settings.dataFolder),
    log,
    dispatcher: new Dispatcher(() => app, jobKinds, queue.kind),
  };

  const stopChangeLog = startChangeLog(app);

  const scheduler = new RequestScheduler();
  // The port comes first: were it taken, a password made up before then would never be shown.
  const server = serverFor(createWebApp(app, routes, scheduler)).on('connection', scheduler.onConnection);
  const installed = siteSetting(app.db, 'installation') !== null;
  if (!installed) await listen(createServer(), settings).then((trial) => once(trial.close(), 'close'));
  const firstPassword = installed ? null : await (await import('./first-start.ts')).firstStart(app);
  markInstalled(settings.dataFolder);
  upgradeAuditLog(app);
  await listen(server, settings);
  void compareCorrectedContests(app);
  const queueStarted = startQueue(app, queue);
  const stopTimers = watchTimers(app);
  const stopClearing = clearUnusedFilesDaily(app);
  const stopMail = startSendingMail(app);
  const stopMarks = startSendingMarks(app);
  keepPoolsFull(app);
  checkUpAll(app);
  continueDrafts(app);
  judgeThoseHeld(app);
  finishDeletions(app);
  void wipeErased(app);

  return {
    app,
    port: (server.address() as AddressInfo).port,
    queue: queue.description,
    firstPassword,
    async stop() {
      await finishRequests(app, server);
      const stopQueue = await queueStarted;
      stopTimers();
      stopClearing();
      stopMail();
      stopMarks();
      app.dispatcher.stop();
      await stopQueue();
      stopChangeLog();
      app.db.close();
      unlock();
    },
  };
}

async function listen(server: Server, { host, port }: Settings): Promise<Server> {
  try {
    await once(server.listen({ host, port, backlog: 4096 }), 'listening');
    return server;
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === 'EADDRINUSE')
      throw new SetupError(`Port ${port} is in use. Stop what is using it, or set PORT to another.`);
    throw new SetupError(`Cannot listen on ${host}:${port} (${message}). Check HOST and PORT.`);
  }
}

/** Takes no new requests, and gives those under way a moment to end. */
async function finishRequests(app: App, server: Server): Promise<void> {
  const closed = once(server.close(), 'close');
  for (const stream of openStreams(app).keys()) stream.destroy();
  const closingIdle = setInterval(() => server.closeIdleConnections(), 20);
  const deadline = setTimeout(() => server.closeAllConnections(), GRACE_MS);
  await closed;
  clearInterval(closingIdle);
  clearTimeout(deadline);
}
