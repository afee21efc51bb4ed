stars: { shape: { stars: 60 }, size: [320, 70], ramp: S, seed: 1 }
