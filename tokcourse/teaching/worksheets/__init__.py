"""Printable problem sheets, each with an answer key.

dice, families   stable random choices, and the words to choose from
own_words        an instructor's word counts
new_words        words to cut that go with them
topics/          a problem and its answers, one file a topic
sheets           a different problem for each student, and the files, from templates/
"""
