"""Has Numba compile the very functions that the master plays with, so that practice needs no second copy of them."""

import inspect
from typing import Any

from numba import njit, types
from numba.extending import intrinsic, overload_method

from bots.tuning.master import decisions, layers, selfplay
from engine.players.master import features, lines, masks, piles, prospects

MODULES = (masks, piles, prospects, lines, features, layers, decisions, selfplay)


@intrinsic
def _count_bits(_typing: Any, number: Any) -> Any:
    return types.int64(types.int64), lambda _context, builder, _signature, given: builder.ctpop(given[0])


@overload_method(types.Integer, "bit_count")
def _bit_count(number: Any) -> Any:
    def bit_count(number: Any) -> Any:
        return _count_bits(number)

    return bit_count


def compile_practice() -> None:
    """Replaces the modules' functions, for the rest of this process. Each is compiled at its first call."""
    names = {module.__name__ for module in MODULES}
    compiled: dict[Any, Any] = {}
    for module in MODULES:
        for name, function in inspect.getmembers(module, inspect.isfunction):
            if function.__module__ in names:
                if function not in compiled:
                    # Only `practise` is called from Python, and the wrappers for that are slow to build.
                    inner = name != "practise"
                    options = {"no_cpython_wrapper": inner, "no_cfunc_wrapper": True, "error_model": "numpy"}
                    compiled[function] = njit(fastmath=module is layers, **options)(function)
                setattr(module, name, compiled[function])
