"""The memsum demo. Outside a Space, it listens on loopback alone."""

import os

from modeling_memsum.app.demo import serve

serve(host="0.0.0.0" if "SPACE_ID" in os.environ else "127.0.0.1")
