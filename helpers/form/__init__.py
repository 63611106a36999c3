"""Lesson 10's form: bring a file, see how it was read, ask a question and get a report."""
