"""This process's share of a job that a launcher has started many times."""

import os
import zlib
from dataclasses import dataclass
from typing import Self

from ..errors import InputError

# torchrun's and Accelerate's, then those of the MPI launchers that Accelerate uses for several CPU machines.
_VARIABLES = (
    ("RANK", "WORLD_SIZE", "LOCAL_RANK", "LOCAL_WORLD_SIZE"),
    ("OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE", "OMPI_COMM_WORLD_LOCAL_RANK", "OMPI_COMM_WORLD_LOCAL_SIZE"),
    ("PMI_RANK", "PMI_SIZE", "MPI_LOCALRANKID", "MPI_LOCALNRANKS"),
)


@dataclass(frozen=True)
class Shard:
    rank: int = 0
    count: int = 1
    local_rank: int = 0
    local_count: int = 1

    @classmethod
    def from_environment(cls) -> Self:
        for names in _VARIABLES:
            if names[0] in os.environ and names[1] in os.environ:
                values = [os.environ.get(name, default) for name, default in zip(names, "0101", strict=True)]
                if not all(value.isdecimal() for value in values) or int(values[0]) >= int(values[1]):
                    raise InputError(f"{names[0]}={values[0]} is no rank in {names[1]}={values[1]}; unset them")
                return cls(*map(int, values))
        return cls()

    def owns(self, key: str) -> bool:
        """By key rather than position, so that machines need not agree on an order."""
        return zlib.crc32(key.encode(errors="backslashreplace")) % self.count == self.rank
