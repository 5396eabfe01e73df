# A tag such as v0.1.0 builds and tries a program for each platform, and drafts a release of them.
# Started by hand, it builds them and releases nothing.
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
          # A program built on an older Linux runs on the newer ones.
          - { name: linux-x86_64, os: ubuntu-22.04 }
          - { name: linux-x86_64-headless, os: ubuntu-22.04, flags: --no-default-features }
          - { name: macos-arm64, os: macos-15 }
          - { name: macos-x86_64, os: macos-15-intel }
          # With the C runtime built in, there is nothing else to install.
          - { name: windows-x86_64, os: windows-2022, rustflags: -C target-feature=+crt-static }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    env:
      NAME: thigmo-${{ matrix.name }}
      RUSTFLAGS: ${{ matrix.rustflags }}
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install stable --profile minimal --no-self-update
      - name: Check that the tag is the version
        if: github.ref_type == 'tag'
        run: grep -Fx "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
      - name: Build
        run: cargo +stable install --locked --path . --root installed ${{ matrix.flags }}
      - name: Try it in another folder
        run: |
          checkout=$PWD
          cd "$(mktemp -d)"
          "$checkout/.ci/smoke" "$checkout/installed/bin/thigmo"
      - name: Pack
        run: |
          mkdir "$NAME" packed
          cp -R installed/bin/* README.md LICENSE-* CITATION.cff docs "$NAME"
          if [ "$RUNNER_OS" = Windows ]; then
            7z a "packed/$NAME.zip" "$NAME"
          else
            tar -czf "packed/$NAME.tar.gz" "$NAME"
          fi
      - uses: actions/upload-artifact@v5
        with:
          name: ${{ matrix.name }}
          path: packed/*
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum thigmo-* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes thigmo-* SHA256SUMS
