"""The command line, the report and the demo.

A job flows `inputs` -> `items` -> `task` (in `workers`) -> `views` -> `output`, and `job` drives it.
`destination` checks the output beforehand, and `resuming` leaves out what it already has.
"""
