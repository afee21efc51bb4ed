meadow: { pattern: earth, ground: D, turf: G, turf_depth: 5 }
ramparts: { pattern: bricks, ground: B, turf: H, turf_depth: 3 }
hollow: { pattern: cobbles, ground: K, turf: Q, turf_depth: 3.5 }
