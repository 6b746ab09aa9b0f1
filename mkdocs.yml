# The manual and the generated reference as one site: `mkdocs serve`, or `mkdocs build --strict`.
site_name: dtypespec
use_directory_urls: false  # so that the pages also open straight from disk
hooks: [docs/theme/pages.py]  # gathers the pages, and builds the navigation from them
extra_css: [docs/theme/extra.css]
extra:
  generated: !ENV [DTYPESPEC_GENERATED, generated]  # where `dtypespec generate` wrote
  generator: false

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
  - toc: {permalink: true}

validation:
  anchors: warn
