harbor:
  tempo: 72
  bars: 8
  tracks:
    - voice: &pad
        - { wave: saw, from: 438.8, attack: 0.9, decay: 0.35, volume: 0.04, low_pass: 800 }
        - { wave: saw, from: 441.2, attack: 0.9, decay: 0.35, volume: 0.04, low_pass: 800 }
      notes: e3+b3+g4:16 c3+g3+e4:16 g3+d4+b4:16 d3+a3+f#4:16
    - voice: &floor [{ wave: sine, attack: 0.05, decay: 0.5, volume: 0.22 }]
      notes: e2:16 c2:16 g2:16 d2:16
    - voice: &bell
        - { wave: sine, decay: 2.5, volume: 0.14 }
        - { wave: sine, from: 1320, decay: 6, volume: 0.025 }
      notes: b4:6 e5:6 f#5:4 | g5:10 e5:6 | d5:6 b4:6 d5:4 | a4:16 | b4:6 e5:6 g5:4 | b5:10 g5:6 | a5:6 g5:6 d5:4 | f#5:16
      pan: 0.35
      echo: 0.45
drift:
  tempo: 92
  bars: 16
  tracks:
    - voice: *pad
      notes: a2+e3+c4:32 f2+c3+a3:32 d3+a3+f4:32 e3+b3+g4:16 e3+b3+g#4:16
    - voice: &pulse [{ wave: saw, decay: 1.6, volume: 0.2, low_pass: 480 }]
      notes: a1:3 a1:3 a2:2 a1:3 a1:3 e2:2
      transpose: &drift [0, 0, -4, -4, 5, 5, 7, 7]
    - voice: &drum [{ wave: sine, from: 110, to: 38, length: 0.3, volume: 0.4 }]
      notes: x:6 x:10
    - voice: &tick [{ wave: noise, from: 24000, length: 0.03, decay: 3, volume: 0.05, low_pass: 12000 }]
      notes: .:4 x:8 x:2 x:2
      pan: -0.4
      echo: 0.4
    - voice: *bell
      notes: e5:6 a5:6 b5:4 | c6:8 b5:4 e5:4 | a5:12 g5:4 | f5:8 c5:8 | d5:6 f5:6 a5:4 | g5:8 f5:8 | e5:12 d5:4 | b4:16
      from_bar: 8
      pan: 0.4
      echo: 0.4
pursuit:
  tempo: 112
  bars: 16
  tracks:
    - voice: *pad
      notes: c3+g3+d#4:32 g#2+d#3+c4:32 a#2+f3+d4:32 g2+d3+a#3:16 g2+d3+b3:16
    - voice: *pulse
      notes: c2:2 c2:2 c3:2 c2:2 c2:2 g2:2 c2:2 c3:2
      transpose: &pursuit [0, 0, -4, -4, -2, -2, -5, -5]
    - voice: *drum
      notes: x:6 x:4 x:6 | x:6 x:4 x:2 x:2 x:2
    - voice: *tick
      notes: x:2 x x
      pan: 0.4
    - voice: [{ wave: triangle, decay: 2.5, volume: 0.09 }]
      notes: c4:2 g4:2 c5:2 d5:2 g5:2 d5:2 c5:2 g4:2
      transpose: *pursuit
      from_bar: 4
      pan: -0.5
      echo: 0.35
    - voice: &horn
        - { wave: saw, attack: 0.08, decay: 0.5, volume: 0.09, low_pass: 1500, vibrato: 0.004 }
        - { wave: triangle, from: 220, attack: 0.08, decay: 0.5, volume: 0.08 }
      notes: g4:12 c5:4 | d#5:8 d5:4 c5:4 | c5:12 g#4:4 | d#4:16 | f4:8 a#4:4 d5:4 | f5:12 d#5:4 | d5:16 | b4:16
      from_bar: 8
      echo: 0.25
victory:
  tempo: 108
  bars: 3
  tracks:
    - voice: *horn
      notes: g4:3 g4 c5:4 e5:4 d5:2 e5:2 | c5+e5+g5:20 .:12
    - voice: *floor
      notes: c2:8 g2:8 c2:20 .:12
defeat:
  tempo: 84
  bars: 3
  tracks:
    - voice: *horn
      notes: e4:6 d4:2 c4:4 b3:4 | a3+c4+e3:20 .:12
    - voice: *floor
      notes: f2:8 e2:8 a1:20 .:12
