import { isDeepStrictEqual } from 'node:util';
import type { ArchiveRecord } from '../../server/domain/exports/archive-record.ts';
import type { Correction } from '../../server/domain/standings/corrections.ts';
import { CORRECTIONS, causesAmong } from '../../server/domain/standings/corrections.ts';
import { rankAgain } from './rank-again.ts';

/** Those that an older archive holds enough to show. */
const SUSPECTS: Correction[] = ['against-best', 'value-order', 'adjusted-time'];

/** For an archive from before version 0.3. A rule is named as the cause only if the old rules give just the archived ranking. */
export async function correctedRules(record: ArchiveRecord, differences: string[]): Promise<string[]> {
  if (record.settings.timeZone !== undefined) return [];
  const notes =
    record.settings.late.length > 0 ? ['note: It names no time zone, so its late days are taken as 24 hours.'] : [];
  if (differences.length === 0 || rankAgain(record, SUSPECTS).length > 0) return notes;
  const causes = await causesAmong(SUSPECTS, (undone) => !isDeepStrictEqual(rankAgain(record, undone), differences));
  return [
    ...causes.map((cause) => `cause: a rule has been corrected since this archive was made. ${CORRECTIONS[cause]}`),
    'The archived ranking follows from the rules of its time. A new archive of the contest has the corrected one.',
    ...notes,
  ];
}
