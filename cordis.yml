# The checkout's own plugins, which `pnpm start` loads.
- insert:
    - id: wechat-publisher
      name: ./packages/plugin-wechat-publisher
