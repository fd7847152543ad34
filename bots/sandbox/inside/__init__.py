"""Code that runs in the bot's own interpreter, before the bot does.

That interpreter has no site-packages and imports this folder as the top-level package `inside`, so
these modules use only the standard library, relative imports, and wasmtime from where they are told it is.
"""

# The first line on standard output. No bot code has run until it is sent, so whatever goes wrong
# before it is the platform's fault, and a bot cannot pass its own failure off as one.
CONFINED = b"confined"
# The exit status of a compiler that has found fault with a WebAssembly module.
REFUSED = 3
# Each is set to 1, or the library under NumPy would start a thread for each core.
BLAS_THREADS = ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS")
