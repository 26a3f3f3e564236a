# Our best on the task of Bleiweiss (2022): the n-gram model, which also reads the opinions of cases not under test.
dataset: data/docket-entries
config: jos
output: runs/classifier-jos
label_column: issue_class
split: adversarial
repeats: 5
extra_config: scotus
first_extra_term: 1970
