problem_format_version: 2025-09
type: [pass-fail, submit-answer]
name: Egg Boxes
uuid: 5dbda187-ae6a-4e65-a7bc-82de42d84531
