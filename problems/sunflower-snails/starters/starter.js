const snails = Number(readline());
for (let i = 0; i < snails; i++) {
  const [height, climb, slide] = readline().split(' ').map(Number);

  // Follow this snail day by day here, until it reaches the top.
  let day = 1;

  console.log(day);
}
