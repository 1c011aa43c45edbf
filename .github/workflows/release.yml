name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  ci:
    uses: ./.github/workflows/ci.yml

  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # musl, so that one binary runs on any distribution, however old.
          - { os: ubuntu-24.04, target: x86_64-unknown-linux-musl, name: linux-x86_64 }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-musl, name: linux-arm64 }
          - { os: macos-latest, target: x86_64-apple-darwin, name: macos-x86_64, cross: true }
          - { os: macos-latest, target: aarch64-apple-darwin, name: macos-arm64 }
          - { os: windows-latest, target: x86_64-pc-windows-msvc, name: windows-x86_64, suffix: .exe }
          - { os: windows-latest, target: aarch64-pc-windows-msvc, name: windows-arm64, suffix: .exe, cross: true }
          - { os: ubuntu-24.04, target: x86_64-win7-windows-gnu, name: windows8-x86_64, suffix: .exe, cross: true }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    env:
      TARGET: ${{ matrix.target }}
      BINARY: target/${{ matrix.target }}/release/hanxin${{ matrix.suffix }}
      NAME: ${{ matrix.name }}
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install stable --profile minimal && rustup default stable
      - name: Need no Visual C++ runtime
        if: endsWith(matrix.target, 'msvc')
        run: echo 'RUSTFLAGS=-C target-feature=+crt-static' >> "$GITHUB_ENV"
      - name: Install a C compiler for SQLite
        if: endsWith(matrix.target, 'musl')
        run: |
          sudo apt-get update && sudo apt-get install --yes musl-tools
          echo 'TARGET_CC=musl-gcc' >> "$GITHUB_ENV"
      - name: Build
        if: ${{ !contains(matrix.target, 'win7') }}
        run: rustup target add "$TARGET" && cargo build --locked --release --target "$TARGET"
      - name: Build with a standard library for Windows before 10
        if: contains(matrix.target, 'win7')
        run: |
          sudo apt-get update && sudo apt-get install --yes gcc-mingw-w64-x86-64
          rustup component add rust-src
          RUSTC_BOOTSTRAP=1 cargo build --locked --release --target "$TARGET" -Zbuild-std
      - name: Check the version against the tag, and count the benchmark's nodes
        if: ${{ !matrix.cross }}
        run: |
          test "$("$BINARY" --version | sed -n 1p)" = "hanxin ${GITHUB_REF_NAME#v}"
          mkdir -p dist
          "$BINARY" bench | tail -n 1 | cut -d ' ' -f 1 | tee "dist/$NAME.nodes"
      - run: packaging/archive "$BINARY" "hanxin-$GITHUB_REF_NAME-$NAME"
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.name }}
          path: dist/*

  wheels:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-24.04, target: x86_64 }
          - { os: ubuntu-24.04-arm, target: aarch64 }
          - { os: macos-latest, target: universal2-apple-darwin }
          - { os: windows-latest, target: x64 }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v6
        with:
          python-version: "3.10"
      - uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          manylinux: 2_28
          args: --release --manifest-path bindings/python/Cargo.toml --out dist
      - run: pip install dist/*.whl && python -c 'import hanxin; assert hanxin.Engine().play(hanxin.Board(), depth=5).move'
      - uses: actions/upload-artifact@v7
        with:
          name: wheel-${{ matrix.target }}
          path: dist/*

  npm:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v6
        with:
          node-version: 26
      - run: rustup toolchain install stable --profile minimal && rustup default stable
      - run: npm pack
        working-directory: bindings/js
      - uses: actions/upload-artifact@v7
        with:
          name: npm
          path: bindings/js/*.tgz

  libraries:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { os: ubuntu-22.04-arm, target: aarch64-unknown-linux-gnu }
          - { os: ubuntu-24.04, target: aarch64-linux-android }
          - { os: macos-latest, target: x86_64-apple-darwin }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: macos-latest, target: aarch64-apple-ios }
          - { os: macos-latest, target: aarch64-apple-ios-sim }
          - { os: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install stable --profile minimal && rustup default stable && rustup target add "$TARGET"
      - name: Link with the NDK, for pages of 16 KiB
        if: contains(matrix.target, 'android')
        run: |
          tools=$ANDROID_NDK_LATEST_HOME/toolchains/llvm/prebuilt/linux-x86_64/bin
          echo "CARGO_TARGET_AARCH64_LINUX_ANDROID_LINKER=$tools/aarch64-linux-android24-clang" >> "$GITHUB_ENV"
          echo 'RUSTFLAGS=-C link-arg=-Wl,-z,max-page-size=16384' >> "$GITHUB_ENV"
      - run: cargo build --locked --release -p hanxin-c --target "$TARGET"
      - run: packaging/library "target/$TARGET/release" "hanxin-c-$GITHUB_REF_NAME-$TARGET"
      - uses: actions/upload-artifact@v7
        with:
          name: c-${{ matrix.target }}
          path: dist/*

  publish:
    needs: [ci, build, wheels, npm, libraries]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - name: Every platform counted the same nodes
        run: test "$(sort -u -- *.nodes | wc -l)" = 1
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum hanxin-* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes hanxin-* SHA256SUMS
