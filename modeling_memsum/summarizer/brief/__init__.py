"""The brief: what each sentence does, who is speaking, and which sentences a lawyer needs."""
