import { printLines } from '#lib/output.ts';
import { readMaze, stepsToStrawberries } from '../../lib/maze.ts';

printLines(stepsToStrawberries(await readMaze(), 'oldest'));
