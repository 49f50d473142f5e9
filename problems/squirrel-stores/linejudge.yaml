example: true
level: 3
topics: [dictionaries]
reference_solver: submissions/accepted/reference.ts
generator: generators/generate.ts
comparison:
  mode: lines
recipes:
  small: { seed: small-1, args: ["9", "4"], personal_args: ["9", "4"] }
  large: { seed: large-1, args: ["3000", "200"], personal_args: ["3000", "200"] }
