level: 2
topics: [text, loops]
example: true
reference_solver: submissions/accepted/reference.ts
generator: generators/generate.ts
comparison:
  mode: lines
recipes:
  small: { seed: small-1, args: ["4", "14"], personal_args: ["4", "14"] }
  large: { seed: large-1, args: ["300", "60"], personal_args: ["300", "60"] }
