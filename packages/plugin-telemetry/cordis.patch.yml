- insert:
    - id: telemetry
      name: "@x/plugin-telemetry"
      optional: true
