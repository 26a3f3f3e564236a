# The published network, trained by Equation 2 alone, at the learning rate of its authors' training script.
# It wants a GPU. Its word embeddings are learned, unless --word-vectors names a GloVe file to freeze, as the authors did.
name: MemSum, the published network
preset: paper
epochs: 10
batch_size: 16
learning_rate: 1.0e-4
weight_decay: 1.0e-6
moving_average: 0.999
embeddings: sentence-transformers/all-MiniLM-L6-v2
