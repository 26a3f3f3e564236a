# A stronger teacher than the shipped briefer had. It wants a GPU with 80 GB, and has not been run.
encoder: answerdotai/ModernBERT-large
epochs: 3
batch_size: 4
learning_rate: 4.0e-5
head_rate: 10
weight_decay: 0.01
warmup: 0.06
final_rate: 0.05
max_grad_norm: 1.0
moving_average: 0.99
mixed_precision: bf16
checkpoint_seconds: 600
