console.log('Program 6 by team 0');
for (const text of require('node:fs').readFileSync(0, 'utf8').trim().split('\n\n')) {
  // Each play is a location and a piece, such as ['N1E1', '044'].
  const plays = text.split('\n').map((line) => line.trim().split(/ +/));

  // Work out here whether the game keeps to the rules.
  const isValid = true;

  console.log(isValid ? 'valid' : 'invalid');
}
console.log('End of program 6 by team 0');
