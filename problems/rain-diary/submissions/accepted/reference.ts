import { printLines } from '#lib/output.ts';
import { readDiary } from '../../lib/diary.ts';

const { questions, rainUpTo } = await readDiary();
printLines(questions.map(({ first, last }) => rainUpTo(last) - rainUpTo(first - 1)));
