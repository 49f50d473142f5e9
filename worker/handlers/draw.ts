import { join } from 'node:path';
import { measureOf, printsScore } from '../../common/checker-kinds.ts';
import { formatBytes } from '../../common/format-bytes.ts';
import type { Assessment, Checker, OutputToJudge } from '../../common/jobs.ts';
import type { Program } from '../../common/programs/program.ts';
import { isValid } from '../../common/verdict.ts';
import { describeEnding } from '../programs/ending.ts';
import { assess } from './assess.ts';
import { type CheckedFiles, PROTOCOLS } from './checker-protocols.ts';
import { type Drawn, MAX_PICTURE_BYTES, pictureIn, plainFilesIn, svgLeftBy } from './pictures.ts';
import { type Drawing, withCheckedFiles } from './run-checkers.ts';
import { dataOf, type Workshop } from './workshop.ts';

/** Other pictures wait for the visualiser, so its time is short. */
const MAX_SECONDS = 10;
/** A visualiser may end as any program does, or as a checker does. */
const CLEAN_EXITS = [0, 42, 43];
const DREW_NOTHING =
  'drew nothing that can be shown. It must write teamimage.svg, .png or .jpg, ' +
  `of up to ${formatBytes(MAX_PICTURE_BYTES)}, into the folder that is its third argument.`;

async function stored({ blobs }: Workshop, drawn: Drawn | null, maxBytes: number): Promise<Partial<Assessment>> {
  if (!drawn) return {};
  if (drawn.bytes.length > maxBytes) return { isPictureLeftOut: true };
  return { picture: { name: drawn.name, ...(await blobs.put([drawn.bytes])) } };
}

interface Visualised {
  picture: Drawn | null;
  fault: string | null;
}

/** `files` and `feedback` are what the checker had and left. */
async function visualise(
  workshop: Workshop,
  visualiser: Program,
  files: CheckedFiles,
  feedback: string | null,
  isOutputValid: boolean,
): Promise<Visualised> {
  const { runner, limits, boxes } = workshop;
  const copies = Object.fromEntries(
    feedback ? plainFilesIn(feedback).map((name) => [`feedback/${name}`, join(feedback, name)]) : [],
  );
  const request = {
    ...PROTOCOLS.icpc.request(files, []),
    copies,
    boxes,
    limits: { ...limits, seconds: Math.min(limits.seconds, MAX_SECONDS) },
  };
  return runner.run(visualiser, request, async (run) => {
    const failure = (how: string): string => `The visualiser ${visualiser.path} ${how}`;
    if (run.excess) return { picture: null, fault: failure(describeEnding(run)) };
    const picture = await pictureIn(join(run.folder, 'feedback'));
    // A rejected output may be any junk, which a visualiser need not be able to draw.
    if (!isOutputValid) return { picture, fault: null };
    if (!CLEAN_EXITS.includes(run.code)) return { picture, fault: failure(describeEnding(run)) };
    return { picture, fault: picture ? null : failure(DREW_NOTHING) };
  });
}

const notRun = ({ message }: Error): string => `The visualiser could not be run. ${message}`;

const leftBy = (checker: Checker, folder: string): Promise<Drawn | null> =>
  printsScore(checker) ? svgLeftBy(checker.program, folder) : pictureIn(join(folder, 'feedback'));

/** Adds the visualiser's picture, or else the checker's. It never throws, so a failure to draw changes no verdict. */
const drawingBy =
  (workshop: Workshop, visualiser: Program | null, maxBytes: number): Drawing =>
  async (assessment, files, run) => {
    const feedback = run && join(run.folder, 'feedback');
    const failed = (error: Error): Visualised => ({ picture: null, fault: notRun(error) });
    const drawn =
      visualiser && (await visualise(workshop, visualiser, files, feedback, isValid(assessment.verdict)).catch(failed));
    const picture = drawn?.picture ?? (run && (await leftBy(run.checker, run.folder).catch(() => null)));
    const kept = await stored(workshop, picture, maxBytes).catch((error: Error) => ({
      ...(visualiser && { visualiserFault: notRun(error) }),
    }));
    return { ...assessment, ...kept, ...(drawn?.fault && { visualiserFault: drawn.fault }) };
  };

/** Judges one output, and adds its picture and any fault of the visualiser's. */
export async function assessAndDraw(
  workshop: Workshop,
  task: Pick<OutputToJudge, 'criteria' | 'visualiser' | 'input' | 'answer' | 'output' | 'maxPictureBytes'>,
): Promise<Assessment> {
  const { criteria, visualiser, output, maxPictureBytes = MAX_PICTURE_BYTES } = task;
  const drawing = drawingBy(workshop, visualiser, maxPictureBytes);
  const assessment = await assess(workshop, criteria, task, output, drawing);
  const isDrawn = criteria.checkers.length > 0 && !measureOf(criteria);
  // A presentation error is free, so a picture of it would be a free look at the answer.
  if (!visualiser || isDrawn || assessment.verdict === 'presentation-error') return assessment;
  return withCheckedFiles(workshop, criteria, task, await dataOf(workshop, output), (files) =>
    drawing(assessment, files, null),
  ).catch((error: Error) => ({ ...assessment, visualiserFault: notRun(error) }));
}
