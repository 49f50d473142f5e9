problem_format_version: 2025-09
type: [pass-fail, submit-answer]
name: The Mystery Seeds
uuid: f0841d5c-59b7-435f-ba34-0cd30e7035ee
