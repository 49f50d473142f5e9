problem_format_version: 2025-09
type: [pass-fail, submit-answer]
name: Mirror Beads
uuid: 15f95226-9da8-495c-8a70-f7e9597111e6
