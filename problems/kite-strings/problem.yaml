problem_format_version: 2025-09
type: [pass-fail, submit-answer]
name: Strings for the Kites
uuid: 9bae9f5d-1c9a-490d-9915-6c1e338e1c7c
