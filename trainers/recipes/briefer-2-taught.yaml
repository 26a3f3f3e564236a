# The second run: a new briefer learns from the labels, the first one's readings, and what later courts quote.
epochs: 1
labelled_repeats: 2
batch_size: 8
learning_rate: 0.003
embedding_rate: 3
weight_decay: 0.1
warmup: 0.02
final_rate: 0.2
max_grad_norm: 1.0
moving_average: 0.995
model:
  reviews_draft: true
  pairs_orders: true
  num_local_layers: 2
  dropout: 0.15
  word_dropout: 0.15
