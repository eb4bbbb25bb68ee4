"""Packages the checkout that this file is in.

conan create examples/packages/conan -s compiler.cppstd=20
"""

import os
import re

from conan import ConanFile
from conan.tools.build import check_min_cppstd
from conan.tools.files import copy, load

required_conan_version = ">=2.1"


class Delvekit(ConanFile):
    name = "delvekit"
    description = "Header-only dungeon and maze generation"
    license = "MIT"
    topics = ("dungeon", "maze", "procedural-generation", "header-only")
    package_type = "header-library"
    settings = "compiler"
    implements = ("auto_header_only",)
    no_copy_source = True
    test_package_folder = "../../../tests/consumers"

    @property
    def _checkout(self):
        return os.path.join(self.recipe_folder, "..", "..", "..")

    def set_version(self):
        project = load(self, os.path.join(self._checkout, "CMakeLists.txt"))
        self.version = re.search(r"project\(delvekit VERSION (\S+)", project).group(1)

    def export_sources(self):
        copy(
            self,
            "*",
            os.path.join(self._checkout, "include"),
            os.path.join(self.export_sources_folder, "include"),
        )
        copy(self, "LICENSE", self._checkout, self.export_sources_folder)

    def validate(self):
        check_min_cppstd(self, 20)

    def package(self):
        copy(self, "include/*", self.source_folder, self.package_folder)
        copy(self, "LICENSE", self.source_folder, os.path.join(self.package_folder, "licenses"))

    def package_info(self):
        self.cpp_info.bindirs = []
        self.cpp_info.libdirs = []
        # It defines delvekit::data. A game that links that also requires nlohmann_json.
        self.cpp_info.set_property("cmake_build_modules", ["include/delvekit/data/data.cmake"])
