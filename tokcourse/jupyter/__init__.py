"""What the course adds to Jupyter itself, for a learner who comes back to a saved lesson.

launching    starting JupyterLab in the learner's folder
pictures     in the server: a saved explorer opens as its picture
catching_up  in the kernel: advice for a cell that is run too early

Installing the package puts the files in `config/` into the Python environment. They switch on the
last two however Jupyter is started, and switch off its question about news.
"""
