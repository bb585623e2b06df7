name: Tools
description: Node.js, and a cache of what `cargo xtask` installs and compiles. The runner has Rust, Python, Chrome and Firefox.

runs:
  using: composite
  steps:
    - uses: actions/setup-node@v4
      with:
        node-version: 22
    - uses: actions/cache@v4
      with:
        path: |
          ~/.cargo/bin/geckodriver
          ~/.cargo/bin/mdbook
          ~/.cargo/bin/trunk
          ~/.cargo/bin/wasm-bindgen
          ~/.cargo/bin/wasm-opt
          ~/.cargo/registry
          target
        key: ${{ github.workflow }}-${{ runner.os }}-${{ hashFiles('Cargo.lock', 'xtask/src/*.rs') }}
        restore-keys: ${{ github.workflow }}-${{ runner.os }}-
