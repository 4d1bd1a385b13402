- insert:
    - id: file-count
      name: "@x/plugin-file-count"
