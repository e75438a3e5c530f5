# A tag such as v0.1.0 drafts a release. Run by hand, it only builds, and keeps the files as artifacts.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        # `platform` is the folder that oomph.gdextension names. An old Ubuntu asks for an old C library.
        include:
          - platform: linux-x86_64
            runner: ubuntu-22.04
            targets: x86_64-unknown-linux-gnu
            library: liboomph_godot.so
            program: oomph
          - platform: linux-aarch64
            runner: ubuntu-22.04-arm
            targets: aarch64-unknown-linux-gnu
            library: liboomph_godot.so
            program: oomph
          - platform: windows-x86_64
            runner: windows-latest
            targets: x86_64-pc-windows-msvc
            library: oomph_godot.dll
            program: oomph.exe
          - platform: macos
            runner: macos-latest
            targets: aarch64-apple-darwin x86_64-apple-darwin
            library: liboomph_godot.dylib
            program: oomph
    runs-on: ${{ matrix.runner }}
    env:
      PLATFORM: ${{ matrix.platform }}
      TARGETS: ${{ matrix.targets }}
      LIBRARY: ${{ matrix.library }}
      PROGRAM: ${{ matrix.program }}
      # Players need not have Microsoft's C runtime.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - uses: actions/checkout@v4
      - name: Build
        run: |
          rustup toolchain install stable --profile minimal --no-self-update
          for target in $TARGETS; do
            rustup target add --toolchain stable "$target"
            cargo +stable build --profile addon --locked --target "$target" -p oomph-godot -p oomph-cli
          done
      - name: Gather
        run: |
          gather() {
            mkdir -p "$2"
            if [ "$PLATFORM" = macos ]; then
              lipo -create target/*-apple-darwin/addon/"$1" -output "$2/$1"
              codesign --force --sign - "$2/$1"
            else
              cp "target/$TARGETS/addon/$1" "$2"
            fi
          }
          gather "$LIBRARY" "bin/$PLATFORM"
          gather "$PROGRAM" cli
          "cli/$PROGRAM" check godot/juice.jsonc
          cp LICENSE-APACHE LICENSE-MIT cli
          mkdir dist
          if [ "$RUNNER_OS" = Windows ]; then
            7z a "dist/oomph-cli-$PLATFORM.zip" ./cli/*
          else
            tar -czf "dist/oomph-cli-$PLATFORM.tar.gz" -C cli .
          fi
      - uses: actions/upload-artifact@v4
        with:
          name: library-${{ matrix.platform }}
          path: bin
          if-no-files-found: error
      - uses: actions/upload-artifact@v4
        with:
          name: release-cli-${{ matrix.platform }}
          path: dist
          if-no-files-found: error

  addon:
    needs: build
    runs-on: ubuntu-22.04
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          pattern: library-*
          merge-multiple: true
          path: godot/addons/oomph/bin
      - name: See that every listed library is there
        working-directory: godot/addons/oomph
        run: grep -o 'bin/[^"]*' oomph.gdextension | xargs ls -l
      - name: Zip
        run: |
          rustup toolchain install stable --profile minimal --no-self-update
          cargo +stable xtask package
      - uses: actions/upload-artifact@v4
        with:
          name: release-addon
          path: dist/*.zip
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: addon
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: release-*
          merge-multiple: true
          path: dist
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          # The zip is named for the version in Cargo.toml, which the tag must match.
          ls "dist/oomph-${GITHUB_REF_NAME#v}.zip"
          gh release create "$GITHUB_REF_NAME" dist/* --draft --verify-tag --generate-notes
