problem_format_version: 2025-09
type: [pass-fail, submit-answer]
name: The Squirrels' Store
uuid: 1ca57b86-92c0-4f98-a39e-a9fcd6e14409
