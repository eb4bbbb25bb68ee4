name: test

on: [push, pull_request]

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4

      - name: Install packages with apt
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y --no-install-recommends libcli11-dev libpng-dev nlohmann-json3-dev \
            libexpat1-dev libncurses-dev tmux tiled libxml2-utils

      - name: Install packages with Homebrew
        if: runner.os == 'macOS'
        run: brew install cli11 expat libpng nlohmann-json

      - name: Install packages with vcpkg
        if: runner.os == 'Windows'
        run: |
          vcpkg install cli11 expat libpng nlohmann-json --triplet x64-windows
          echo "CMAKE_TOOLCHAIN_FILE=$VCPKG_INSTALLATION_ROOT/scripts/buildsystems/vcpkg.cmake" >>"$GITHUB_ENV"

      - run: cmake --preset test

      # The build leaves the command out if a package is missing. Asking for it makes that an error.
      - name: Build the command
        run: cmake --build --preset test --target delvekit_cli --parallel 3

      - name: Build the rest
        run: cmake --build --preset test --parallel 3

      # The preset fails if no test matches.
      - name: Test the command
        run: ctest --preset test --label-regex command

      - name: Test the rest
        run: ctest --preset test --label-exclude command
