# The first of the shipped briefer's three runs, from the labels alone. It reads the other opinions for the next two.
teach: true
seed: 1
epochs: 4
batch_size: 4
learning_rate: 0.002
weight_decay: 0.1
warmup: 0.03
final_rate: 0.02
max_grad_norm: 1.0
moving_average: 0.998
mixed_precision: bf16  # Set to "no" on a CPU without bf16 instructions.
model:
  num_local_layers: 3
  dropout: 0.2
  word_dropout: 0.2
