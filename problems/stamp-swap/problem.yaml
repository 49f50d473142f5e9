problem_format_version: 2025-09
type: [pass-fail, submit-answer]
name: The Box of Stamps
uuid: 44ca5cf7-6dfa-45bd-9856-c84e5f5b4229
