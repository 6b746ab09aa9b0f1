# The manual and the generated reference as one site: `mkdocs serve`, or `mkdocs build --strict`.
site_name: dtypespec
use_directory_urls: false  # so that the pages also open straight from disk
hooks: [docs/theme/pages.py]  # gathers the pages
extra_css: [docs/theme/extra.css]
extra:
  generated: !ENV [DTYPESPEC_GENERATED, generated]  # where `dtypespec generate` wrote
  generator: false

nav:  # the hook adds the generated reference
  - Home: README.md
  - Tutorials:
      - Check my kernel: docs/tutorials/check-my-kernel.md
      - Find why my model differs: docs/tutorials/find-why-my-model-differs.md
      - Describe my chip: docs/tutorials/describe-my-chip.md
  - Background:
      - Concepts: docs/concepts.md
      - Glossary: docs/glossary.md
      - A float8 matmul on two GPUs: docs/float8-matmul.md
  - Testing a system:
      - Check: docs/check.md
      - Shared libraries: docs/libraries.md
      - Runners: docs/runners.md
      - Known deviations: docs/deviations.md
      - Sweep: docs/sweep.md
      - Probe: docs/probe.md
      - Back ends: docs/back-ends.md
      - Test vectors: docs/vectors.md
      - C++: docs/cpp.md
  - Comparing systems:
      - Explain: docs/explain.md
      - Diff: docs/diff.md
      - Audit: docs/audit.md
      - Trace: docs/trace.md
  - Rules and kernels:
      - Ops: docs/ops.md
      - The table language: docs/language.md
      - Change a rule: docs/change-a-rule.md
      - Overlays: docs/overlays.md
      - Bindings: docs/bindings.md
      - Sums: docs/sums.md
      - Accumulators: docs/accumulators.md
      - Type promotion: docs/promotion.md
      - Block formats: docs/blocks.md
      - NumPy kernels: docs/kernels.md
      - What stays stable: docs/formats.md
  - Evidence:
      - Results: docs/results.md
      - Results for sums: docs/results-sums.md
      - Strength: docs/strength.md
      - Oracles: docs/oracles.md
      - Speed: docs/speed.md
  - Contributing:
      - Architecture: docs/architecture.md

theme:
  name: material
  font: false  # the site makes no request to another host
  features: [content.code.copy, navigation.prune, navigation.top, search.highlight]
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      toggle: {icon: material/weather-night, name: Switch to dark}
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      toggle: {icon: material/weather-sunny, name: Switch to light}

markdown_extensions:
  - pymdownx.highlight
  - pymdownx.superfences
  - pymdownx.tabbed: {alternate_style: true}
  - toc: {permalink: true}

validation:
  anchors: warn
