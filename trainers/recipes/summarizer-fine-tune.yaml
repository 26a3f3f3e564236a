# Adapts the shipped summarizer to some dozens or hundreds of your own pairs. With thousands, lower the epochs.
name: MemSum, fine-tuned
base_model: shipped
epochs: 20
batch_size: 4
learning_rate: 0.0005
warmup: 0.05
final_rate: 0.1
max_grad_norm: 1.0
moving_average: 0.99
model:
  coverage_loss_weight: 5.0
  episode_loss_weight: 0.3
  roll_out_loss_weight: 0.1
