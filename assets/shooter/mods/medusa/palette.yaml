k: ["#0b0a1c"]
w: ["#ffffff"]
t: ["#12526e", "#17899b", "#2fd0c4", "#b4fff0"] # bell
p: ["#8a2378", "#d13ca0", "#ff7cc4", "#ffd6ee"] # heart and frills
v: ["#8650d9e0"] # threads
C: ["#7df3ff"]
Y: ["#ffe66b"]
a: ["#2fd0c430"] # halo
