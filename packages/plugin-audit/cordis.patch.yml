- insert:
    - id: audit
      name: "@x/plugin-audit"
