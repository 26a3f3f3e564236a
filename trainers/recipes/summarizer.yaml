# The shipped summarizer.
epochs: 8
batch_size: 8
learning_rate: 0.003
weight_decay: 0.05
warmup: 0.03
final_rate: 0.1
max_grad_norm: 1.0
moving_average: 0.998
mixed_precision: bf16
embeddings: sentence-transformers/all-MiniLM-L6-v2
