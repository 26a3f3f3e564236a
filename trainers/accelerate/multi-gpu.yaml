# For another number of GPUs, add --num_processes N to `accelerate launch`.
compute_environment: LOCAL_MACHINE
distributed_type: MULTI_GPU
gpu_ids: all
mixed_precision: bf16
num_machines: 1
num_processes: 2
use_cpu: false
