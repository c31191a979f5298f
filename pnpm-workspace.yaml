packages:
  - packages/*
  - apps/*
  - tools
  - tests
allowBuilds:
  esbuild: false
