example: true
level: 3
topics: [sorting, greedy]
reference_solver: submissions/accepted/reference.ts
generator: generators/generate.ts
comparison:
  mode: lines
recipes:
  small: { seed: small-1, args: ["6"], personal_args: ["6"] }
  large: { seed: large-1, args: ["3000"], personal_args: ["3000"] }
