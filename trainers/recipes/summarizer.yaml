# The shipped summarizer.
configs: [default, separate-opinions]
embeddings: sentence-transformers/all-MiniLM-L6-v2
coverage_epochs: 3
epochs: 2
batch_size: 8
learning_rate: 0.002
embedding_rate: 0.5
weight_decay: 0.05
warmup: 0.02
final_rate: 0.1
max_grad_norm: 1.0
moving_average: 0.998
mixed_precision: bf16  # Set to "no" on a CPU without bf16 instructions.
model:
  word_dropout: 0.2
  dropout: 0.15
  coverage_loss_weight: 3.0
  episode_loss_weight: 0.1
  key_passage_weight: 1.5
