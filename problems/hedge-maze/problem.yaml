problem_format_version: 2025-09
type: [pass-fail, submit-answer]
name: The Tortoise in the Maze
uuid: 0c2ae33f-a540-4d98-ba7a-25dab89145c9
