name: release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  command:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-latest, target: x86_64-unknown-linux-gnu }
          - { runner: windows-latest, target: x86_64-pc-windows-msvc }
          - { runner: macos-latest, target: aarch64-apple-darwin }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
    runs-on: ${{ matrix.runner }}
    env:
      TARGET: ${{ matrix.target }}
      NOTICES: target/notices/THIRD-PARTY-NOTICES.txt
      # A school's computer may lack the Visual C++ runtime.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - name: Write the third-party notices of the bare command
        run: |
          rustup update stable
          cargo run --locked --package allumette-notices -- "$NOTICES" --crate allumette "$TARGET"
      - uses: PyO3/maturin-action@v1
        with:
          rust-toolchain: stable
          target: ${{ matrix.target }}
          manylinux: auto
          args: --release --out wheels
      - name: Install the wheel, and play
        run: |
          python -m pip install --no-index --find-links wheels allumette-algo
          test "v$(algo --version | cut -d ' ' -f 2)" = "$GITHUB_REF_NAME"
          algo exemples jeux
          algo jeux/allumettes-contre-pc.algo --draws 1 --typed 1 --typed 1 --typed 1 --typed 1
      - name: Gather the wheel and the bare command, with its notices
        run: |
          mkdir dist
          cp wheels/*.whl dist
          if [ "$RUNNER_OS" = Windows ]; then
            python -m zipfile -c "dist/algo-$TARGET.zip" "target/$TARGET/release/algo.exe" "$NOTICES"
          else
            tar -czf "dist/algo-$TARGET.tar.gz" -C "target/$TARGET/release" algo -C "$PWD/${NOTICES%/*}" "${NOTICES##*/}"
          fi
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: dist

  editors:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: rustup update stable && rustup target add wasm32-unknown-unknown
      - run: npm ci && npm run build
        working-directory: editors/web
      - run: npm ci && npm run build
        working-directory: editors/vscode
      - run: mkdir dist && cp editors/web/dist/allumette.html editors/vscode/dist/allumette.vsix dist
      - uses: actions/upload-artifact@v4
        with:
          name: editors
          path: dist

  release:
    needs: [command, editors]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --notes "" dist/*
        env:
          GH_TOKEN: ${{ github.token }}
