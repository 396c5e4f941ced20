"""Conan's test package: builds this folder's programs, and runs two."""

import io
import os

from conan import ConanFile
from conan.tools.cmake import CMake, CMakeToolchain


class BacktrackTest(ConanFile):
    settings = "os", "arch", "compiler", "build_type"
    generators = "VirtualRunEnv"

    def requirements(self):
        self.requires(self.tested_reference_str, run=True)

    def layout(self):
        self.folders.build = self.folders.generators = "../../../build/conan-test"

    def generate(self):
        toolchain = CMakeToolchain(self)
        toolchain.user_presets_path = False
        toolchain.generate()

    def build(self):
        cmake = CMake(self)
        cmake.configure()
        cmake.build()

    def test(self):
        solver = os.path.join(self.build_folder, "solver")
        for command, count in ((solver, 12), ("backtrack queens 8", 92)):
            output = io.StringIO()
            self.run(f"{command} --count", stdout=output, env="conanrun")
            assert int(output.getvalue()) == count
