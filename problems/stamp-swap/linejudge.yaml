example: true
level: 3
topics: [sets, sorting]
reference_solver: submissions/accepted/reference.ts
generator: generators/generate.ts
comparison:
  mode: lines
recipes:
  small: { seed: small-17, args: ["9", "99"], personal_args: ["9", "99"] }
  large: { seed: large-1, args: ["4000", "99999"], personal_args: ["4000", "99999"] }
