problem_format_version: 2025-09
type: [pass-fail, submit-answer]
name: The Mountain Post
uuid: 9ac56755-62c6-4597-b875-d238439185b2
