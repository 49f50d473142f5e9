import { length } from '../../../common/format.ts';
import { attemptRulesOf } from '../../domain/contests/attempts.ts';
import { type AuditAction, type Snapshot, yesOrNo } from '../http/audits.ts';
import { namedContest, namedProblem } from '../http/named.ts';
import type { AnyCall } from '../http/route.ts';

const timing = (call: AnyCall) => (): Snapshot => {
  const rules = attemptRulesOf(call.app, namedContest(call), namedProblem(call).id);
  return {
    Timed: yesOrNo(rules),
    'Time for an attempt': rules ? length(rules.seconds) : '',
    'Most attempts': `${rules?.mostAttempts ?? ''}`,
    'Samples first': yesOrNo(rules?.sampleFirst),
  };
};

export const inputAudits = {
  estimate: { words: 'had personal inputs measured for the contest :contest' },
  retry: { words: 'had failed personal inputs made again in the contest :contest' },
  time: { words: 'changed the timing of :problem in the contest :contest', subject: timing },
  giveBack: { words: 'gave back attempts in the contest :contest' },
  dismissFlag: { words: 'dismissed the flag that submission :id was copied' },
} satisfies Record<string, AuditAction>;
