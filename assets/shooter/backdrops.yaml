nebula: { shape: clouds, size: [640, 270], ramp: N, seed: 5 }
planet: { shape: planet, size: [132, 132], ramp: P, seed: 3 }
stars_far: { shape: { stars: 150 }, size: [480, 270], ramp: S, seed: 1 }
stars_near: { shape: { stars: 36 }, size: [512, 270], ramp: S, seed: 2 }
ridge_far: { shape: ridge, size: [512, 64], ramp: M, seed: 4 }
ridge_near: { shape: ridge, size: [640, 34], ramp: L, seed: 9 }
explosion: { shape: { explosion: 10 }, size: [40, 40], ramp: F, seed: 2 }
glow: { shape: glow, size: [48, 48], ramp: w }
