from modeling_memsum.training.runs import finish, optimize, saving, start

__all__ = ["finish", "optimize", "saving", "start"]
