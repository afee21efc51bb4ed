# cargo run -- --input data/demo.yaml
version: 1
events:
  - { tick: 30, action: right, hold: 575 }
  - { tick: 150, action: jump, hold: 25 }
  - { tick: 255, action: jump, hold: 25 }
  - { tick: 338, action: jump, hold: 25 }
  - { tick: 390, action: jump, hold: 25 }
  - { tick: 445, action: jump, hold: 25 }
  - { tick: 525, action: jump, hold: 25 }
