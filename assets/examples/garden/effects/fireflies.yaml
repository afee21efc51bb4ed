version: 1
rate: 3
area: { circle: 22 }
life: [1.5, 3]
speed: [2, 7]
size: 1
color: ["#ffe08a00", "#ffe08a", "#ffe08a00"]
layer: 600 # over the lighting
