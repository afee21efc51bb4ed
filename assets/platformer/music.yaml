title:
  tempo: 92
  bars: 8
  tracks:
    - voice: &harp [{ wave: triangle, decay: 2, volume: 0.15 }]
      notes: >
        g3:2 d4:2 g4:2 b4:2 d5:2 b4:2 g4:2 d4:2 | e3:2 b3:2 e4:2 g4:2 b4:2 g4:2 e4:2 b3:2 |
        c3:2 g3:2 c4:2 e4:2 b4:2 g4:2 e4:2 c4:2 | d3:2 a3:2 d4:2 f#4:2 a4:2 f#4:2 d4:2 a3:2
      pan: 0.4
      echo: 0.35
    - voice: &deep [{ wave: sine, decay: 0.7, volume: 0.24 }]
      notes: g2:16 e2:16 c2:16 d2:16
    - voice: &flute
        - { wave: triangle, attack: 0.04, decay: 0.5, volume: 0.17, vibrato: 0.005 }
      notes: >
        b4:6 d5:2 g5:6 f#5:2 | e5:6 d5:2 b4:8 | c5:4 e5:4 g5:4 e5:4 | d5:12 .:4 |
        b4:6 d5:2 g5:6 a5:2 | b5:6 a5:2 g5:4 e5:4 | g5:6 e5:2 c5:4 e5:4 | d5:4 f#5:4 a5:8
      pan: -0.3
      echo: 0.3
meadow:
  tempo: 132
  bars: 16
  tracks:
    - voice: &kick [{ wave: sine, from: 150, to: 44, length: 0.12, volume: 0.4 }]
      notes: x:8 x:6 x:2
    - voice: &brush [{ wave: noise, from: 8000, length: 0.09, decay: 3, volume: 0.14 }]
      notes: .:4 x:8 x:4 | .:4 x:8 x:2 x x
    - voice: &bass [{ wave: triangle, decay: 0.8, volume: 0.3 }]
      notes: c3:3 . g2:3 . c3:2 c3:2 g2:3 .
      transpose: [0, -3, -7, -5, 0, -3, -5, 0, -7, -5, -8, -3, -10, -7, -5, -5]
    - voice: &strum [{ wave: square, decay: 2.5, volume: 0.045, low_pass: 2000 }]
      notes: .:2 c4+g4:2
      transpose: [0, -3, 5, -5, 0, -3, -5, 0, 5, -5, 4, -3, 2, 5, -5, -5]
      pan: 0.5
    - voice: &lead [{ wave: pulse, decay: 0.7, volume: 0.11, low_pass: 3200, vibrato: 0.004 }]
      notes: >
        e5:2 g5:2 .:2 e5:2 d5:2 c5:2 d5:2 e5:2 | c5:3 a4:3 c5:2 e5:6 .:2 |
        f5:2 a5:2 .:2 f5:2 e5:2 d5:2 c5:2 a4:2 | b4:3 d5:3 g5:2 d5:6 .:2 |
        e5:2 g5:2 .:2 e5:2 d5:2 c5:2 d5:2 e5:2 | a5:3 g5:3 e5:2 c5:6 .:2 |
        d5:2 e5:2 f5:2 d5:2 b4:2 g4:2 a4:2 b4:2 | c5:10 .:2 c5:2 e5:2 |
        a5:6 g5:2 f5:4 a5:4 | g5:6 f5:2 d5:4 b4:4 | e5:3 g5:3 b5:2 g5:4 e5:4 | a5:10 .:2 g5:2 e5:2 |
        f5:6 e5:2 d5:4 f5:4 | a5:3 c6:3 a5:2 f5:4 a5:4 | g5:4 d5:4 b4:4 d5:4 | g5:2 .:2 g4:2 a4:2 b4:2 c5:2 d5:4
      pan: -0.2
      echo: 0.22
ramparts:
  tempo: 120
  bars: 16
  tracks:
    - voice: *kick
      notes: x:6 x:6 x:4
    - voice: *brush
      notes: .:4 x:6 x:2 x:3 x
    - voice: *bass
      notes: d3:3 d3:3 a2:2 d3:3 d3:3 a2:2
      transpose: &march [0, -2, -4, -2, 0, -2, -4, -5, -7, 0, -4, -9, -7, 0, -4, -5]
    - voice: *harp
      notes: d4 a4 d5 a4
      transpose: *march
      pan: 0.5
      from_bar: 4
    - voice: *lead
      notes: >
        d5:3 e5:3 f5:2 a5:6 g5:2 | e5:3 c5:3 e5:2 g5:8 | f5:3 d5:3 a#4:2 d5:4 f5:4 | e5:12 .:4 |
        d5:3 e5:3 f5:2 a5:6 d6:2 | c6:3 g5:3 e5:2 g5:8 | f5:3 g5:3 f5:2 d5:4 f5:4 | e5:8 c#5:4 .:4 |
        g5:6 a#5:2 a5:4 g5:4 | f5:6 e5:2 d5:8 | d5:3 f5:3 a#5:2 a5:4 g5:4 | a5:12 .:4 |
        a#5:6 a5:2 g5:4 d5:4 | f5:6 g5:2 a5:8 | f5:4 d5:4 a#4:4 d5:4 | c#5:4 e5:4 a4:6 .:2
      pan: -0.2
      echo: 0.3
hollow:
  tempo: 80
  bars: 8
  tracks:
    - voice: [{ wave: saw, attack: 0.8, decay: 0.4, volume: 0.07, low_pass: 600 }]
      notes: e3+b3+g4:16 c3+g3+e4:16 a2+e3+c4:16 b2+f#3+d#4:16
    - voice: *deep
      notes: e2:6 e2:10 c2:6 c2:10 a1:6 a1:10 b1:6 b1:10
    - voice: [{ wave: sine, decay: 3, volume: 0.22 }, { wave: sine, from: 1320, decay: 8, volume: 0.05 }]
      notes: >
        b4:4 e5:4 f#5:2 g5:6 | e5:6 b4:10 | c5:4 e5:4 b5:2 a5:6 | f#5:16 |
        g5:4 f#5:4 e5:2 b5:6 | g5:6 e5:10 | e5:4 c5:4 a4:2 c5:6 | b4:8 d#5:8
      pan: -0.4
      echo: 0.5
    - voice: [{ wave: sine, from: 900, to: 2100, length: 0.05, volume: 0.08 }]
      notes: .:7 x:19 x:6
      pan: 0.7
      echo: 0.5
