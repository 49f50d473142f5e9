problem_format_version: 2025-09
type: [pass-fail, submit-answer]
name: A View of the Sea
uuid: 88a3391e-4d39-4765-a04f-059519638d6a
