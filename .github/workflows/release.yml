# A tag such as v0.1.0 drafts a release, and publishes the playground and the manual to GitHub Pages.
# Run by hand, it only builds and tests, and keeps the files as artifacts.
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

env:
  # The libraries are built with unstable flags, so with the one version that those were tried on.
  RUSTUP_TOOLCHAIN: 1.95.0
  INSTALL_RUST: rustup toolchain install 1.95.0 --profile minimal --component rust-src --no-self-update

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        # Ubuntu's image has Android's NDK, and macOS's has the iOS SDK.
        include:
          - { runner: ubuntu-24.04, platforms: linux-x86_64 }
          - { runner: ubuntu-24.04, platforms: linux-aarch64 }
          - { runner: ubuntu-24.04, platforms: windows-x86_64 }
          - { runner: ubuntu-24.04, platforms: macos }
          - { runner: ubuntu-24.04, platforms: web web-threads android-arm64 }
          - { runner: macos-15, platforms: ios }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v7
      - if: startsWith(matrix.platforms, 'web')
        uses: mamba-org/setup-micromamba@v3
      - run: $INSTALL_RUST
      - run: cargo xtask package --cli ${{ matrix.platforms }}
      - uses: actions/upload-artifact@v7
        with:
          name: library-${{ matrix.platforms }}
          path: godot/addons/oomph/bin
          if-no-files-found: error
      - uses: actions/upload-artifact@v7
        with:
          name: release-cli-${{ matrix.platforms }}
          path: dist/oomph-cli-*.zip
          if-no-files-found: ignore

  test:
    needs: build
    strategy:
      fail-fast: false
      matrix:
        godot: [4.6.3, 4.7.2]
        platform: [linux-x86_64, linux-aarch64, windows-x86_64, macos]
        include:
          - { platform: linux-x86_64, runner: ubuntu-24.04, download: linux.x86_64, program: "Godot_*" }
          - { platform: linux-aarch64, runner: ubuntu-24.04-arm, download: linux.arm64, program: "Godot_*" }
          - { platform: windows-x86_64, runner: windows-2025, download: win64.exe, program: "Godot_*_console.exe" }
          - { platform: macos, runner: macos-15, download: macos.universal, program: Godot.app/Contents/MacOS/Godot }
    runs-on: ${{ matrix.runner }}
    steps:
      # The tests compare the manual's text, which a checkout on Windows would otherwise change.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v7
      - uses: actions/download-artifact@v8
        with:
          name: library-${{ matrix.platform }}
          path: godot/addons/oomph/bin
      - uses: actions/download-artifact@v8
        with:
          name: release-cli-${{ matrix.platform }}
          path: dist
      - run: $INSTALL_RUST
      - name: Fetch Godot
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          gh release download "${{ matrix.godot }}-stable" --repo godotengine/godot-builds \
            --pattern "Godot_v${{ matrix.godot }}-stable_${{ matrix.download }}.zip" --output dist/godot.zip
          unzip -q dist/godot.zip -d dist/godot
          echo "GODOT=$GITHUB_WORKSPACE/$(ls dist/godot/${{ matrix.program }})" >>"$GITHUB_ENV"
      - run: cargo xtask godot --built
      - name: Run the command line
        run: |
          unzip -q dist/oomph-cli-*.zip -d dist/cli
          dist/cli/oomph check godot/juice.jsonc
          dist/cli/oomph preview shooter --only pickup

  addon:
    needs: build
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
      - uses: actions/download-artifact@v8
        with:
          pattern: library-*
          merge-multiple: true
          path: godot/addons/oomph/bin
      - run: $INSTALL_RUST
      - run: cargo xtask package --built
      - uses: actions/upload-artifact@v7
        with:
          name: release-addon
          path: dist/*.zip
          if-no-files-found: error

  site:
    needs: build
    runs-on: ubuntu-24.04
    env:
      GODOT_VERSION: 4.6.3
    steps:
      - uses: actions/checkout@v7
      - uses: actions/download-artifact@v8
        with:
          pattern: library-*
          merge-multiple: true
          path: godot/addons/oomph/bin
      - run: $INSTALL_RUST
      - name: Fetch Godot and its web template
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          name="Godot_v$GODOT_VERSION-stable"
          gh release download "$GODOT_VERSION-stable" --repo godotengine/godot-builds --dir dist/godot \
            --pattern "${name}_linux.x86_64.zip" --pattern "${name}_export_templates.tpz"
          unzip -q "dist/godot/${name}_linux.x86_64.zip" -d dist/godot
          unzip -qj "dist/godot/${name}_export_templates.tpz" templates/web_dlink_nothreads_release.zip -d dist/godot
          echo "GODOT=$GITHUB_WORKSPACE/dist/godot/${name}_linux.x86_64" >>"$GITHUB_ENV"
      - run: cargo xtask site --built --test --template dist/godot/web_dlink_nothreads_release.zip
      - uses: actions/upload-pages-artifact@v4
        with:
          path: dist/site

  draft:
    if: github.ref_type == 'tag'
    needs: [addon, test]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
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

  pages:
    if: github.ref_type == 'tag'
    needs: [site, draft]
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    concurrency: pages
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4
