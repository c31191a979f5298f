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
