level: 1
topics: [conditions]
example: true
reference_solver: submissions/accepted/reference.ts
generator: generators/generate.ts
comparison:
  mode: lines
recipes:
  small: { seed: small-1, args: ["12"], personal_args: ["12"] }
  large: { seed: large-1, args: ["300"], personal_args: ["300"] }
