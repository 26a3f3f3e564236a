# The DistilBERT set-up of Bleiweiss (2022), section 4.
dataset: data/docket-entries
config: jos
output: runs/classifier-distilbert
label_column: issue_class
split: adversarial
encoder: distilbert/distilbert-base-uncased
extend_vocabulary: true
dropout: 0.3
learning_rate: 1.0e-5
batch_size: 8
epochs: 4
