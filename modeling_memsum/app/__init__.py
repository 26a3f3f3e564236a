"""The command line, the report and the demo.

A job flows `inputs` -> `items` -> `task` (in `workers`) -> `views` -> `output`, and `job` drives it.
"""
