const snails = Number(readline());
for (let i = 0; i < snails; i++) {
  const [height, climb, slide] = readline().split(' ').map(Number);

  // Work out the answer here, and print it.
  let day = 1;

  console.log(day);
}
