- insert:
    - id: current-time
      name: "@x/plugin-current-time"
