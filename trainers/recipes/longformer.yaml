# The paper's LongFormer, for a GPU. Not run: its architecture is tested at a tiny size.
name: LongFormer baseline
encoder: allenai/led-base-16384
window: 8192
epochs: 3
batch_size: 2
learning_rate: 3e-5
warmup: 0.06
final_rate: 0
max_grad_norm: 1
mixed_precision: bf16
checkpoint_seconds: 900
