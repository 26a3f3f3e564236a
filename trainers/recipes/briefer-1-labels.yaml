# A teacher for the shipped briefer, from the labels alone. It reads every training opinion for the next two runs.
teach: true
seed: 1
epochs: 4
batch_size: 6
learning_rate: 0.003
embedding_rate: 3
weight_decay: 0.1
warmup: 0.03
final_rate: 0.02
max_grad_norm: 1.0
moving_average: 0.995
model:
  reviews_draft: true
  pairs_orders: true
  num_local_layers: 3
  dropout: 0.15
  word_dropout: 0.15
