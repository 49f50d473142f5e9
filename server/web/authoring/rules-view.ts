// The form of a problem's programs and comparison.

import { CHECKER_KINDS, measureOf, printsScore } from '../../../common/checker-kinds.ts';
import type { CheckerProtocol } from '../../../common/jobs.ts';
import { LANGUAGES } from '../../../common/programs/languages.ts';
import type { Program } from '../../../common/programs/program.ts';
import { MEASURES } from '../../../common/table/measures.ts';
import { may } from '../../domain/accounts/permissions.ts';
import { objectiveOf, type ProblemRules } from '../../domain/problems/model.ts';
import type { Problem } from '../../domain/problems/problems.ts';
import { rulesInDraft } from '../../domain/rejudging/drafts.ts';
import { draftCheckup } from '../../domain/rejudging/progress.ts';
import { testStates } from '../../domain/rejudging/test-states.ts';
import type { Call } from '../http/route.ts';
import { draftProgress, type ProblemPage, problemPage } from '../rejudging/heading-view.ts';
import { type TemplateLink, templateLinks } from './program-templates.ts';

const MAX_FILES_LISTED = 50;

interface Role {
  name: string;
  label: string;
  hint: string;
  programsIn(rules: ProblemRules): (Program | null)[];
}

const ROLES: Role[] = [
  {
    name: 'solver',
    label: 'Reference solver',
    hint: 'Reads an input and prints its answer. Without one, you supply each answer, or a checker needs none.',
    programsIn: ({ solver }) => [solver],
  },
  {
    name: 'checker',
    label: 'Checker',
    hint: 'For problems with many right answers. It replaces the comparison.',
    programsIn: ({ checkers }) => checkers.flatMap(({ program, protocol }) => (protocol === 'measure' ? [] : program)),
  },
  {
    name: 'validator',
    label: 'Input validator',
    hint: 'Exits with 42 for a valid input; otherwise it prints why not.',
    programsIn: ({ validators }) => validators,
  },
  {
    name: 'generator',
    label: 'Generator',
    hint: 'Is given a seed and your arguments, and prints an input.',
    programsIn: ({ generator }) => [generator],
  },
  {
    name: 'visualiser',
    label: 'Visualiser',
    hint: 'Is run as an ICPC checker is, and writes teamimage.svg or teamimage.png to the feedback folder.',
    programsIn: ({ visualiser }) => [visualiser],
  },
];

const MEASURE_ROLE: Role = {
  name: 'measure',
  label: 'Measuring program',
  hint: 'Reads a CSV of the matched rows, with the columns id, answer and prediction, and prints one number.',
  programsIn: ({ checkers }) => checkers.flatMap(({ program, protocol }) => (protocol === 'measure' ? program : [])),
};

interface RoleView {
  name: string;
  label: string;
  hint: string;
  programs: { language: string; files: { name: string; address: string }[] }[];
  /** Null if there is no program to remove. */
  removeLabel: string | null;
}

interface CheckerView {
  objective: ProblemRules['objective'];
  kinds: string[][];
  /** The kind that a trial run suggests, which is chosen at first. */
  suggested: { protocol: string; words: string } | null;
  /** The kind that it is now prints a score. */
  printsScore: boolean;
  zeroIsValid: string;
  templates: TemplateLink[];
}

export interface RulesFields {
  programs: {
    lacksIsolation: boolean;
    languages: string;
    roles: RoleView[];
    checker: CheckerView;
  };
  comparing: {
    comparison: ProblemRules['comparison'];
    measures: string[][];
    own: RoleView & { objective: ProblemRules['objective']; templates: TemplateLink[] };
  };
}

export interface RulesView extends ProblemPage, RulesFields {
  /** How many test cases have comparison rules of their own. */
  ownRules: number;
}

function roleView({ name, label, hint, programsIn }: Role, rules: ProblemRules, home: string): RoleView {
  const programs = programsIn(rules)
    .filter((program) => program !== null)
    .map(({ language, files }) => ({
      language: LANGUAGES[language].name,
      files: Object.keys(files)
        .slice(0, MAX_FILES_LISTED)
        .map((path) => ({
          name: path.slice(path.lastIndexOf('/') + 1),
          address: `${home}/source?path=${encodeURIComponent(path)}`,
        })),
    }));
  if (programs.length === 0) return { name, label, hint, programs, removeLabel: null };
  const noun = label.toLowerCase();
  return { name, label: `Replace the ${noun}`, hint, programs, removeLabel: `Remove the ${noun}` };
}

function checkerView(rules: ProblemRules, suggested: CheckerProtocol | null): CheckerView {
  const [checker] = rules.checkers;
  const now = checker && checker.protocol !== 'measure' ? CHECKER_KINDS[checker.protocol] : null;
  const unsure = 'I do not know: take it for ICPC or testlib, and suggest another after a trial run';
  return {
    objective: now ? objectiveOf(rules) : measureOf(rules) ? null : rules.objective,
    kinds: [['', now ? `As now: ${now}` : unsure], ...Object.entries(CHECKER_KINDS)],
    suggested: suggested && { protocol: suggested, words: CHECKER_KINDS[suggested] },
    printsScore: rules.checkers.some(printsScore),
    zeroIsValid: `${checker?.isZeroValid ?? false}`,
    templates: templateLinks('checker'),
  };
}

export function rulesFields(
  { app, user }: Call,
  rules: ProblemRules,
  home: string,
  suggested: CheckerProtocol | null = null,
): RulesFields {
  return {
    programs: {
      // An admin's programs may run on any worker. A setter's run only on isolated workers, and one is enough.
      lacksIsolation: may(user, 'administer')
        ? app.dispatcher.workers().some(({ isolated }) => !isolated)
        : !app.dispatcher.expectsIsolation(),
      languages: Object.values(LANGUAGES)
        .filter(({ extensions }) => extensions.length > 0)
        .map(({ name }) => name)
        .join(', '),
      roles: ROLES.map((role) => roleView(role, rules, home)),
      checker: checkerView(rules, suggested),
    },
    comparing: {
      comparison: rules.comparison,
      measures: [
        ...Object.entries(MEASURES).map(([measure, { name, objective }]) => [
          measure,
          `${name}: ${objective === 'min' ? 'lower' : 'higher'} is better`,
        ]),
        ['own', 'A measure of your own'],
      ],
      own: {
        ...roleView(MEASURE_ROLE, rules, home),
        objective: measureOf(rules) === 'own' ? rules.objective : null,
        templates: templateLinks('measure'),
      },
    },
  };
}

export function rulesView(call: Call, problem: Problem): RulesView {
  const { app } = call;
  const page = problemPage(problem, draftProgress(app, problem), '/rules');
  return {
    ...page,
    ...rulesFields(call, rulesInDraft(app, problem.id), page.home, draftCheckup(app, problem.id).suggested),
    title: `Programs · ${problem.title}`,
    ownRules: testStates(app, problem.id).filter(({ settings }) => settings.comparison).length,
  };
}
