"""Grading what a class hands in. See docs/teaching/grading.md.

command      takes the steps below, in turn
collecting   finds the files, in folders and zips
owners       tells whose each file is, from its name
roster       finds that student in the instructor's list
marking      tells which lesson a file is, and gives it marks and feedback
replaying    runs a lesson, in a child process
totalling    adds them up, for each student
writing      makes the tables and the pages
"""
