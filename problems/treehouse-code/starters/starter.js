const wheel = 'abcdefghijklmnopqrstuvwxyz';

const passwords = Number(readline());
for (let i = 0; i < passwords; i++) {
  const words = readline().split(' ');
  const steps = Number(words[0]);
  const password = words[1];

  // Work out the answer here, and print it.
  let code = '';

  console.log(code);
}
