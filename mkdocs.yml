# The manual as a web site: `mkdocs serve` shows it, and `mkdocs build` writes it to build/site.
# It loads nothing from other servers, so it works without the internet.
site_name: velahome
site_description: A smart home for the openvela AI Agent, and proof of what the agent did
site_dir: build/site
use_directory_urls: false
strict: true

theme:
  name: material
  font: false
  icon:
    logo: material/home-automation
  features: [content.code.copy, navigation.footer, navigation.tabs, search.highlight]
  palette:
    - {media: "(prefers-color-scheme: light)", scheme: default, primary: teal, accent: teal}
    - {media: "(prefers-color-scheme: dark)", scheme: slate, primary: teal, accent: teal}

extra_css: [site.css]

extra:
  generator: false

plugins:
  - search:
      # jieba divides Chinese text into words, and marks their ends with U+200B.
      separator: '[\s\u200b\-,:!=\[\]()"`/、。，：；？！（）“”]+|\.(?!\d)'

hooks:
  - scripts/mkdocs_hooks.py

markdown_extensions:
  - pymdownx.highlight
  - pymdownx.superfences
  - toc: {permalink: true}

validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn

nav:
  - Start:
      - Overview and installation: index.md
      - Tutorial for entrants: tutorials/entrant.md
      - Tutorial for judges: tutorials/judge.md
      - Tutorial for home owners: tutorials/home.md
      - troubleshooting.md
      - status.md
  - Describe a home:
      - homes.md
      - kinds.md
      - automation.md
      - console.md
      - language.md
      - grammar.md
      - scoring.md
  - Run a home:
      - dashboard.md
      - service.md
      - phone.md
      - notifications.md
      - history.md
      - Connect devices:
          - devices.md
          - home-assistant.md
          - zigbee2mqtt.md
          - mqtt.md
          - services.md
  - Use a model:
      - agent.md
      - bridge.md
      - skills.md
      - eval.md
      - mcp.md
      - mcp-clients.md
      - redaction.md
  - Test and verify:
      - scenarios.md
      - any-agent.md
      - evidence.md
      - evidence-format.md
      - ci.md
      - reproduction.md
  - Develop:
      - architecture.md
      - targets.md
      - drivers.md
      - porting.md
      - openvela.md
      - workspace.md
      - benchmarks.md
      - repository/CONTRIBUTING.md
      - repository/SECURITY.md
  - Reference:
      - reference/cli.md
      - reference/console.md
      - reference/home-file.md
      - reference/python.md
      - glossary.md
  - 中文:
      - zh/index.md
      - zh/tutorials/entrant.md
      - zh/tutorials/judge.md
      - zh/tutorials/home.md
      - zh/reproduction.md
      - zh/troubleshooting.md
