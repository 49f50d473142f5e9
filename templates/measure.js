// A measure for Linejudge. As it stands, it is the largest absolute error, where lower is better.
// It gets the matched rows, once for the public ones and once for the private ones. Its file's name heads the scoreboard.
import { readFileSync } from 'node:fs';

const rows = readFileSync(0, 'utf8').trim().split('\n').slice(1);
const errors = rows.map((row) => row.split(',').slice(-2)).map(([answer, prediction]) => Math.abs(answer - prediction));
console.log(errors.reduce((largest, error) => Math.max(largest, error)));
