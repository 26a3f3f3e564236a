# The last run: the second one's briefer returns to the labels, with enough of the rest to remember what is quoted.
keep_briefer: true
epochs: 3
taught_share: 0.12
batch_size: 4
learning_rate: 0.0008
weight_decay: 0.1
warmup: 0.05
final_rate: 0.02
max_grad_norm: 1.0
moving_average: 0.998
mixed_precision: bf16  # Set to "no" on a CPU without bf16 instructions.
