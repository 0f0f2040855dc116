"""Links the kernel's functions once, so that LLVM optimises them as one program.

Numba links, optimises and generates machine code for every function together with all that it
calls, although only the outermost one ever runs. This module leans on Numba's internals to skip
that work, which is why `pyproject.toml` caps Numba's version.
"""

from __future__ import annotations

from types import SimpleNamespace
from typing import Any

from llvmlite.binding import Linkage
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler

# Inlining a larger function costs more in compiling than it saves in running.
_MOST_INLINED_BLOCKS = 30


class InnerCompiler(Compiler):  # type: ignore[misc]
    """The pipeline for a function that only compiled code calls."""

    def compile_extra(self, function: Any) -> Any:
        self.state.library = _Unlinked(self.state.targetctx.codegen(), function.__qualname__)
        return super().compile_extra(function)


class _Unlinked(JITCodeLibrary):  # type: ignore[misc]
    """One function's unoptimised LLVM code, which becomes machine code only in an entry point."""

    # Numba would store a pointer in the machine code, and there is none.
    codegen = SimpleNamespace(set_env=lambda name, env: None)

    def add_ir_module(self, module: Any) -> None:
        for function in module.functions:
            if "tienlen" in function.name and len(function.blocks) > _MOST_INLINED_BLOCKS:
                function.attributes.add("noinline")
        super().add_ir_module(module)

    def add_llvm_module(self, module: Any) -> None:
        self._final_module.link_in(module)

    def finalize(self) -> None:
        self._finalized = True

    def _get_module_for_linking(self) -> Any:
        """The function with all that it calls. Internal linkage lets LLVM inline and drop those."""
        module = self._final_module.clone()
        exported = {function.name for function in self.get_defined_functions()}
        for library in self._dependencies():
            is_ours = isinstance(library, _Unlinked)
            code = library._final_module if is_ours else library._get_module_for_linking()
            module.link_in(code, preserve=True)
        for function in module.functions:
            if not function.is_declaration:
                is_exported = function.name in exported
                function.linkage = Linkage.linkonce_odr if is_exported else Linkage.internal
        return module

    def _dependencies(self) -> list[Any]:
        """Each library once, after its callers: the linker skips what nothing calls yet."""
        found, seen = [], set()

        def visit(caller: Any) -> None:
            for library in caller._linking_libraries:
                if library not in seen:
                    seen.add(library)
                    if isinstance(library, _Unlinked):
                        visit(library)
                    found.append(library)

        visit(self)
        return found[::-1]
