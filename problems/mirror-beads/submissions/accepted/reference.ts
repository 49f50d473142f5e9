// One bead of each pair that differs must be painted.
import { readInput } from '#lib/input.ts';
import { printLines, times } from '#lib/output.ts';

const input = await readInput();
const answers = times(input.number(), () => {
  const beads = [...input.word()];
  const unlike = beads.filter((bead, index) => bead !== beads.at(-1 - index));
  return unlike.length / 2;
});
printLines(answers);
