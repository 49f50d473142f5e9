problem_format_version: 2025-09
type: [scoring, submit-answer]
name: Sprinklers for the Garden
uuid: 00afc0a1-683c-4b64-8019-5969d7e8fd2f
