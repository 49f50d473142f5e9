level: 2
topics: [text, arithmetic]
example: true
reference_solver: submissions/accepted/reference.ts
generator: generators/generate.ts
comparison:
  mode: lines
recipes:
  small: { seed: small-1, args: ["4", "5"], personal_args: ["4", "5"] }
  large: { seed: large-1, args: ["300", "20"], personal_args: ["300", "20"] }
