// A checker for Linejudge. As it stands, it accepts the answer's words in any order.
// It is run as: checker input answer feedback/ < output
import { readFileSync, writeFileSync } from 'node:fs';

const [inputPath, answerPath, feedback] = process.argv.slice(2);
const wordsIn = (file) => readFileSync(file, 'utf8').split(/\s+/).filter(Boolean);
const words = { input: wordsIn(inputPath), answer: wordsIn(answerPath), output: wordsIn(0) };

/** The contestant reads this, so do not quote the answer. */
function reject(why) {
  writeFileSync(`${feedback}/teammessage.txt`, why);
  process.exit(43);
}

/** Give a score for partial points, or the value in an optimisation problem. */
function accept(score) {
  if (score !== undefined) writeFileSync(`${feedback}/score.txt`, `${score}`);
  process.exit(42);
}

// Put your own checks here. The output may be any junk: reject it, and never crash on it.
if (words.output.length !== words.answer.length) reject('The output has too few or too many words.');
if (words.output.sort().join(' ') !== words.answer.sort().join(' ')) reject('The output has a wrong word.');
accept();
