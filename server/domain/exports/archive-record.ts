// What an archive's results.json holds beyond the rows: all that an audit needs. The file is untrusted.
import { IANAZone } from 'luxon';
import { z } from 'zod';
import { CHECKER_PROTOCOLS } from '../../../common/jobs.ts';
import { LANGUAGES } from '../../../common/programs/languages.ts';
import type { LanguageId } from '../../../common/programs/program.ts';
import { MEASURE_NAMES } from '../../../common/table/measures.ts';
import { VERDICTS } from '../../../common/verdict.ts';
import { namesByEffectOnMarks, schemaOf } from '../contests/settings.ts';
import { RULES } from '../standings/rules.ts';

const whole = z.int();
const number = z.number();
const text = z.string();
const truth = z.boolean();
const hash = text.regex(/^[0-9a-f]{64}$/);
const path = text
  .regex(/^[^/\\:][^\\:]*$/)
  .refine((one) => !one.split('/').includes('..'), 'It leads out of its folder.');
const objective = z.enum(['min', 'max']);

const criteria = z.object({
  comparison: z.object({
    mode: z.enum(['lines', 'tokens', 'exact', 'table']),
    measure: z.enum(MEASURE_NAMES).optional(),
    ignoreCase: truth,
    ignoreSpacing: truth,
    ignoreBlankLines: truth,
    absoluteTolerance: number.nullable(),
    relativeTolerance: number.nullable(),
    masks: z.array(text),
  }),
  checkers: z.array(
    z.object({
      protocol: z.enum([...CHECKER_PROTOCOLS, 'measure']),
      isZeroValid: z.literal(true).optional(),
      program: z.object({
        path,
        language: z.enum(Object.keys(LANGUAGES) as LanguageId[]),
        files: z.record(path, hash),
      }),
    }),
  ),
  checkerArguments: z.array(text),
  maxScore: number.nullable(),
  objective: objective.nullable(),
  target: number.nullable(),
  acceptedAnswers: z.array(text).optional(),
});

const facts = z.object({
  secret: z.array(z.tuple([whole, text])),
  tests: z.array(z.object({ id: whole, versionId: whole, name: text, target: number.nullable() })),
  groups: z.array(
    z.object({
      name: text,
      aggregation: z.enum(['sum', 'avg', 'min', 'max', 'product', 'pass-fail']),
      requires: z.array(text),
      points: number.optional(),
    }),
  ),
  objective,
  isOpenEnded: truth,
  measure: text.default(''),
  ranksByValue: truth.default(false),
  weight: number,
  counts: z.enum(['best', 'last', 'chosen']),
  isBlind: truth,
  wholeSubmissions: truth,
  requiredOfAll: z.array(z.tuple([whole, whole])),
  /** The secret test cases of each revision. */
  secretIn: z.record(text, z.array(whole)),
  /** Each test case's versions, with their inputs' hashes. */
  inputs: z.record(text, z.array(z.tuple([whole, hash]))),
});

const inputAndAnswer = { input: hash, answer: hash.nullable() };

const output = z.object({
  test: text,
  /** Null once the output is erased. */
  sha256: hash.nullable(),
  verdict: z.enum(VERDICTS),
  /** The score in millionths of a point, after any late share. */
  score: number,
  value: number,
  finalScore: number,
  finalValue: number.nullable(),
  textDigest: text.nullable(),
  ...inputAndAnswer,
  earlier: z.array(z.object(inputAndAnswer)),
  /** By hash, the test case whose input was sent by mistake as this output. */
  inputOf: z.record(hash, text),
  isPersonal: truth,
  /** An index into the record's list of criteria. */
  criteria: whole,
  testCaseId: whole,
  versionId: whole,
  repeated: truth,
  isInput: truth,
});

export const ARCHIVED_SETTINGS = namesByEffectOnMarks('directly');

/** An archive lacks the settings that were added after it was made, so only those of the first archives are required. */
const settings = schemaOf(ARCHIVED_SETTINGS)
  .partial()
  .required({ penaltyMinutes: true, tieBreak: true, durationMinutes: true })
  .extend({
    rule: z.enum(Object.keys(RULES)),
    startAt: whole,
    endAt: whole,
    /** An archive from before version 0.3 has no time zone, and was ranked by rules that have since been corrected. */
    timeZone: text.refine(IANAZone.isValidZone, 'It is no time zone.').optional(),
    /** Any steps, as a stored policy need not pass today's checks. */
    late: z.array(z.object({ minutes: number, share: number })),
  });

export const archiveRecord = z.object({
  rows: z.array(z.looseObject({ username: text })),
  settings,
  problems: z.array(
    z.object({ id: whole, slug: text, label: text, opensAt: whole.nullable(), dueAt: whole.nullable(), facts }),
  ),
  criteria: z.array(criteria),
  contestants: z.array(
    z.object({
      username: text,
      startedAt: whole.nullable(),
      extraTime: whole,
      extensions: z.record(text, whole),
      adjustments: z.array(z.object({ problemId: whole, score: number, penalty: number })),
      setAside: z.array(whole),
      submissions: z.array(
        z.object({
          id: whole,
          problem: text,
          time: z.iso.datetime(),
          revisionId: whole,
          isChosen: truth.nullable(),
          attempt: z.object({ id: whole, givenBack: truth }).nullable(),
          outputs: z.array(output),
        }),
      ),
    }),
  ),
});

export type ArchiveRecord = z.output<typeof archiveRecord>;
export type ArchivedContestant = ArchiveRecord['contestants'][number];
export type ArchivedOutput = z.output<typeof output>;
