title:
  tempo: 96
  bars: 8
  tracks:
    - voice: &pad
        - { wave: saw, from: 438.5, attack: 0.5, decay: 0.4, volume: 0.05, low_pass: 1100 }
        - { wave: saw, from: 441.5, attack: 0.5, decay: 0.4, volume: 0.05, low_pass: 1100 }
      notes: d3+a3+f4:16 a#2+f3+d4:16 f3+c4+a4:16 c3+g3+e4:16
    - voice: [{ wave: triangle, decay: 2, volume: 0.16 }]
      notes: d4:2 a4:2 d5:2 e5:2 a5:2 e5:2 d5:2 a4:2
      transpose: [0, -4, 3, -2]
      pan: 0.5
      echo: 0.45
    - voice: [{ wave: sine, decay: 0.6, volume: 0.25 }]
      notes: d2:16 a#1:16 f2:16 c2:16
    - voice: [{ wave: pulse, attack: 0.04, decay: 0.6, volume: 0.09, low_pass: 2400, vibrato: 0.005 }]
      notes: a4:10 g4:2 f4:4 | d5:12 c5:4 | a4:6 c5:6 f5:4 | e5:16
      from_bar: 4
      pan: -0.3
      echo: 0.35
stage:
  tempo: 144
  bars: 16
  tracks:
    - voice: &kick [{ wave: sine, from: 170, to: 36, length: 0.16, volume: 0.55 }]
      notes: x:4 x:4 x:4 x:4 | x:4 x:4 x:4 x:2 x:2
    - voice: &snare
        - { wave: noise, from: 11000, length: 0.14, decay: 2.5, volume: 0.26 }
        - { wave: triangle, from: 230, to: 150, length: 0.08, volume: 0.2 }
      notes: .:4 x:8 x:4 | .:4 x:8 x:4 | .:4 x:8 x:4 | .:4 x:6 x:2 x x x x
    - voice: &hat [{ wave: noise, from: 30000, length: 0.035, decay: 3, volume: 0.11, low_pass: 16000 }]
      notes: x:2 x x
      pan: 0.3
    - voice: &bass
        - { wave: saw, decay: 0.7, volume: 0.26, low_pass: 800 }
      notes: d2:2 d2 d3 d2:2 d2 d3 d2:2 d2 d3 a2:2 d3:2
      transpose: &changes [0, 0, -4, -2, 0, 0, -4, -5, -7, -2, 0, 3, -4, -2, -5, -5]
    - voice: &arpeggio [{ wave: pulse, decay: 2, volume: 0.05, low_pass: 3500 }]
      notes: d4 a4 d5 a4
      transpose: *changes
      pan: -0.6
      echo: 0.4
    - voice: &lead
        - { wave: square, attack: 0.008, decay: 0.35, volume: 0.1, low_pass: 3600, vibrato: 0.005 }
        - { wave: saw, from: 442, attack: 0.008, decay: 0.35, volume: 0.05, low_pass: 3600 }
      notes: >
        d5:3 a4:3 d5:2 e5:2 f5:4 e5:2 | d5:3 c5:3 a4:10 | a#4:3 d5:3 f5:2 g5:4 f5:2 d5:2 | e5:6 c5:6 g4:4 |
        d5:3 a4:3 d5:2 e5:2 f5:4 g5:2 | a5:3 g5:3 f5:6 e5:2 d5:2 | f5:3 d5:3 a#4:2 d5:4 f5:4 | e5:10 c#5:6 |
        g5:6 a#5:6 a5:2 g5:2 | e5:6 g5:6 c6:4 | a5:6 f5:2 d5:4 e5:2 f5:2 | a5:6 c6:6 a5:4 |
        a#5:3 a5:3 f5:2 d5:4 f5:4 | g5:3 e5:3 c5:2 e5:4 g5:4 | a5:12 g5:2 f5:2 | e5:8 c#5:4 a4:4
      pan: 0.25
      echo: 0.3
boss:
  tempo: 164
  bars: 8
  tracks:
    - { voice: *kick, notes: "x:3 x:3 x:2 x:3 x:3 x:2" }
    - { voice: *snare, notes: ".:4 x:8 x:4 | .:4 x:6 x:2 x:2 x x" }
    - { voice: *hat, notes: x, pan: 0.3 }
    - voice: *bass
      notes: d2 d2 d3 d2 d2 d#3 d2 d2 d3 d2 d2 g#2 d2 a2 d2 c3
      transpose: &menace [0, 0, 1, 0, 3, 3, 1, -1]
    - { voice: *arpeggio, notes: d5 f5 g#5 f5, transpose: *menace, pan: -0.6, echo: 0.4 }
    - { voice: *pad, notes: "d3+a3:16", transpose: *menace }
    - voice: *lead
      notes: >
        d5:6 d#5:2 d5:4 a4:4 | g#4:6 a4:10 | d#5:6 f#5:2 a#5:4 a5:4 | a5:12 g#5:4 |
        f5:3 g#5:3 c6:6 b5:4 | c6:3 g#5:3 f5:10 | f#5:4 d#5:4 a#5:8 | g#5:4 e5:4 c#5:8
      pan: 0.25
      echo: 0.3
