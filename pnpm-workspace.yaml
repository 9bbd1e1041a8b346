packages:
  - packages/*
  - functions
  - infra
  - web
  - tests
  - bench
  - packaging

onlyBuiltDependencies:
  - esbuild
  - node

catalog:
  "@anthropic-ai/sdk": ^1.25.0
  execa: ^10.2.1
  hono: ^5.0.7
  picomatch: ^4.0.7
  zod: ^4.6.7
