# The last run: the second one's briefer returns to the labels, with enough of the rest to remember what is quoted.
# More epochs overfit.
keep_briefer: true
epochs: 1
taught_share: 0.4
batch_size: 8
learning_rate: 0.001
embedding_rate: 3
weight_decay: 0.1
warmup: 0.03
final_rate: 0.02
max_grad_norm: 1.0
moving_average: 0.997
