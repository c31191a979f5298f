packages:
  - packages/*
  - apps/*
  - tools
  - tests
  - examples
allowBuilds:
  esbuild: false
# So that `-t @callframe/backend-wasm` works in a clone.
publicHoistPattern:
  - "@callframe/backend-wasm"
  - "@callframe/backend-aarch64"
# dependency-cruiser reads sources through TypeScript's JavaScript interface, which version 7 does not have.
packageExtensions:
  dependency-cruiser:
    dependencies:
      typescript: 5.9.3
