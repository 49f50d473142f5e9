// A zip of test cases from its upload until it is added or cancelled. Nothing of it is in the data meanwhile.

import { randomUUID } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import type { z } from 'zod';
import { type App, perApp } from '../../../base/app.ts';
import { parse } from '../../../base/fields.ts';
import { type Asker, runParser, staffAsker } from '../../../base/parsing/run-parser.ts';
import { conflict, invalid, Refusal } from '../../../base/refusal.ts';
import { archiveKind, type ListedFile } from '../../../base/uploads/archives.ts';
import { type StagedFile, Staging } from '../../../base/uploads/staging.ts';
import type { Upload } from '../../../base/uploads/upload.ts';
import { refuseUnlessRoom } from '../../accounts/staff-quota.ts';
import type { User } from '../../accounts/users.ts';
import type { Problem } from '../../problems/problems.ts';
import { holdsItsName, testStates } from '../../rejudging/test-states.ts';
import { pointsField } from '../bulk-tests.ts';
import type { Corrections } from './corrections.ts';
import type { Reading } from './reading.ts';
import type { Review } from './review.ts';
import { correctionsParser, listingParser, reviewParser } from './zip-parsers.ts';

const KEPT_MS = 3600_000;
const MAX_KEPT_FOR_SENDER = 3;

export interface PendingZip {
  id: string;
  problemId: number;
  senderId: number;
  archive: StagedFile;
  fields: z.output<typeof pointsField>;
  files: ListedFile[];
  /** One reading for each of `files`. */
  readings: Reading[];
  /** How many times the readings have been corrected. */
  version: number;
  remove(): Promise<void>;
}

const zipsOf = perApp(
  ({ log }) =>
    new LRUCache<string, PendingZip>({
      ttl: KEPT_MS,
      ttlAutopurge: true,
      updateAgeOnGet: true,
      dispose: (zip) => void zip.remove().catch((err: unknown) => log.warn({ err }, 'A zip could not be removed')),
    }),
);

/** Only a sender's own zips make room, the least recently used first. Together they list no more files than one zip may. */
function makeRoomFor(app: App, sender: User, { archive, files }: Pick<PendingZip, 'archive' | 'files'>): void {
  const own = [...zipsOf(app).values()].filter(({ senderId }) => senderId === sender.id);
  let filesLeft = app.settings.limits.packageFiles - files.length;
  const staying = own.slice(0, MAX_KEPT_FOR_SENDER - 1).filter((zip) => {
    filesLeft -= zip.files.length;
    return filesLeft >= 0;
  });
  const inPreview = staying.map((zip) => zip.archive);
  refuseUnlessRoom(app, sender, [archive], inPreview);
  for (const zip of own.slice(staying.length)) forgetZip(app, zip);
}

export function receiveTestZip(app: App, problem: Problem, sender: User, upload: Upload): Promise<PendingZip> {
  const { packageBytes, packageFiles } = app.settings.limits;
  const sizes = { fileBytes: packageBytes, totalBytes: packageBytes };
  return Staging.during(app.blobs, async (staging) => {
    const sent = await upload.receive(staging, { ...sizes, files: 1 });
    const [archive] = sent.files;
    const fields = parse(pointsField, sent.fields);
    if (!archive || archiveKind(archive) !== 'zip')
      throw invalid('Choose a zip of inputs, with answers if you have them.').at('archive');
    const zipped = { archive, limits: { ...sizes, files: packageFiles } };
    const asker = staffAsker(sender, sent.client);
    const { files, readings } = await runParser(app, listingParser, zipped, { lane: 'imports', asker });
    makeRoomFor(app, sender, { archive, files });
    const id = randomUUID();
    const remove = staging.detach(archive);
    const zip = {
      id,
      problemId: problem.id,
      senderId: sender.id,
      archive,
      fields,
      files,
      readings,
      version: 0,
      remove,
    };
    zipsOf(app).set(id, zip);
    return zip;
  });
}

export function pendingZip(app: App, problem: Problem, id: string): PendingZip {
  const zip = zipsOf(app).get(id);
  if (zip?.problemId === problem.id) return zip;
  const cause =
    'This zip is no longer kept: it was added or cancelled, left for an hour, dropped to make room for your newer ' +
    'zips, or lost in a restart.';
  throw new Refusal(404, 'not-found', `${cause} If the problem lacks its test cases, choose the zip again.`);
}

export function forgetZip(app: App, { id }: PendingZip): void {
  zipsOf(app).delete(id);
}

function refuseIfCorrected(zip: PendingZip, readings: Reading[]): void {
  if (zip.readings !== readings) throw conflict('The zip was corrected in another tab meanwhile. Reload its page.');
}

/** Returns how many files are now read otherwise. */
export async function correctZip(app: App, asker: Asker, zip: PendingZip, corrections: Corrections): Promise<number> {
  const { readings } = zip;
  const changed = new Map(
    await runParser(app, correctionsParser, { readings, corrections }, { lane: 'imports', asker }),
  );
  refuseIfCorrected(zip, readings);
  if (changed.size === 0) return 0;
  zip.readings = readings.map((reading, place) => changed.get(place) ?? reading);
  zip.version += 1;
  return changed.size;
}

export async function reviewZip(app: App, asker: Asker, zip: PendingZip): Promise<Review> {
  const { readings } = zip;
  const taken = testStates(app, zip.problemId)
    .filter(holdsItsName)
    .map(({ name }) => name.toLowerCase());
  const review = await runParser(app, reviewParser, { readings, taken }, { lane: 'imports', asker });
  refuseIfCorrected(zip, readings);
  return review;
}
