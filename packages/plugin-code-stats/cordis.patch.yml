- insert:
    - id: code-stats
      name: "@x/plugin-code-stats"
