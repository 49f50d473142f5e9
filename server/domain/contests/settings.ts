// A contest's settings, in the order of their form. From an entry here follow its field of `Contest`, how it is stored
// and checked, its place on the form, in the API, the audit log and the archive. Its default is its column's.

import { IANAZone } from 'luxon';
import { z } from 'zod';
import { requiredLine, wholeNumber } from '../../base/fields.ts';
import { choice, list, number, orNone, type Setting, tick } from './setting-kinds.ts';

const MAX_STEPS = 100;
const SHARE_RULE = 'Use a share from 0 to 1, which is 100%.';

const lateSteps = z
  .array(
    z.strictObject({
      minutes: wholeNumber(1, 1e7),
      share: z.number(SHARE_RULE).min(0, SHARE_RULE).max(1, SHARE_RULE),
    }),
  )
  .max(MAX_STEPS)
  .refine(
    (steps) => steps.every(({ minutes }, index) => minutes > (steps[index - 1]?.minutes ?? 0)),
    'Put the steps in order of time.',
  )
  .refine(
    (steps) => steps.every(({ share }, index) => share <= (steps[index - 1]?.share ?? 1)),
    'A later step would earn more than an earlier one. Let the shares fall.',
  );

type Section = Record<string, Setting & { label: string }>;

/** Settings that a page draws by itself, outside the form's sections. */
const UNLABELLED = {
  name: { schema: requiredLine(100), decidesMarks: 'no' },
  format: { schema: z.string().nullable(), decidesMarks: 'no' },
  timeZone: {
    schema: z.string().refine(IANAZone.isValidZone, 'Use the name of a time zone, such as Europe/Warsaw.'),
    decidesMarks: 'directly',
  },
  personalInputs: { ...tick, decidesMarks: 'no' },
} satisfies Record<string, Setting>;

const PEOPLE = {
  entry: {
    ...choice({ open: 'Open to anybody signed in', code: 'By join code', roster: 'By roster' }),
    decidesMarks: 'no',
    label: 'Entry',
  },
  joinByName: {
    ...tick,
    decidesMarks: 'no',
    label: 'Let the join code make accounts, as in a lesson',
    hint: 'At /join, pupils give the code, a name and a password. This works even while registration is closed.',
  },
  scoreboard: {
    ...choice({ public: 'Anybody', contestants: 'Its contestants', staff: 'Staff only' }),
    decidesMarks: 'no',
    label: 'Who sees the scoreboard',
  },
  verdicts: {
    ...choice({ immediate: 'Shown at once', 'after-end': 'Withheld until released' }),
    decidesMarks: 'through-facts',
    label: 'Verdicts',
    hint: 'Samples are always judged openly.',
  },
  feedback: {
    ...choice({ verdict: 'The verdict only', line: 'Also the first wrong line', diff: 'Also the answer there' }),
    decidesMarks: 'no',
    label: 'Feedback',
    hint: 'If answers are like yes or no, naming the wrong line tells the right answer.',
  },
  teamSize: { ...number(1, 100), decidesMarks: 'no', label: 'Most members of a team', hint: '1 for no teams.' },
  aliases: { ...tick, decidesMarks: 'no', label: 'Show aliases in place of names' },
  unlisted: { ...tick, decidesMarks: 'no', label: 'List it only for those entered' },
} satisfies Section;

const SCORING = {
  /** The name of one of the standings' rules. */
  rule: { schema: z.string(), decidesMarks: 'directly', label: 'Ranking' },
  /** Which result stands. Null leaves that to `countsOf`. */
  counts: {
    ...orNone(
      choice({ best: 'The best output', last: 'The last output', chosen: 'Two that they choose' }),
      'The best, or if withheld the last',
    ),
    decidesMarks: 'through-facts',
    label: 'What counts',
  },
  tieBreak: {
    ...choice({
      'last-gain': 'The earlier last gain',
      'time-sum': 'Less penalty: the sum of times',
      'last-time': 'Less penalty: the last time',
    }),
    decidesMarks: 'directly',
    label: 'Ties in points go to',
  },
  penaltyMinutes: {
    ...number(0, 100_000),
    decidesMarks: 'directly',
    label: 'Penalty for a wrong try (minutes)',
    hint: 'Under ICPC rules, or where a penalty breaks ties.',
  },
  wholeSubmissions: { ...tick, decidesMarks: 'through-facts', label: 'Count whole submissions, not single test cases' },
} satisfies Section;

