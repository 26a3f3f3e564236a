# The shipped classifier: the n-gram model, for the fourteen areas, on the train side of the lead opinions.
dataset: data/docket-entries
config: scotus
output: runs/classifier
text_column: text
label_column: issue_area
split: dataset
batch_size: 256
