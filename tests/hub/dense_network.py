"""The published network in its plainest form: all padding computed, and weights under the authors' names."""

import torch
from torch import nn
from torch.nn import functional

WIDTH, HEADS, INNER, LAYERS = 8, 2, 12, 3


def linears(**sizes):
    return {name: nn.Linear(*size) for name, size in sizes.items()}


def norms(**sizes):
    return {name: nn.LayerNorm(size) for name, size in sizes.items()}


def group(*parts, **more):
    return nn.ModuleDict({name: module for part in (*parts, more) for name, module in part.items()})


def pooling(size):
    return group(linears(ln_attention_score=(size, HEADS), ln_value=(size, size), ln_out=(size, size)))


def attention():
    return group(linears(**{f"ln_{part}": (WIDTH, WIDTH) for part in ("q", "k", "v", "out")}))


def encoder(**more):
    rnn = nn.LSTM(WIDTH, WIDTH, 2, batch_first=True, bidirectional=True)
    return group(linears(ln_out=(2 * WIDTH, WIDTH)), norms(norm_out=2 * WIDTH), rnn=rnn, **more)


def history_layer():
    feed_forward = group(linears(ln1=(WIDTH, INNER), ln2=(INNER, WIDTH)))
    parts = {"masked_mha": attention(), "mha": attention(), "feed_forward": feed_forward}
    return group(parts, norms(norm1=WIDTH, norm2=WIDTH, norm3=WIDTH))


def pool(layer, states, kept):
    weights = layer.ln_attention_score(states).masked_fill(~kept[..., None], -torch.inf).softmax(-2)
    return layer.ln_out((weights[..., None] * layer.ln_value(states).unflatten(-1, (HEADS, -1))).sum(-3).flatten(-2))


def attend(layer, queries, keys):
    parts = (layer.ln_q(queries), layer.ln_k(keys), layer.ln_v(keys))
    heads = functional.scaled_dot_product_attention(*(part.unflatten(1, (HEADS, -1)).transpose(0, 1) for part in parts))
    return layer.ln_out(heads.transpose(0, 1).flatten(1))


class DenseNetwork(nn.Module):
    def __init__(self, words):
        super().__init__()
        torch.manual_seed(0)
        self.words = words
        self.local_sentence_encoder = encoder(mh_pool=pooling(2 * WIDTH))
        self.local_sentence_encoder.register_buffer("word_embedding", torch.randn(len(words), WIDTH))
        self.global_context_encoder = encoder()
        self.extraction_context_decoder = group(layer_list=nn.ModuleList(history_layer() for _ in range(LAYERS)))
        self.extractor = group(
            linears(ln_hidden1=(3 * WIDTH, 2 * WIDTH), ln_hidden2=(2 * WIDTH, WIDTH)),
            linears(ln_out=(WIDTH, 1), ln_stop=(WIDTH, 1), ln_baseline=(WIDTH, 1)),
            norms(norm_input=3 * WIDTH, norm_hidden1=2 * WIDTH, norm_hidden2=WIDTH, norm_pool=WIDTH, norm_pool_2=WIDTH),
            mh_pool=pooling(WIDTH),
            mh_pool_2=pooling(WIDTH),
        )
        self.requires_grad_(False)
        for weight in self.parameters():
            weight += 0.2 * torch.randn_like(weight)

    def checkpoint(self):
        return {name: module.state_dict() for name, module in self.named_children()}

    def roll_out(self, sentences, padded_to, steps):
        """Each step's pick, its score, and the probability of stopping in its place."""
        sentences = sentences + [""] * (padded_to - len(sentences))
        known = [[word for word in text.lower().split() if word in self.words][:99] for text in sentences]
        ids = torch.tensor(
            [list(map(self.words.index, [*row, "<eos>", *["<pad>"] * (99 - len(row))])) for row in known]
        )
        local, context, extractor = self.local_sentence_encoder, self.global_context_encoder, self.extractor
        pooled = pool(local.mh_pool, local.rnn(local.word_embedding[ids])[0], ids != self.words.index("<pad>"))
        vectors = local.ln_out(local.norm_out(pooled).relu())
        contexts = context.ln_out(context.norm_out(context.rnn(vectors)[0]).relu())
        remaining, picks = torch.tensor([bool(text.strip()) for text in sentences]), []
        for _ in range(steps):
            history = self.history(vectors, remaining, picks) if picks else torch.zeros_like(vectors)
            hidden = extractor.norm_input(torch.cat([vectors, contexts, history], 1))
            hidden = extractor.norm_hidden1(extractor.ln_hidden1(hidden)).relu()
            hidden = extractor.norm_hidden2(extractor.ln_hidden2(hidden)).relu()
            score, pick = (extractor.ln_out(hidden)[:, 0].sigmoid() * remaining).max(0)
            stop = extractor.ln_stop(extractor.norm_pool(pool(extractor.mh_pool, hidden, remaining)).relu()).sigmoid()
            yield int(pick), float(score), float(stop)
            remaining[pick] = False
            picks.append(int(pick))

    def history(self, vectors, remaining, picks):
        states = vectors
        for layer in self.extraction_context_decoder.layer_list:
            states = layer.norm1(states + attend(layer.masked_mha, states, states[remaining]))
            states = layer.norm2(states + attend(layer.mha, states, vectors[picks]))
            states = layer.norm3(states + layer.feed_forward.ln2(layer.feed_forward.ln1(states).relu()))
        return states
