version: 1
include: [prefabs/screen.yaml]
transition: { kind: wipe, seconds: 0.3 }
modules: [routes, hints]
on:
  pause: { switch: title }
prefabs:
  landmark: { screen: true, sprite: { sheet: sheets/landmarks.yaml, sort_y: true } }
  oak: { prefab: landmark }
  pine: { prefab: landmark, sprite: { frame: 1 } }
  step: { screen: true, sprite: { sheet: sheets/waypoint.yaml, frame: 3 } }
  waypoint: { screen: true, sprite: sheets/waypoint.yaml, gauge: { of: status, frames: [0, 1, 2] } }
  best: { prefab: words, text: { text: best }, gauge: { of: best } }
entities:
  stage: { music: music/title.ogg }
  island: { screen: true, position: [160, 90], sprite: { image: images/island.png, layer: -1 } }
  heading: { prefab: heading, position: [160, 15], text: island }
  help: { screen: true, position: [160, 171], hint: choose-level }
  coins: { prefab: coins, position: [12, 12] }
  berries: { prefab: berries, position: [12.5, 26.5] }
  walker: { screen: true, sprite: { sheet: sheets/fox.yaml, layer: 3 }, animation: run }
  levels:
    prefab: words
    menu:
      cursor: walker
      cursor_offset: [0, -21.5]
      on_move: { signal: jump }
      items:
        - { text: level1, at: [70, 120], do: [{ signal: item }, { switch: level1 }] }
        - { text: level2, at: [160, 96], do: [{ signal: item }, { switch: level2 }] }
        - { text: level3, at: [248, 124], do: [{ signal: item }, { switch: level3 }] }
  stop1: { prefab: waypoint, position: [70, 108], level: 0 }
  gems1: { prefab: gems, position: [70.5, 133.5], level: 0 }
  best1: { prefab: best, position: [70, 146], level: 0 }
  stop2: { prefab: waypoint, position: [160, 84], level: 1 }
  gems2: { prefab: gems, position: [160.5, 109.5], level: 1 }
  best2: { prefab: best, position: [160, 122], level: 1 }
  stop3: { prefab: waypoint, position: [248, 112], level: 2 }
  gems3: { prefab: gems, position: [248.5, 137.5], level: 2 }
  best3: { prefab: best, position: [248, 150], level: 2 }
  cottage: { prefab: landmark, position: [56, 86], sprite: { frame: 4 } }
  castle: { prefab: landmark, position: [160, 66], sprite: { frame: 2 } }
  cave: { prefab: landmark, position: [262, 94], sprite: { frame: 3 } }
  trail:
    screen: true
    children:
      step1: { prefab: step, position: [80, 105] }
      step2: { prefab: step, position: [90, 103] }
      step3: { prefab: step, position: [100, 100] }
      step4: { prefab: step, position: [110, 96] }
      step5: { prefab: step, position: [120, 92] }
      step6: { prefab: step, position: [130, 88] }
      step7: { prefab: step, position: [140, 85] }
      step8: { prefab: step, position: [150, 83] }
      step9: { prefab: step, position: [170, 83] }
      step10: { prefab: step, position: [180, 86] }
      step11: { prefab: step, position: [189, 89] }
      step12: { prefab: step, position: [199, 94] }
      step13: { prefab: step, position: [209, 98] }
      step14: { prefab: step, position: [219, 103] }
      step15: { prefab: step, position: [228, 106] }
      step16: { prefab: step, position: [238, 109] }
  woods:
    screen: true
    children:
      tree1: { prefab: oak, position: [76, 74] }
      tree2: { prefab: oak, position: [88, 68] }
      tree3: { prefab: oak, position: [94, 80] }
      tree4: { prefab: oak, position: [108, 70] }
      tree5: { prefab: oak, position: [122, 126] }
      tree6: { prefab: oak, position: [136, 132] }
      tree7: { prefab: oak, position: [190, 128] }
      tree8: { prefab: pine, position: [194, 60] }
      tree9: { prefab: pine, position: [204, 66] }
      tree10: { prefab: pine, position: [214, 62] }
      tree11: { prefab: pine, position: [222, 74] }
      tree12: { prefab: pine, position: [234, 80] }
      tree13: { prefab: pine, position: [130, 58] }
      tree14: { prefab: pine, position: [200, 122] }
