# cargo run -- --input data/demo.yaml
version: 1
events:
  - { tick: 10, action: right, hold: 110, every: 320, times: 10 }
  - { tick: 120, action: down, hold: 50, every: 320, times: 10 }
  - { tick: 170, action: left, hold: 110, every: 320, times: 10 }
  - { tick: 280, action: up, hold: 50, every: 320, times: 10 }
