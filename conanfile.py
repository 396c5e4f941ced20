"""A Conan recipe that builds Backtrack on the system's libraries."""

import os
import re

from conan import ConanFile
from conan.tools.cmake import CMake, CMakeToolchain, cmake_layout
from conan.tools.files import load


class Backtrack(ConanFile):
    name = "backtrack"
    description = "A C++20 constraint-search framework"
    license = "BSL-1.0"
    package_type = "static-library"
    test_package_folder = "tests/package/consumer"
    settings = "os", "arch", "compiler", "build_type"
    exports_sources = (
        "CMakeLists.txt",
        "LICENSE",
        "cli/*",
        "cmake/*",
        "framework/*",
        "problems/*",
    )

    def set_version(self) -> None:
        project = load(self, os.path.join(self.recipe_folder, "CMakeLists.txt"))
        self.version = re.findall(r"project\(backtrack VERSION (\S+)", project)[0]

    def layout(self) -> None:
        cmake_layout(self, build_folder="build/conan")

    def generate(self) -> None:
        toolchain = CMakeToolchain(self)
        toolchain.cache_variables["BUILD_TESTING"] = False
        toolchain.cache_variables["BACKTRACK_MPI"] = False
        toolchain.generate()

    def build(self) -> None:
        cmake = CMake(self)
        cmake.configure()
        cmake.build()

    def package(self) -> None:
        CMake(self).install()

    def package_info(self) -> None:
        # Backtrack's own configuration finds the system's libraries.
        self.cpp_info.set_property("cmake_find_mode", "none")
        self.cpp_info.builddirs = ["lib/cmake/backtrack"]
        solvers = os.path.join(self.package_folder, "share", "minizinc", "solvers")
        self.runenv_info.append_path("MZN_SOLVER_PATH", solvers)
