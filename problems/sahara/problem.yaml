problem_format_version: 2025-09
type: [pass-fail, submit-answer]
name: The Great Sahara
uuid: a8166636-2a36-40be-a546-a2216ba9303a
source: The contest problem The Great Sahara, after the board game Sahara
