packages:
  - packages/*
  - apps/*
  - tools
  - tests
  - examples
allowBuilds:
  esbuild: false
