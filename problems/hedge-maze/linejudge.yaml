example: true
level: 4
topics: [graphs, search]
reference_solver: submissions/accepted/reference.ts
generator: generators/generate.ts
comparison:
  mode: lines
recipes:
  small: { seed: small-2, args: ["7", "10", "5"], personal_args: ["7", "10", "5"] }
  large: { seed: large-1, args: ["120", "120", "40"], personal_args: ["120", "120", "40"] }
