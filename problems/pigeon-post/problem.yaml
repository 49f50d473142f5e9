problem_format_version: 2025-09
type: [pass-fail, submit-answer]
name: Pigeon Post
uuid: afbef50e-0b1d-4f6b-b483-1c8f5da4dfd5
