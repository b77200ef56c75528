# Builds the program for each system, and attaches the archives to a draft release of the tag.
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
        include:
          # Linked statically, so that nobody has to install Microsoft's runtime first.
          - { runner: windows-latest, target: x86_64-pc-windows-msvc, flags: -C target-feature=+crt-static }
          - { runner: macos-latest, target: aarch64-apple-darwin, flags: "" }
          - { runner: macos-15-intel, target: x86_64-apple-darwin, flags: "" }
          # The oldest runner, since a binary needs the C library that it was built with.
          - { runner: ubuntu-22.04, target: x86_64-unknown-linux-gnu, flags: "" }
    runs-on: ${{ matrix.runner }}
    env:
      TARGET: ${{ matrix.target }}
      RUSTFLAGS: ${{ matrix.flags }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Install Rust
        run: rustup toolchain install 1.95 --profile minimal --target "$TARGET"
      - name: Build
        run: cargo +1.95 install --locked --path crates/spellwright --target "$TARGET" --root installed
      - name: Try the program
        run: |
          installed/bin/spellwright demo
          installed/bin/spellwright new trial
          installed/bin/spellwright test trial
      - name: Pack
        run: |
          name="spellwright-$TARGET"
          mkdir "$name" archives
          cp -r installed/bin/* README.md LICENSE-APACHE LICENSE-MIT docs "$name"
          cp crates/spellwright/assets/font/LICENSE "$name/LICENSE-FONT"
          if [ "$RUNNER_OS" = Windows ]; then
            7z a "archives/$name.zip" "$name"
          else
            tar -czf "archives/$name.tar.gz" "$name"
          fi
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: archives

  release:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum spellwright-* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes spellwright-* SHA256SUMS
