"""Builds mutants in a copy of the codec. Each is a shared library under ready-built programs."""

import contextlib
import re
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path

from speed.programs import run

from mutation.mutants import Mutant, codec_files

HOME = Path("build/mutate").resolve()
COPY = HOME / "copy"
ORIGINAL = HOME / "original"
MUTATED = HOME / "mutated"
CMAKE = HOME / "cmake"
SIMDUTF = Path(".deps/simdutf").resolve()
LIBRARY = "libcodec.so"

SANITIZERS = ("-fsanitize=address,undefined", "-fno-sanitize-recover=all")
COMPILE = (
    *("clang++-22", "-std=c++23", "-w", "-fPIC", "-D_GLIBCXX_ASSERTIONS", *SANITIZERS),
    *(f"-I{COPY}/codec/include", f"-I{SIMDUTF}/include"),
)
LINK_FLAGS = ("-fuse-ld=lld", *SANITIZERS, f"-L{SIMDUTF}/lib", f"-Wl,-rpath,{SIMDUTF}/lib")


class Product:
    """A library or a program, of which a mutant rebuilds only the sources that it reaches."""

    def __init__(self, name: str, sources: list[Path], *link_flags: str) -> None:
        self.name = name
        self.link_flags = link_flags
        self.files_of = {
            source: {Path(word).resolve() for word in run(*COMPILE, "-MM", source).decode().split()}
            for source in sources
        }
        for source in sources:
            run(*COMPILE, "-O1", "-c", source, "-o", ORIGINAL / f"{source.name}.o")
        self._link(ORIGINAL, [ORIGINAL / f"{source.name}.o" for source in sources])

        # Parsing other people's headers would take most of a mutant's time.
        ours = [file for files in self.files_of.values() for file in files if COPY in file.parents]
        text = "".join(file.read_text() for file in ours)
        includes = set(re.findall(r"^#include <(?!sanitizer).*\n", text, re.MULTILINE))
        self.pch = ORIGINAL / f"{name}.pch"
        header = self.pch.with_suffix(".h")
        header.write_text("".join(sorted(includes)))
        run(*COMPILE, "-fpch-instantiate-templates", "-xc++-header", header, "-o", self.pch)

    def build(self, mutant: Mutant | None) -> Path | None:
        """Gives the product, or None if the mutant does not compile."""
        reached = [
            s for s, files in self.files_of.items() if mutant and COPY / mutant.file in files
        ]
        if not reached:
            return ORIGINAL / self.name
        # As one unit, which instantiates each template once.
        unit = "".join(f'#include "{source}"\n' for source in reached).encode()
        command = [*COMPILE, "-include-pch", self.pch, "-c", "-xc++", "-", "-o", MUTATED / "unit.o"]
        if subprocess.run([*map(str, command)], input=unit, capture_output=True).returncode != 0:
            return None
        others = [
            ORIGINAL / f"{source.name}.o" for source in self.files_of if source not in reached
        ]
        return self._link(MUTATED, [MUTATED / "unit.o", *others])

    def _link(self, folder: Path, objects: list[Path]) -> Path:
        run("clang++-22", *LINK_FLAGS, *objects, *self.link_flags, "-o", folder / self.name)
        return folder / self.name


class Workshop:
    def __init__(self, cmake_targets: list[str]) -> None:
        shutil.rmtree(COPY, ignore_errors=True)
        shutil.copytree("codec", COPY / "codec")
        for path in (ORIGINAL, MUTATED):
            path.mkdir(exist_ok=True)

        sources = [COPY / file for file in codec_files(COPY) if file.suffix == ".cc"]
        # -Bsymbolic: it calls its own inline functions, and not a program's unmutated ones.
        self.library = Product(
            LIBRARY, sources, "-shared", f"-Wl,-Bsymbolic,-soname,{LIBRARY}", "-lsimdutf"
        )
        library = str(ORIGINAL / LIBRARY)
        self.answer_vectors = Product(
            "answer_vectors", [COPY / "codec/mutation/answer_vectors.cc"], library
        )
        tests = [COPY / f"codec/tests/{name}_test.cc" for name in ("msg", "rs")]
        self.unit_tests = Product("codec_test", tests, library, "-lgtest_main", "-lgtest")

        # The library comes first on each link line, so the static codec is never drawn on.
        run(
            *("cmake", "-S.", f"-B{CMAKE}", "-GNinja", "-DWIRECHECK_RUNNER=OFF"),
            *(
                "-DCMAKE_CXX_COMPILER=clang++-22",
                "-DCMAKE_BUILD_TYPE=None",
                "-DCMAKE_CXX_FLAGS=-O1",
            ),
            f"-DCMAKE_EXE_LINKER_FLAGS={' '.join(LINK_FLAGS)} {library} -Wl,-rpath,{ORIGINAL}",
        )
        run("cmake", "--build", CMAKE, "-j1", "--target", *cmake_targets)


@contextlib.contextmanager
def planted(mutant: Mutant) -> Iterator[None]:
    file = COPY / mutant.file
    source = file.read_text()
    file.write_text(mutant.apply(source))
    try:
        yield
    finally:
        file.write_text(source)
