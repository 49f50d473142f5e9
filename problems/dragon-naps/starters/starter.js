const naps = Number(readline());
for (let i = 0; i < naps; i++) {
  const [start, hours] = readline().split(' ').map(Number);

  // Work out the hour at which this nap ends here.
  let end = 0;

  console.log(end);
}
