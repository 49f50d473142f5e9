// A setter's own measure reads the matched rows as a CSV, and prints a number.

import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Checker } from '../../common/jobs.ts';
import { ProgramFault } from '../../common/programs/program.ts';
import type { OwnMeasure } from '../../common/table/measure-table.ts';
import { inChunks } from '../../common/table/read-rows.ts';
import { readEnd } from '../../common/text/read-start.ts';
import { describeEnding } from '../programs/ending.ts';
import { DECIMAL } from './printed-score.ts';
import { runChecker } from './run-checker.ts';
import type { Workshop } from './workshop.ts';

const LAST_LINE_BYTES = 4096;
const NO_VALUE = /^[+-]?(nan|inf(inity)?)$/i;

export const ownMeasure =
  (workshop: Workshop, checker: Checker): OwnMeasure =>
  (lines, usage) =>
    workshop.runner.inScratchFolder(async (scratch) => {
      const stdin = join(scratch, 'rows.csv');
      await writeFile(stdin, inChunks(lines));
      return runChecker(workshop, checker, { arguments: [], stdin }, async (run) => {
        const printed = (await readEnd(run.stdoutPath, LAST_LINE_BYTES)).split('\n').at(-1)?.trim() ?? '';
        if (run.code === 0 && NO_VALUE.test(printed)) return Number.NaN;
        if (run.code === 0 && DECIMAL.test(printed)) return Number(printed);
        // The measure has worked on the public rows, so a judge error would reveal something of the private ones.
        if (usage === 'private') return Number.NaN;
        const fault = run.code
          ? describeEnding(run)
          : `must print a number as its last line, not "${printed.slice(0, 40)}".`;
        throw new ProgramFault(`The measure ${checker.program.path} ${fault}`, true);
      });
    });
