example: true
level: 4
topics: [simulation]
reference_solver: submissions/accepted/reference.ts
generator: generators/generate.ts
comparison:
  mode: lines
recipes:
  small: { seed: small-1, args: [mixed, "20"] }
  tricky: { seed: tricky-1, args: [tricky, "200"] }
  large: { seed: large-1, args: [mixed, "30000"], personal_args: [mixed, "1000"] }
