site_name: dudo
site_dir: build/site
strict: true
use_directory_urls: false # So that the site opens from a folder.
theme:
  name: readthedocs
  highlightjs: false # It would be loaded from another site.

validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn

hooks: [scripts/mkdocs_reference.py]
plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [python]
          options:
            extensions: [scripts/mkdocs_reference.py:PreferFunctions]
            show_overloads: false
            heading_level: 3
            show_root_heading: true
            show_source: false
            show_bases: false
            show_signature_annotations: false
            inherited_members: true
            merge_init_into_class: true
            docstring_section_style: list
            filters: ["!^_"]

nav:
  - index.md
  - Playing:
      - playing/rules.md
      - playing/browser.md
      - playing/terminal.md
      - playing/records.md
  - Using the library:
      - library/tutorial.md
      - library/tables.md
      - library/bots.md
      - library/master.md
      - library/agents.md
      - library/simulations.md
      - library/advice.md
      - library/strategies.md
      - library/solving.md
      - library/matches.md
      - library/multiway.md
      - library/exact.md
      - library/environments.md
      - library/audit.md
      - library/exploit.md
      - library/exports.md
      - library/saving.md
      - library/cpp.md
  - How it works:
      - internals/glossary.md
      - internals/certificates.md
      - internals/cfr.md
      - internals/multiway.md
      - internals/lp.md
      - internals/advice.md
      - internals/master.md
      - internals/files.md
  - More:
      - reference.md
      - performance.md
      - contributing.md
