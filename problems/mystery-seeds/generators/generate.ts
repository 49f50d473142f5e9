// The judge takes a generated input's answer from the reference solver, which sees only the input. So a seed goes on
// the floor only if that solver predicts its true kind. The answer is then the truth, and the input does not hold it.
import { generate } from '#lib/generation.ts';
import { times } from '#lib/output.ts';
import { type Note, predictorFrom } from '../lib/seeds.ts';

const KINDS = [...'ABCDEF'];

generate(['NOTES', 'SEEDS'], (random, { NOTES, SEEDS }) => {
  // Each kind has one of three lengths and one of two weights, so that all inputs are about equally hard.
  const [shortest, lightest] = [random.between(20, 40), random.between(2500, 4000)];
  const typical = random.shuffled(KINDS).map((kind, index) => ({
    kind,
    length: shortest + 18 * (index % 3) + random.between(-2, 2),
    weight: lightest + 3200 * (index % 2) + random.between(-300, 300),
  }));
  const noise = (size: number): number => random.between(-size, size) + random.between(-size, size);
  const grow = ({ kind, length, weight }: Note): Note => ({
    kind,
    length: length + noise(6),
    weight: weight + noise(1000),
  });

  const rounds = times(Math.ceil(NOTES / KINDS.length), () => typical);
  const grown = random.shuffled(rounds.flat().slice(0, NOTES)).map(grow);
  const miswrite = (note: Note): Note => ({ ...note, kind: random.pick(KINDS.filter((kind) => kind !== note.kind)) });
  const notes = random.shuffled(grown.map((note, index) => (index < Math.floor(NOTES / 10) ? miswrite(note) : note)));

  const predict = predictorFrom(notes);
  const floor: Note[] = [];
  while (floor.length < SEEDS) {
    const seed = grow(random.pick(typical));
    if (predict(seed) === seed.kind) floor.push(seed);
  }
  return [
    [NOTES, SEEDS],
    ...notes.map(({ length, weight, kind }) => [length, weight, kind]),
    ...floor.map(({ length, weight }) => [length, weight]),
  ];
});
