# The LongFormer method on a small encoder, for one CPU core: the transformer baseline of docs/results.md.
name: MiniLM token tagger
encoder: sentence-transformers/all-MiniLM-L6-v2
window: 256
max_opinions: 1200
max_windows: 5600
validation_opinions: 80
batch_size: 8
learning_rate: 1.5e-4
weight_decay: 0.01
warmup: 0.06
final_rate: 0
max_grad_norm: 1
mixed_precision: bf16  # Set to "no" on a CPU without bf16 instructions.
