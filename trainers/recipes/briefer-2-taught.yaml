# The second run: a new briefer learns from the labels, the first one's readings, and what later courts quote.
epochs: 1
labelled_repeats: 2
batch_size: 4
learning_rate: 0.002
weight_decay: 0.1
warmup: 0.02
final_rate: 0.1
max_grad_norm: 1.0
moving_average: 0.998
mixed_precision: bf16  # Set to "no" on a CPU without bf16 instructions.
model:
  num_local_layers: 3
  dropout: 0.15
  word_dropout: 0.15
