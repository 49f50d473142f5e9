import { printLines } from '#lib/output.ts';
import { predictorFrom, readSeeds } from '../../lib/seeds.ts';

const { notes, floor } = await readSeeds();
printLines(['id,kind', ...floor.map(predictorFrom(notes)).map((kind, index) => `${index + 1},${kind}`)]);
