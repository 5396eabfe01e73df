# .ci/run is for Linux. This keeps the code compiling for Windows between releases.
name: Windows

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: windows-2022
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install stable --profile minimal --no-self-update
      - run: cargo +stable check --locked --target x86_64-pc-windows-msvc --no-default-features
      - run: cargo +stable check --locked --target x86_64-pc-windows-msvc