const LIMITS = {
  durationMinutes: {
    ...orNone(number(1, 1e6)),
    decidesMarks: 'directly',
    label: 'Own clocks (minutes)',
    hint: 'Each contestant presses Start, and has this long. Leave it empty for one clock.',
  },
  late: {
    ...list(lateSteps),
    decidesMarks: 'directly',
    label: 'Late policy',
    hint: 'Such as 1 day: 80%, 1 week: 50%. Later earns nothing. Left empty, a problem closes when it is due.',
  },
  wrongWaitSeconds: {
    ...list(z.array(wholeNumber(0, 1e6)).max(MAX_STEPS, `Use at most ${MAX_STEPS} waits.`)),
    decidesMarks: 'no',
    label: 'Waits after wrong answers (seconds)',
    hint: 'Such as 60 60 300. The last one repeats.',
  },
  submissionsPerDay: {
    ...orNone(number(1, 1e6)),
    decidesMarks: 'no',
    label: 'Uploads a day',
    hint: 'For each problem. Leave it empty for no cap.',
  },
  /** Holds under a rule by which wrong outputs are otherwise free. Null is no cap; `default` leaves it to `outputCap`. */
  outputsPerTestCase: {
    schema: z
      .union([z.literal('default'), wholeNumber(1, 1e9)], 'Use a whole number from 1 to 1000000000, or none.')
      .nullable(),
    storage: {
      select: "iif(has_default_cap, 'default', outputs_per_test_case)",
      columnsOf: (cap) => ({
        has_default_cap: Number(cap === 'default'),
        outputs_per_test_case: cap === 'default' ? null : cap,
      }),
    },
    decidesMarks: 'no',
    label: 'Outputs per test case',
    hint: 'Under points or relative. A number, or none. Left empty, it is 50, or none where outputs are to be improved.',
  },
  submissionsPerMinute: {
    ...number(1, 1e9),
    decidesMarks: 'no',
    label: 'Uploads a minute',
    hint: 'For each contestant.',
  },
  sourceRequired: {
    ...tick,
    decidesMarks: 'no',
    label: 'Ask for the source file with each upload',
    hint: 'It is stored for admins to read, and never run.',
  },
} satisfies Section;

const SOLVING = {
  editor: {
    ...tick,
    decidesMarks: 'no',
    label: 'Give each problem an editor',
    hint: 'Contestants write Python or JavaScript on the page. It runs in their own browser, never on the server.',
  },
  staffSeeCode: {
    ...tick,
    decidesMarks: 'no',
    label: 'Let staff see code as it is typed',
    hint: 'The editor tells contestants so. Code that was typed while this was off stays private until it is edited.',
  },
  hints: {
    ...tick,
    decidesMarks: 'no',
    label: 'Let contestants open hints',
    hint: 'One at a time, where a problem has some. They cost nothing, and staff see who opened which.',
  },
  editorials: {
    ...choice({
      'with-answers': 'With the published answers',
      'once-solved': 'Also to whoever has solved the problem',
    }),
    decidesMarks: 'no',
    label: 'Show editorials',
    hint: 'An editorial explains the solution, and a solver can pass it on. One for a problem with values waits for the answers.',
  },
} satisfies Section;

const PAGE = {
  description: {
    schema: z.string().max(20_000, 'Use at most 20,000 characters.'),
    type: 'textarea',
    attributes: 'rows="5" maxlength="20000" dir="auto"',
    decidesMarks: 'no',
    label: 'Description',
    hint: 'Markdown. Anybody who opens the contest sees it, above its rules.',
  },
} satisfies Section;

/** By their headings on the form. */
export const SECTIONS: Record<string, Section> = {
  'Who takes part, and who sees': PEOPLE,
  Scoring: SCORING,
  'Time and limits': LIMITS,
  'Help with solving': SOLVING,
  'Its page': PAGE,
};

export const SETTINGS = { ...UNLABELLED, ...PEOPLE, ...SCORING, ...LIMITS, ...SOLVING, ...PAGE };

type Declared = typeof SETTINGS;

export type SettingName = keyof Declared;

export type ContestSettings = {
  [Name in keyof Declared]: Declared[Name] extends { storage: 'list' }
    ? NonNullable<z.output<Declared[Name]['schema']>>
    : z.output<Declared[Name]['schema']>;
};

export const ALL_SETTINGS = Object.entries(SETTINGS).map(([name, setting]): Setting & { name: SettingName } => ({
  ...setting,
  name: name as SettingName,
}));

type NamesWhere<Effect> = {
  [Name in SettingName]: Declared[Name]['decidesMarks'] extends Effect ? Name : never;
}[SettingName];

export const namesByEffectOnMarks = <Effect extends Setting['decidesMarks']>(effect: Effect): NamesWhere<Effect>[] =>
  ALL_SETTINGS.filter(({ decidesMarks }) => decidesMarks === effect).map(({ name }) => name as NamesWhere<Effect>);

export const schemaOf = <Name extends SettingName>(
  names: Name[],
): z.ZodObject<{ [N in Name]: Declared[N]['schema'] }> =>
  z.object(Object.fromEntries(names.map((name) => [name, SETTINGS[name].schema]))) as never;
