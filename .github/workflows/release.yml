# A tag such as v0.2.0 builds everything and drafts a release of it. A run by hand only builds.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

env:
  RUSTUP_TOOLCHAIN: "1.95"

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { name: linux-x86_64, runner: ubuntu-22.04 }
          - { name: linux-aarch64, runner: ubuntu-22.04-arm }
          - { name: macos-x86_64, runner: macos-15-intel }
          - { name: macos-aarch64, runner: macos-15 }
          - { name: windows-x86_64, runner: windows-2022 }
    runs-on: ${{ matrix.runner }}
    env:
      NAME: merels-${{ matrix.name }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.10"
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal

      - name: Build the program, and play a game with it
        run: |
          cargo install --locked --path . --root "$RUNNER_TEMP/installed"
          mkdir dist "$NAME"
          cp -r "$RUNNER_TEMP"/installed/bin/merels* README.md README.es.md docs examples "$NAME"
          "$NAME/merels" play nine-mens-morris --players computer,random --nodes 1000 --no-board --seed 1
          if [[ $RUNNER_OS == Windows ]]; then
            7z a "dist/$NAME.zip" "$NAME"
          else
            tar -czf "dist/$NAME.tar.gz" "$NAME"
          fi

      # On Linux this builds in a container, for older systems than the runner's.
      - name: Build the wheel
        uses: PyO3/maturin-action@v1
        with:
          args: --release --manifest-path python/Cargo.toml --out dist
          manylinux: "2_28"
          rust-toolchain: ${{ env.RUSTUP_TOOLCHAIN }}

      - name: Install the wheel, and test it
        run: |
          wheels=(dist/*.whl)
          python -m pip install "${wheels[0]}[pettingzoo]" pytest
          pytest python/tests -k "not cluster"

      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: dist
          if-no-files-found: error

  # It is a static site, and so the same on every system.
  playground:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - name: Build the playground
        run: |
          npm --prefix web ci
          npm --prefix web run build
          mkdir dist
          mv web/dist merels-playground
          zip -r dist/merels-playground.zip merels-playground
      - uses: actions/upload-artifact@v4
        with:
          name: playground
          path: dist
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: [build, playground]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          cd dist
          sums=$(sha256sum -- *)
          echo "$sums" > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes -- *
