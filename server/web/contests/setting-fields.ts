import type { ContestFields } from '../../domain/contests/contest-fields.ts';
import { RULES } from '../../domain/standings/rules.ts';
// A contest's settings as its form shows and reads them, and as the audit log names them.

export interface SettingField {
  name: keyof ContestFields;
  label: string;
  hint?: string;
  /** By default, a line of text. */
  type?: 'checkbox' | 'number' | 'textarea' | 'datetime-local';
  options?: string[][];
  attributes?: string;
  /** Left empty, it is turned off. Any other stays as it is. */
  mayBeNone?: true;
}

const FROM_ONE = 'min="1"';

export const SETTING_SECTIONS: Record<string, SettingField[]> = {
  'Who takes part, and who sees': [
    {
      name: 'entry',
      label: 'Entry',
      options: [
        ['open', 'Open to anybody signed in'],
        ['code', 'By join code'],
        ['roster', 'By roster'],
      ],
    },
    {
      name: 'scoreboard',
      label: 'Who sees the scoreboard',
      options: [
        ['public', 'Anybody'],
        ['contestants', 'Its contestants'],
        ['staff', 'Staff only'],
      ],
    },
    {
      name: 'verdicts',
      label: 'Verdicts',
      options: [
        ['immediate', 'Shown at once'],
        ['after-end', 'Withheld until released'],
      ],
      hint: 'Samples are always judged openly.',
    },
    {
      name: 'feedback',
      label: 'Feedback',
      options: [
        ['verdict', 'The verdict only'],
        ['line', 'Also the first wrong line'],
        ['diff', 'Also the answer there'],
      ],
      hint: 'If answers are like yes or no, naming the wrong line tells the right answer.',
    },
    {
      name: 'freeze',
      label: 'Freeze (optional)',
      type: 'datetime-local',
      hint: 'From then on, the scoreboard shows tries as pending.',
    },
    {
      name: 'teamSize',
      label: 'Most members of a team',
      type: 'number',
      attributes: 'min="1" max="100"',
      hint: '1 for no teams.',
    },
    { name: 'aliases', label: 'Show aliases in place of names', type: 'checkbox' },
    { name: 'unlisted', label: 'List it only for those entered', type: 'checkbox' },
  ],
  Scoring: [
    { name: 'rule', label: 'Ranking', options: Object.entries(RULES).map(([name, { words }]) => [name, words.choice]) },
    {
      name: 'counts',
      label: 'What counts',
      options: [
        ['', 'The best, or if withheld the last'],
        ['best', 'The best output'],
        ['last', 'The last output'],
        ['chosen', 'Two that they choose'],
      ],
      mayBeNone: true,
    },
    {
      name: 'tieBreak',
      label: 'Ties in points go to',
      options: [
        ['last-gain', 'The earlier last gain'],
        ['time-sum', 'Less penalty: the sum of times'],
        ['last-time', 'Less penalty: the last time'],
      ],
    },
    {
      name: 'penaltyMinutes',
      label: 'Penalty for a wrong try (minutes)',
      type: 'number',
      attributes: 'min="0"',
      hint: 'Under ICPC rules, or where a penalty breaks ties.',
    },
    { name: 'wholeSubmissions', label: 'Count whole submissions, not single test cases', type: 'checkbox' },
  ],
  'Time and limits': [
    {
      name: 'durationMinutes',
      label: 'Own clocks (minutes)',
      type: 'number',
      attributes: FROM_ONE,
      mayBeNone: true,
      hint: 'Each contestant presses Start, and has this long. Leave it empty for one clock.',
    },
    {
      name: 'late',
      label: 'Late policy',
      mayBeNone: true,
      hint: 'Such as 1 day: 80%, 1 week: 50%. Later earns nothing. Left empty, a problem closes when it is due.',
    },
    {
      name: 'wrongWaitSeconds',
      label: 'Waits after wrong answers (seconds)',
      mayBeNone: true,
      hint: 'Such as 60 60 300. The last one repeats.',
    },
    {
      name: 'submissionsPerDay',
      label: 'Uploads a day',
      type: 'number',
      attributes: FROM_ONE,
      mayBeNone: true,
      hint: 'For each problem. Leave it empty for no cap.',
    },
    {
      name: 'outputsPerTestCase',
      label: 'Outputs per test case',
      hint: 'Under points or relative. A number, or none. Left empty, it is 50, or none where outputs are to be improved.',
    },
    {
      name: 'submissionsPerMinute',
      label: 'Uploads a minute',
      type: 'number',
      attributes: FROM_ONE,
      hint: 'For each contestant.',
    },
    {
      name: 'sourceRequired',
      label: 'Ask for the source file with each upload',
      type: 'checkbox',
      hint: 'It is stored for admins to read, and never run.',
    },
  ],
  'Its page': [
    {
      name: 'description',
      label: 'Description',
      type: 'textarea',
      attributes: 'rows="5" maxlength="20000" dir="auto"',
      hint: 'Markdown. Anybody who opens the contest sees it, above its rules.',
    },
  ],
};

export const SETTING_FIELDS = Object.values(SETTING_SECTIONS).flat();
