"""Marks quizzes: choices and gaps in code, short answers by the model or a teacher."""
