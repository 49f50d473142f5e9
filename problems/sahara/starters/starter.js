for (let number = 1; ; number++) {
  const cells = readline().trim().split(/ +/).map(Number);
  if (cells[0] === 0) break;
  const playerOne = cells.slice(0, 6);
  const playerTwo = cells.slice(6);

  // Work out here whether player one can trap a pyramid.
  const answer = 'FREE';

  console.log(`${number}. ${answer}`);
}
