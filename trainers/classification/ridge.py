"""Ridge regression on sparse features, solved exactly, with what it would say of each case had it not seen it."""

import numpy as np
from scipy import linalg, sparse

MOST_ROWS = 30_000
"""The solution holds a square matrix of the rows: 3.6 GB at this size."""
_BLOCK = 1024


class Ridge:
    """`penalties` has one number a row: the larger, the less the row is trusted."""

    def __init__(self, features: sparse.csr_array, targets: np.ndarray, penalties: np.ndarray) -> None:
        self.features = features
        # Common features multiply fastest as a dense matrix, and rare ones as a sparse one.
        self._common = np.bincount(features.indices, minlength=features.shape[1]) > features.shape[0] / 25
        self._dense, self._sparse = features[:, self._common].toarray().T, features[:, ~self._common].T.tocsr()
        kernel = np.empty((len(targets),) * 2, np.float32)
        for start in range(0, len(kernel), _BLOCK):
            kernel[start : start + _BLOCK] = self._similarities(features[start : start + _BLOCK])
        kernel[np.diag_indices_from(kernel)] += penalties
        self._inverse = linalg.inv(kernel.T, overwrite_a=True, check_finite=False, assume_a="pos").T
        self._dual = self._inverse @ targets

    def weights(self) -> np.ndarray:
        """By feature and target."""
        return self.features.T.tocsr() @ self._dual

    def held_out(self, features: sparse.csr_array, left_out: list[list[int]]) -> np.ndarray:
        """The prediction for each row of `features` of the model that was fitted without its `left_out` rows."""
        blocks = []
        for start in range(0, len(left_out), _BLOCK):
            similarities = self._similarities(features[start : start + _BLOCK])
            blocks.append(predictions := similarities @ self._dual)
            for prediction, similarity, rows in zip(predictions, similarities, left_out[start:], strict=False):
                inverse = self._inverse[rows]
                prediction -= inverse @ similarity @ np.linalg.solve(inverse[:, rows], self._dual[rows])
        return np.concatenate(blocks)

    def _similarities(self, features: sparse.csr_array) -> np.ndarray:
        return features[:, self._common].toarray() @ self._dense + (features[:, ~self._common] @ self._sparse).toarray()
