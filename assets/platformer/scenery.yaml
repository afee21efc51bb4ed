day_sky: { shape: sky, size: [320, 180], ramp: "1" }
day_clouds: { shape: clouds, size: [480, 76], ramp: "2", count: 5, seed: 3 }
day_mountains: { shape: mountains, size: [480, 150], ramp: "3", count: 5, seed: 4 }
day_hills: { shape: hills, size: [480, 110], ramp: "4", count: 22, seed: 2 }
day_pines: { shape: pines, size: [400, 110], ramp: "5", count: 34, seed: 6 }
dusk_sky: { shape: sky, size: [320, 180], ramp: "6" }
dusk_clouds: { shape: clouds, size: [480, 84], ramp: "7", count: 5, seed: 8 }
dusk_mountains: { shape: mountains, size: [480, 130], ramp: "8", count: 6, seed: 9 }
dusk_ruins: { shape: ruins, size: [480, 150], ramp: "9", count: 5, seed: 2 }
cave_air: { shape: sky, size: [320, 180], ramp: "0" }
cave_far: { shape: cavern, size: [400, 180], ramp: I, count: 13, seed: 3 }
cave_near: { shape: cavern, size: [520, 180], ramp: Z, count: 8, seed: 5 }
oak: { shape: tree, size: [60, 76], ramp: F, second: D, count: 22, seed: 1 }
maple: { shape: tree, size: [48, 60], ramp: U, second: D, count: 18, seed: 4 }
bush: { shape: bush, size: [36, 16], ramp: F, count: 20, seed: 2 }
red_bush: { shape: bush, size: [30, 14], ramp: U, count: 18, seed: 3 }
island: { shape: island, size: [320, 180], ramp: G, second: W, seed: 7 }
