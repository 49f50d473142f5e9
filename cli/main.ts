#!/usr/bin/env node

import { Command, CommanderError, InvalidArgumentError } from 'commander';
import { version } from '../common/package-root.ts';
import { Refusal } from '../server/base/refusal.ts';
import { SetupError } from '../server/base/setup-error.ts';
import { Declined, UsageError } from './errors.ts';

/** Each command's module loads only when it runs, and its function returns the exit code. */
function run<Arguments extends unknown[]>(load: () => Promise<(...args: Arguments) => Promise<number>>) {
  return async (...args: Arguments): Promise<void> => {
    process.exitCode = await (await load())(...args);
  };
}

const program = new Command('linejudge')
  .description('An online judge for output-only contests. Exit codes: 0 success, 1 a negative result, 2 a wrong call.')
  .version(version)
  .showHelpAfterError('Add --help to see how it is used.')
  .exitOverride();

program
  .command('serve')
  .description('Start the judge: the web server, its queue and a worker')
  .option('--lan', 'accept connections from other computers, and show the address to hand out')
  .addHelpText(
    'after',
    '\nSettings come from the environment: HOST, PORT, LINEJUDGE_DATA, REDIS_URL and those in the manual.',
  )
  .action(run(async () => (await import('./serve.ts')).serve));

program
  .command('demo')
  .description('Start a throwaway judge with a contest in full swing. Its data goes when it stops')
  .action(run(async () => (await import('./demo.ts')).demo));

program
  .command('worker')
  .description('Judge for a server on another machine')
  .addHelpText(
    'after',
    '\nIt needs REDIS_URL, LINEJUDGE_SERVER and LINEJUDGE_WORKER_TOKEN in the environment.\nLINEJUDGE_CACHE and LINEJUDGE_CACHE_MIB say where it caches files, and how many.',
  )
  .action(run(async () => (await import('./worker.ts')).worker));

program
  .command('backup')
  .description('Copy the data folder, consistently. The judge may be running')
  .argument('<folder>', "a new or empty folder, or this judge's earlier backup to bring up to date")
  .action(run(async () => (await import('./backup.ts')).backup));

program
  .command('restore')
  .description('Check a backup, and make a data folder of it. LINEJUDGE_DATA must be new or empty')
  .argument('<folder>', 'the backup')
  .action(run(async () => (await import('./restore.ts')).restore));

program
  .command('doctor')
  .description('Check the queue with a trial job, and compilers, isolation, disk and data. Exits with 1 on a fault')
  .action(run(async () => (await import('./doctor.ts')).doctor));

program
  .command('solve')
  .description("Run a problem's reference solver from standard input to standard output")
  .argument('<problem-dir>', "the problem's package")
  .action(run(async () => (await import('./solve.ts')).solve));

program
  .command('verify')
  .description('Check a whole problem package: its inputs, answers, solvers and checker')
  .argument('<package>', "the package's folder or zip")
  .option('--no-strict', 'only warn of settings and directives that are not understood')
  .action(run(async () => (await import('./verify.ts')).verify));

program
  .command('standings')
  .description("Rank a Contest API event feed with the scoreboard's own code")
  .argument(
    '<event-feed>',
    "a file with one JSON event on each line, or a live feed's address, with user:password@ if need be",
  )
  .option('--json', 'print {rows: [{rank, team, solved, penalty}]}')
  .action(run(async () => (await import('./standings.ts')).standings));

program
  .command('archive')
  .description('Write a finished contest as static files. The judge may be running')
  .argument('<contest>', "the contest's short name")
  .argument('<folder>', 'a new or empty folder')
  .option('--real-names', 'show names, not aliases, though the scoreboard is not public')
  .action(run(async () => (await import('./archive.ts')).archive));

program
  .command('audit')
  .description("Judge and rank an archive's contest again. Exits with 0 only if its results follow from its files")
  .argument('<folder>', 'the archive')
  .option('--trust', 'run its checkers unasked where they cannot be isolated')
  .action(run(async () => (await import('./audit.ts')).audit));

program
  .command('reset-password')
  .description('Give an account a new random password, print it, and clear its second factor. The judge may be running')
  .argument('[username]', 'the account', 'admin')
  .action(run(async () => (await import('./reset-password.ts')).resetPassword));

