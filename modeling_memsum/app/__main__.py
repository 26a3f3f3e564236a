"""For launchers that want a module: `torchrun -m modeling_memsum.app summarize ...`."""

from .cli import main

if __name__ == "__main__":
    main()
