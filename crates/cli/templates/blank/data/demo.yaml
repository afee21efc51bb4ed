# cargo run -- --input data/demo.yaml
version: 1
events:
  - { tick: 10, action: right, hold: 40 }
  - { after: 40, action: [left, down], hold: 30 }
  - { after: 30, action: left, hold: 50 }
  - { after: 50, action: [right, up], hold: 40 }