program
  .command('check')
  .description("Compare an output with an answer, or judge it by a package's test case and checker")
  .usage('[options] <answer> <output>\n       linejudge check <output> --problem <dir> --test <name>')
  .argument('<answer>', 'the right answer; with --test, the file to judge')
  .argument('[output]', 'the file to judge')
  .option('--test <name>', 'judge for this test case of the package, with its own checker')
  .option('--problem <dir>', "compare by this problem package's rules")
  .option('--tolerance <e>', 'accept numbers within this absolute or relative error')
  .option('--measure <name>', 'measure a CSV of predictions, as by accuracy, rmse, log-loss or auc')
  .option('--json', 'print {verdict, line, message}')
  .action(run(async () => (await import('./check.ts')).check));

program
  .command('login')
  .description('For contestants: log in to a judge, and keep a token that only you can read')
  .argument('<url>', "the judge's address")
  .option('--username <name>', 'ask only for the password, which may come from standard input')
  .option('--token', 'ask for a token from your account page instead')
  .action(run(async () => (await import('./login.ts')).login));

program
  .command('logout')
  .description('Revoke and forget the token')
  .action(run(async () => (await import('./login.ts')).logout));

const numberUpTo =
  (most: number, isWhole: boolean) =>
  (typed: string): number => {
    const given = Number(typed);
    if (given > 0 && given <= most && (!isWhole || Number.isInteger(given))) return given;
    throw new InvalidArgumentError(`Use a ${isWhole ? 'whole ' : ''}number above 0, and at most ${most}.`);
  };

/** A command that works on one problem. */
function problemCommand(name: string, description: string): Command {
  return program
    .command(name)
    .description(description)
    .option('--contest <slug>', 'the contest, if several are running; remembered in this folder')
    .option('--problem <slug-or-label>', 'the problem; remembered in this folder');
}

const START_ATTEMPT = ['--start-attempt', 'in a timed problem, start the timer if it is not running'] as const;
const NOTE = ['--note <text>', 'your own words on it, such as the method'] as const;
const YES = ['--yes', 'send without asking though some outputs are missing, whatever that costs'] as const;
const SOURCE = ['--source <file>', 'your program, if the contest asks for it'] as const;

problemCommand('download', "Save a problem's inputs in this folder")
  .option(...START_ATTEMPT)
  .action(run(async () => (await import('./download.ts')).download));

problemCommand('submit', 'Upload outputs and print their verdicts. Exits with 0 only if all are accepted')
  .argument('<files...>', 'outputs named after their test cases, or folders or archives of them')
  .option('--test <name>', 'the test case of a single file, whatever it is called')
  .option(...YES)
  .option(...NOTE)
  .option(...SOURCE)
  .action(run(async () => (await import('./submit.ts')).submit));

problemCommand(
  'run',
  'Run your program on every input, samples first, and upload the outputs. Exits with 0 only if all are accepted',
)
  .usage('[options] -- <command...>')
  .argument('<command...>', 'reads an input on standard input, and prints its output')
  .option('--jobs <n>', 'how many to run at once', numberUpTo(256, true), 1)
  .option('--timeout <seconds>', 'end a run that takes longer, and go on', numberUpTo(1e6, false))
  .option('--only <glob>', "only the test cases whose names match, as in '00*' or 'a,b'")
  .option('--no-send', 'only save the outputs in this folder')
  .option(...YES)
  .option(...NOTE)
  .option(...START_ATTEMPT)
  .option(...SOURCE)
  .action(run(async () => (await import('./run.ts')).run));

program
  .command('scoreboard')
  .description('Print the scoreboard around your own row')
  .option('--contest <slug>', 'the contest, if several are running')
  .option('--rows <n>', 'how many rows', numberUpTo(1000, true), 11)
  .action(run(async () => (await import('./scoreboard.ts')).scoreboard));

for (const command of program.commands.filter((one) =>
  ['archive', 'backup', 'doctor', 'reset-password'].includes(one.name()),
)) {
  command.addHelpText('after', '\nIt works on the data folder in LINEJUDGE_DATA, or else ./data.');
}

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : 2;
  } else if (error instanceof Declined) {
    console.error(error.message);
    process.exitCode = 1;
  } else if (error instanceof UsageError || error instanceof SetupError || error instanceof Refusal) {
    console.error(error.message);
    process.exitCode = 2;
  } else {
    throw error;
  }
}
