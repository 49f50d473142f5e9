import { isDeepStrictEqual } from 'node:util';
import type { Verdict } from '../../common/verdict.ts';
import type { ArchivedOutput, ArchiveRecord } from '../../server/domain/exports/archive-record.ts';
import { CORRECTIONS, type Correction, causesAmong } from '../../server/domain/standings/corrections.ts';
import { rankAgain } from './rank-again.ts';

/** The corrections whose effect an older archive holds enough to show. */
const SUSPECTS: Correction[] = ['against-best', 'value-order', 'adjusted-time'];

const predatesCorrections = ({ settings }: ArchiveRecord): boolean => settings.timeZone === undefined;

/** A rule is named as the cause only if the old rules give just the archived ranking. */
export async function correctedRules(record: ArchiveRecord, differences: string[]): Promise<string[]> {
  if (!predatesCorrections(record)) return [];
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

/** A likely reason why an older archive's output gets another verdict now. The old code is gone, so it is a guess. */
export function correctedReading(record: ArchiveRecord, output: ArchivedOutput, verdict: Verdict): string {
  if (!predatesCorrections(record)) return '';
  const likely = 'The likely cause is a rule corrected since this archive was made:';
  if (record.criteria[output.criteria]?.comparison.mode === 'table')
    return `${likely} how a table's ids, labels and numbers are read.`;
  return output.verdict === 'wrong-answer' && verdict === 'presentation-error'
    ? `${likely} a right answer in other Unicode characters costs no try.`
    : '';
}
