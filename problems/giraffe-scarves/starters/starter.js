const scarves = Number(readline());
for (let i = 0; i < scarves; i++) {
  const pattern = readline();

  // Work out the answer here, and print it.
  let short = '';

  console.log(short);
}
