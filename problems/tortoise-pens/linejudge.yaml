level: 1
topics: [conditions]
example: true
reference_solver: submissions/accepted/reference.ts
generator: generators/generate.ts
comparison:
  mode: lines
recipes:
  small: { seed: small-1, args: ["8", "20"], personal_args: ["8", "20"] }
  large: { seed: large-1, args: ["300", "1000"], personal_args: ["300", "1000"] }
