clouds: { shape: clouds, size: [480, 300], ramp: C, seed: 11 }
planet: { shape: planet, size: [420, 420], ramp: P, seed: 8 }
glow: { shape: glow, size: [96, 96], ramp: w }
