# The paper's LawFormer, for a GPU. Not run: its architecture is tested at a tiny size.
name: LawFormer baseline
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
masked_tokens: 0.3
permuted_sentences: 0.3
denoising_window: 1024
denoising_epochs: 1
denoising_learning_rate: 3e-5
