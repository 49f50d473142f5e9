problem_format_version: 2025-09
type: [pass-fail, submit-answer]
name: The Rain Diary
uuid: b777bf2a-b7f8-4c70-9476-e552d0254011
